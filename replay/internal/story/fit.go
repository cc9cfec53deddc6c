package story

import (
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A Fitting is one way for the table's words to go inside a sentence.
type Fitting struct {
	Slot string
	Fit  func(string) (string, bool)
}

var (
	AsAim    = Fitting{"aim", english.Aim}
	asIntent = Fitting{"aim", english.Intent}
	AsThing  = Fitting{"thing", english.Things}
	AsWound  = Fitting{"wound", english.Hurt}
	AsTask   = Fitting{"task", english.Task}
)

// Fitted returns text as it goes inside a sentence that has already named "I" and "we".
func (t Teller) Fitted(text string, who Persons, way Fitting) (string, bool) {
	fitted, ok := way.Fit(english.Tidy(text))
	if !ok || strings.Contains(text, "\n") {
		return "", false
	}
	return english.ThirdPerson(fitted, t.Within(who, true))
}

func (t Teller) Within(who Persons, known bool) english.Cast {
	person := func(p Party, known bool) *english.Person {
		if len(p) == 0 {
			return nil
		}
		pronouns, _ := p.Pronouns()
		return &english.Person{Name: p.shortName(), Plural: p.IsPlural(), Pronouns: pronouns, Known: known}
	}
	return english.Cast{I: person(who.I, known), We: person(who.We, known && who.We.Same(who.I)), You: person(who.You, who.Facing), Tense: t.Tense}
}

// Fit puts text into l in the first way that is sure to be grammatical, or else as words that follow a colon.
func (t Teller) Fit(l *Line, text string, who Persons, ways ...Fitting) *Line {
	for _, way := range ways {
		if fitted, ok := t.Fitted(text, who, way); ok {
			return l.Must(way.Slot, fitted)
		}
	}
	words, ok := english.ThirdPerson(english.Tidy(text), t.Within(who, true))
	switch {
	case !ok && english.IsFirstPerson(words):
		words = english.Quote(english.Utterance(words))
	case english.IsQuestion(words):
		words = english.Sentence(words)
	case english.IsOneSentence(words):
		words = english.Lower(english.Unstopped(words))
	}
	return l.Must("words", words)
}

// StandsAlone reports whether text is a sentence that needs no frame.
func StandsAlone(text string) bool {
	return english.IsQuestion(text) || english.IsClause(text) || english.LooksWhole(text)
}

// Belonging is a wound that the reader has met, which is now "her torn shoulder" and not "a torn shoulder".
func Belonging(wound string, owner Party) Slot {
	filler := Slot{Text: wound, Plural: english.IsPlural(wound) || english.Mentions(wound, "and")}
	switch first, rest, _ := strings.Cut(wound, " "); {
	case (first == "a" || first == "an") && english.Mentions(rest, "the"):
		filler.Text = "the " + rest
	case first == "a", first == "an", first == "some":
		filler.Text, filler.Owner = rest, owner
	case first != "the" && (english.Bare(wound) != wound || !english.HasDeterminer(wound)):
		filler.Owner = owner
	}
	return filler
}
