package story

import (
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A fitting is one way for the table's words to go inside a sentence.
type fitting struct {
	slot string
	fit  func(string) (string, bool)
}

var (
	asAim    = fitting{"aim", english.Aim}
	asIntent = fitting{"aim", english.Intent}
	asThing  = fitting{"thing", english.Things}
	asWound  = fitting{"wound", english.Hurt}
	asTask   = fitting{"task", english.Task}
)

// fitted returns text as it goes inside a sentence that has already named "I" and "we".
func (t teller) fitted(text string, who persons, way fitting) (string, bool) {
	fitted, ok := way.fit(english.Tidy(text))
	if !ok || strings.Contains(text, "\n") {
		return "", false
	}
	return english.ThirdPerson(fitted, t.within(who, true))
}

func (t teller) within(who persons, known bool) english.Cast {
	person := func(p party, known bool) *english.Person {
		if len(p) == 0 {
			return nil
		}
		pronouns, _ := p.pronouns()
		return &english.Person{Name: p.shortName(), Plural: p.isPlural(), Pronouns: pronouns, Known: known}
	}
	return english.Cast{I: person(who.i, known), We: person(who.we, known && who.we.same(who.i)), You: person(who.you, who.facing), Tense: t.tense}
}

// fit puts text into l in the first way that is sure to be grammatical, or else as words that follow a colon.
func (t teller) fit(l *line, text string, who persons, ways ...fitting) *line {
	for _, way := range ways {
		if fitted, ok := t.fitted(text, who, way); ok {
			return l.must(way.slot, fitted)
		}
	}
	words, ok := english.ThirdPerson(english.Tidy(text), t.within(who, true))
	switch {
	case !ok && english.IsFirstPerson(words):
		words = english.Quote(english.Utterance(words))
	case english.IsQuestion(words):
		words = english.Sentence(words)
	case english.IsOneSentence(words):
		words = english.Lower(english.Unstopped(words))
	}
	return l.must("words", words)
}

// standsAlone reports whether text is a sentence that needs no frame.
func standsAlone(text string) bool {
	return english.IsQuestion(text) || english.IsClause(text) || english.LooksWhole(text)
}

// belonging is a wound that the reader has met, which is now "her torn shoulder" and not "a torn shoulder".
func belonging(wound string, owner party) slot {
	filler := slot{text: wound, plural: english.IsPlural(wound) || english.Mentions(wound, "and")}
	switch first, rest, _ := strings.Cut(wound, " "); {
	case (first == "a" || first == "an") && english.Mentions(rest, "the"):
		filler.text = "the " + rest
	case first == "a", first == "an", first == "some":
		filler.text, filler.owner = rest, owner
	case first != "the" && (english.Bare(wound) != wound || !english.HasDeterminer(wound)):
		filler.owner = owner
	}
	return filler
}
