package story

import (
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A Fitting is one way for the table's words to go inside a sentence.
type Fitting struct {
	Slot string
	Fit  func(string) (string, bool)
	// mend, if set, is tried first on a jotting.
	mend func(string, english.Setting) (string, bool)
}

var (
	AsAim     = Fitting{Slot: "aim", Fit: english.Aim, mend: mendAim}
	AsThing   = Fitting{Slot: "thing", Fit: english.Things, mend: english.NounPhrase}
	AsPeril   = Fitting{Slot: "thing", Fit: english.Peril, mend: english.KnownThing}
	AsWound   = Fitting{Slot: "wound", Fit: english.Hurt, mend: english.Injury}
	AsState   = Fitting{Slot: "state", Fit: english.State, mend: english.Condition}
	AsSource  = Fitting{Slot: "source", Fit: english.Source, mend: english.Informant}
	AsWhence  = Fitting{Slot: "whence", mend: english.Whence}
	AsSubject = Fitting{Slot: "subject", Fit: english.Subject}
	AsTask    = Fitting{Slot: "task", Fit: english.Task}
)

func mendAim(text string, setting english.Setting) (string, bool) {
	errand, ok := english.ErrandOf(text, setting)
	return errand.Aim(), ok
}

// Fitted returns text as it goes inside a sentence that has already named "I" and "we".
func (t Teller) Fitted(text string, who Persons, way Fitting) (string, bool) {
	if text == "" {
		return "", false
	}
	fitted, ok := "", false
	if way.mend != nil {
		fitted, ok = way.mend(english.Tidy(text), t.Setting())
	}
	if !ok && way.Fit != nil {
		fitted, ok = way.Fit(english.SpelledOut(english.Tidy(text), t.Cast.Names))
	}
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
		return &english.Person{Name: p.Called(), Plural: p.IsPlural(), Pronouns: pronouns, Known: known}
	}
	return english.Cast{I: person(who.I, known), We: person(who.We, known && len(who.I) > 0 && who.We.Has(who.I[0].Figure)), You: person(who.You, who.Facing), Tense: t.Tense}
}

// Fit puts text into l in the first way that is sure to be grammatical, or else after a colon. A jotting that is no sentence becomes a note.
func (t Teller) Fit(l *Line, text string, who Persons, ways ...Fitting) *Line {
	for _, way := range ways {
		if fitted, ok := t.Fitted(text, who, way); ok {
			return l.Must(way.Slot, fitted)
		}
	}
	if text == "" {
		return l
	}
	mended, isSentence := english.AsSentence(english.Tidy(text), t.Setting())
	if !isSentence {
		return l.Jot(english.Tidy(text))
	}
	words, ok := english.ThirdPerson(mended, t.Within(who, true))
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
