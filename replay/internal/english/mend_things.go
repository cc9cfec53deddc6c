package english

import (
	"slices"
	"strings"
)

// completed gives "raining" and "fog" the words that make a sentence of them. A thing that isAlone has no sentence to hang from.
func (m *mender) completed(c clause, isAlone bool) clause {
	first := c.words[c.lead]
	switch {
	case c.kind != Thing && c.kind != Adjunct:
		return c
	case c.isWeather() && (m.Describes || m.Narrates && isAlone || first.isGerund()):
		c.edits = nil
		return c.opened("it", One)
	case m.Narrates && isAlone && first.word == "not" && len(m.pieces) == 0 && c.words[min(c.lead+1, len(c.words)-1)].among(" a an the "):
		return c.opened("it", One)
	case c.kind == Adjunct && first.adjective == 0 && len(c.words) > c.lead+2 && c.words[c.lead+1].word == "to" && first.among(" cheaper easier better best safer quicker faster impossible hard easy "):
		return c.opened("it", One)
	case c.isWhen() && (m.Describes || m.Narrates && isAlone && !c.followsColon()):
		if c.kind == Thing && first.isTime() && c.headAt == c.lead && c.lead+1 < len(c.words) && c.words[c.lead+1].among(" of before after ") {
			c.edits = append(slices.Clone(c.edits), edit{at: c.lead, insert: "the"})
		}
		return c.opened("it", One)
	case c.kind == Thing && c.isPlainThing() && !c.isDefinite() && !c.isRemark() && !m.Timeless &&
		(first.word == "no" && first.opens || c.isLocated() || m.Describes && !c.followsColon() || isAlone && m.Narrates && !c.isSum() && (len(m.pieces) == 0 || first.opens)):
		return c.opened("there", c.count)
	case c.kind == Thing && first.word == "no" && first.opens && c.head().isNumber(), c.kind == Thing && first.word == "time" && c.words[min(c.lead+1, len(c.words)-1)].word == "for":
		return c.opened("there", c.count)
	}
	return c
}

func (c clause) opened(subject string, count Count) clause {
	isCounted := c.words[c.lead].isNumber() && c.words[c.lead].word != "one"
	isSeveral := (count == Many || count == AnyCount && isCounted && subject == "there") && (!isCounted || !c.head().isMass() || c.head().plural)
	c.edits = append(slices.Clone(c.edits), edit{at: c.lead, verb: &inflection{base: "be", forms: finiteForms}, supplied: true, plural: isSeveral})
	c.kind, c.opening, c.count = Whole, subject, count
	return c
}

// head is the word that says what a Thing is.
func (c clause) head() word { return c.words[max(c.headAt, 0)] }

func (c clause) last() word { return c.words[len(c.words)-1] }

// isWeather reports whether the words can follow "it is", as "very cold" and "raining hard" can.
func (c clause) isWeather() bool {
	at := slices.IndexFunc(c.words, func(w word) bool { return w.means(weather) && !w.isTime() })
	return at >= 0 && at <= 1 && (at == 0 || c.first().isManner() || c.first().among(" pitch bitter freezing ")) && c.first().word != "no" &&
		(at == len(c.words)-1 || c.words[at+1].is(functionWords) || c.words[at+1].adverb == 0) && (c.words[at].word != "pouring" || len(c.words) == 1)
}

// isWhen reports whether the words only give the time: "harvest time", "day 12", "three weeks later".
func (c clause) isWhen() bool {
	if c.kind == Adjunct {
		return len(c.words) > 1 && (c.last().word == "later" || c.last().word == "on" && c.words[len(c.words)-2].isTime()) || len(c.words) <= 3 && c.first().among(" about nearly almost after past just before ") && c.last().isTime()
	}
	head := c.head()
	isLabel := c.headAt > 0 && c.words[c.headAt-1].isTime() && head.isNumber()
	return isLabel || head.isYear() || head.isTime() && !head.plural && !c.words[c.lead].among(" a an one no ") && (head.word != "time" || c.headAt > 0)
}

// isPlainThing reports whether a Thing is sure to name something.
func (c clause) isPlainThing() bool {
	head := c.head()
	// "Hand over the shell" is a deed.
	if c.headAt == c.lead && c.headAt+1 < len(c.words) && head.verb.forms == bareForm && !head.verb.guessed && c.words[c.headAt+1].among(" over up out off back down away ") {
		return false
	}
	return (head.isNoun() && (head.use != "" || c.headAt > c.lead || head.plural) || head.name != nil && !head.isName) && !head.isNumber() && !head.is(functionWords) && !head.isTime() && !c.words[c.lead].among(" all both each ")
}

// isDefinite reports whether a Thing is a certain one, which cannot follow "there is".
func (c clause) isDefinite() bool {
	first := c.words[c.lead]
	return first.isName || first.isOwner() || first.is(determiners) && !first.isNumber() && !first.among(" a an no some another several ") ||
		slices.ContainsFunc(c.edits, func(e edit) bool { return e.at == c.lead && e.insert == "the" })
}

// isRemark reports whether a Thing only says more of another: "small ones", "the rowers too".
func (c clause) isRemark() bool {
	return c.kind == Thing && (c.head().among(" one ones ") || c.last().among(" too each ") || c.first().word == "all")
}

// isBareCount reports whether a Thing is only how many: "six or seven".
func (c clause) isBareCount() bool {
	return c.kind == Thing && c.head().isNumber() && c.first().isNumber()
}

// isSum reports whether a Thing is an amount of money.
func (c clause) isSum() bool {
	return c.kind == Thing && c.first().isNumber() && (c.head().among(" gold silver copper crowns coins marks shillings credits dollars pounds florins ducats ") || strings.ContainsAny(c.first().text, "$£€,"))
}

// isLocated reports whether a Thing says where it is.
func (c clause) isLocated() bool {
	next := c.words[min(c.headAt+1, len(c.words)-1)]
	if next.word == "of" {
		next = c.words[min(c.headAt+3, len(c.words)-1)]
	}
	return next.idiom == 0 && next.among(" in on at under behind across inside outside ahead everywhere below above beside near along around upstairs downstairs overhead ")
}

// isBookkeeping reports whether the words are only "crit" or "nat 20".
func (c clause) isBookkeeping() bool {
	return len(c.words) == 1 && c.first().means(bookkeeping) || len(c.words) == 2 && (c.first().word == "nat" && c.last().isNumber() || c.first().among(" crit critical hard extreme partial ") && c.last().means(bookkeeping))
}

// hasNounAfterVerb reports whether anything but its subject is in a clause, of which later words might be said.
func (c clause) hasNounAfterVerb() bool {
	verb := c.mainVerb()
	return verb.verb == nil || slices.ContainsFunc(c.words[min(verb.at+1, len(c.words)):], func(w word) bool { return w.noun == 0 && !w.is(functionWords) && !w.isTime() || w.is(objects) })
}
