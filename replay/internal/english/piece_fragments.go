package english

import (
	"slices"
	"strings"
)

// IsSituation reports whether an Adjunct says how someone comes to be somewhere: "hauled in for theft", "rowing up the creek".
func (p Piece) IsSituation() bool {
	words := p.parts[0].words
	if p.IsBound() {
		return true
	}
	if len(words) < 2 || words[0].verb.forms&(participleForm|gerundForm) == 0 || senses[words[0].verb.base]&happenings != 0 {
		return false
	}
	if sense := senses[words[0].verb.base]; !words[0].isGerund() {
		return sense&befalling != 0
	} else if sense&(journeys|efforts) != 0 {
		return true
	}
	return words[1].is(prepositions | determiners)
}

// AsState returns an Adjunct as what someone is or does: "is bleeding", "goes over the side". It reports false if it is neither.
func (p Piece) AsState() (Piece, bool) {
	if p.Kind != Adjunct {
		return p, false
	}
	if _, verb := p.parts[0].stateVerb(); verb != "" {
		return p.supplying(verb), true
	}
	return p, false
}

// stateVerb returns the verb that would make a deed of an Adjunct, or "", and the place of the word that shows it.
func (c clause) stateVerb() (at int, verb string) {
	for at = c.lead; at < len(c.words)-1 && (c.words[at].isAdverb() || c.words[at].among(" very straight right too half well ")); {
		at++
	}
	w, next := c.words[at], noWord
	if at+1 < len(c.words) {
		next = c.words[at+1]
	}
	switch {
	case w.isNumber() && c.last().among(" old older younger short "):
		return at, "be"
	case w.among(" through into over down up off out round across overboard ") && w.idiom == 0 && c.words[max(at-1, 0)].word != "not", w.among(" in on ") && next.among(" up to as by via through "), w.word == "back" && next.among(" to down up through "):
		return at, "go"
	case w.word == "been", w.verb.forms&(participleForm|pastForm) == participleForm && senses[w.verb.base]&giving == 0 && next.is(determiners|objects) && !slices.ContainsFunc(c.words, func(w word) bool { return w.word == "length" }):
		return at, "have"
	case w.verb.forms&(gerundForm|participleForm) != 0 || w.adjective < min(never, w.adverb+1) && w.word != "back" || w.word == "back" && next.word != "of" || w.idiom > 0 && w.among(" in on out under ") && !next.among(" the a fact time case turn return exchange purpose foot "):
		return at, "be"
	}
	return at, ""
}

// AsNature returns a Thing as what something is: "is a dead god's tooth". It reports false unless it was typed with its article.
func (p Piece) AsNature() (Piece, bool) {
	c := p.parts[0].clause
	if p.Kind != Thing || !c.first().among(" a an the ") && !c.head().isAlive() && c.last().word != "now" && c.first().word != "size" {
		return p, false
	}
	return p.supplying("be"), true
}

// supplying gives a clause the verb that it lacks. Plural says how that agrees, where the clause keeps its own number.
func (c clause) supplying(verb string, plural bool) clause {
	c.kind, c.edits = Headless, append(slices.Clone(c.edits), edit{at: c.lead, verb: &inflection{base: verb, forms: finiteForms}, supplied: true, main: true, plural: plural})
	return c
}

func (p Piece) supplying(verb string) Piece {
	c := p.parts[0].supplying(verb, false)
	p.Kind, p.Verb, p.parts = Headless, verb, append([]part{{clause: c, shares: true}}, p.parts[1:]...)
	if p.Subject == "" {
		p.Count = AnyCount
	}
	return p
}

// IsBound reports whether an Adjunct begins by saying which way someone goes: "back with a day to spare".
func (p Piece) IsBound() bool {
	words := p.parts[0].words
	return len(words) > 2 && words[0].among(" back in out off on ") && words[1].among(" with at as by via through to ")
}

// IsPassive reports whether it says what was done to its subject.
func (p Piece) IsPassive() bool {
	c := p.parts[0].clause
	at, _ := c.stateVerb()
	return p.Verb == "be" && p.WasSupplied() && c.words[at].verb.forms&participleForm != 0
}

// IsSum reports whether a Thing is an amount of money with its terms: "60 gold each".
func (p Piece) IsSum() bool { return p.Kind == Thing && p.parts[0].isSum() }

// IsNothing reports whether the words are only "nothing" or "no luck".
func (p Piece) IsNothing() bool {
	return slices.Contains([]string{"nothing", "no luck", "no good", "no joy", "no dice", "nada"}, strings.ToLower(p.Typed))
}

// Joint returns the marks that would hang an Adjunct on the sentence that it says more of, or "".
func (p Piece) Joint() string {
	switch {
	case p.Kind != Adjunct || p.length() > longestSentence/2 || slices.ContainsFunc(p.parts, func(each part) bool { return each.kind != Adjunct }):
		return ""
	case len(p.parts) == 1 && !p.parts[0].isState():
		return ", "
	}
	return Dash
}

// IsScenery reports whether it only says what there is, so that whoever was acting before it still is.
func (p Piece) IsScenery() bool {
	return len(p.parts) > 0 && p.parts[0].opening != "" && !slices.ContainsFunc(p.parts[0].words, word.isAlive)
}

// IsNature reports whether a Thing says what someone has become: "horse now".
func (p Piece) IsNature() bool { return p.Kind == Thing && p.parts[0].last().word == "now" }

// Answer returns "yes" or "no" if that is all that the words say, and otherwise "".
func (p Piece) Answer() string {
	switch strings.ToLower(p.Typed) {
	case "yes", "yep", "yup", "yeah":
		return "yes"
	case "no", "nope", "nah":
		return "no"
	}
	return ""
}

// IsDefinite reports whether a Thing is a certain one, or has a name.
func (p Piece) IsDefinite() bool {
	return p.Kind == Thing && p.parts[0].isDefinite() && !p.parts[0].head().isAlive()
}

// AsPresence returns a Thing as being there: "there is a riot". It reports false if that cannot be said of it.
func (p Piece) AsPresence() (Piece, bool) {
	if p.Kind != Thing || !p.parts[0].isPlainThing() || p.parts[0].isDefinite() || p.parts[0].isRemark() {
		return p, false
	}
	p.Kind, p.parts = Whole, append([]part{{clause: p.parts[0].opened("there", p.Count)}}, p.parts[1:]...)
	return p, true
}
