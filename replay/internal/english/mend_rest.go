package english

import "strings"

// rest reads whatever may follow a clause that could already end.
func (c *choice) rest(at place, i int) {
	w, next := c.at(i), c.at(i+1)
	if w.word == "" {
		c.found = &reading{}
		return
	}
	more := at.on(i+1, atRest)
	if w.idiom > 0 && (!c.at(i+w.idiom).isCounted() || c.at(i+w.idiom).is(functionWords)) {
		c.offer(-1, at.on(i+w.idiom, atRest))
	}
	c.offer(w.adverb+when(w.is(prepositions) && c.startsNoun(i+1), 1)+when(w.among(" no all both very not "), 2), more)
	c.offer(2+w.adjective+when(next.word != "" && !next.is(functionWords), 1)-when(c.at(i-1).isAdverb() || c.at(i-1).among(" very too so "), 2), more)
	c.participle(at, i, 1+when(w.verb.forms&gerundForm == 0, 1))
	c.circumstance(at, i)
	if w.is(prepositions) || w.among(" than as after before until till since despite except minus during per via including amid beyond plus ") {
		isInfinitive := w.word == "to" && next.verb.forms&bareForm != 0 && senses[c.at(i-1).verb.base]&intending != 0
		isParticle := w.among(" away back forward aside ")
		c.offer(when(isInfinitive, 6)+when(isParticle, 1+when(int(at.verb) != i || next.among(backParts) && w.word == "back", 4)), at.on(i+1, afterPreposition))
		c.offer(2+when(w.among(" of to with for from at into ") && !at.lacks && !at.governed, 2), more)
	}
	if w.word == "to" {
		at.main = false
		c.offer(0, at.on(i+1, atBareVerb))
	}
	for _, n := range c.nouns(i) {
		if w.word == "no" && c.at(i-1).isNoun() && c.at(0).word != "no" {
			c.offer(2+n.cost, at.on(n.end, atRest), edit{at: i, insert: "with"})
		}
	}
	if strings.HasSuffix(w.word, "self") || strings.HasSuffix(w.word, "selves") {
		c.offer(0, more)
	}
	if w.word == "not" || w.word == "each" {
		c.offer(1, more)
		c.object(at, i+1, atRest, 1)
	}
	c.joined(at, i)
	// A word that fits nowhere does not spoil a long sentence.
	if c.found == nil && !c.isTerse {
		c.offer(stray+when(w.is(auxiliaries|modals), stray), more)
	}
}

// circumstance reads a time or a measure, which may lack its preposition: "Tuesday", "six weeks", "ten feet down".
func (c *choice) circumstance(at place, i int) {
	if end := c.measureEnd(i); end > 0 {
		c.offer(0, at.on(end, atRest))
	}
	for _, n := range c.nouns(i) {
		head, before, first := c.at(n.end-1), c.at(i-1), c.at(i)
		if !head.isTime() && !head.isYear() && !head.among(" times way ages rest ") || head.word == "rest" && n.isBare || before.is(prepositions) && before.adverb == never || first.isNumber() && c.at(i+1).among(" last next ") {
			continue
		}
		e := edit{at: i}
		switch {
		case first.among(" same other wrong whole ") || n.isBare && c.at(n.end).among(" before after ") && c.at(n.end+1).word == "":
			e.insert = "the"
		case first.among(" last next this every all that each ") && !head.isClock() || head.among(" times way "):
		case first.isClock():
			e.insert = "at"
		case first.isYear() || first.means(months):
			e.insert = "in"
		case first.means(weekdays):
			e.insert = prefer(before.word != "due", "on")
		case n.isBare && first.word != "ages", head.isClock():
			continue
		case first.isNumber() || first.among(" a an "):
			e.insert = prefer(!before.among(" aged about ") && first.isNumber(), "for")
		case first.word == "ages":
			e.insert = "for"
		}
		c.offer(1+n.cost, at.on(n.end, atRest), e)
	}
}

// measureEnd returns the end of "three days ago" or "one earring short" if that begins at i, or else 0.
func (p *parser) measureEnd(i int) int {
	if !p.at(i).isNumber() && !p.at(i).among(" a an half ") {
		return 0
	}
	for _, n := range p.nouns(i) {
		if w := p.at(n.end); n.end > i+1 && (w.word != "on" || p.at(n.end+1).word == "") && (w.among(" ago later earlier old older younger short slow fast ") || p.at(n.end-1).isMeasure() && w.among(" on away out down up deep long wide high tall behind late early off back ahead overdue downstream upstream north south east west ")) {
			return n.end + 1
		} else if p.at(n.end-1).isMeasure() && w.among(" from before after into ") {
			return n.end
		}
	}
	return 0
}

// joined reads a further verb, noun or clause.
func (c *choice) joined(at place, i int) {
	w, next, inner := c.at(i), c.at(i+1), placeAt(i+1, atClause)
	switch {
	case w.is(coordinators):
		if at.governed && w.word != "but" {
			c.offer(0, at.on(i+1, atBareVerb))
		}
		if at.form != 0 {
			c.offer(0, at.on(i+1, atVerb))
		}
		c.offer(1, inner)
		c.offer(3, inner.on(i+1, atVerb))
		c.offer(2, at.on(i+1, atRest))
		if before := c.at(i - 1); before.adjective < never || before.verb.forms&(participleForm|gerundForm) != 0 {
			c.offer(next.adjective, at.on(i+2, atRest))
			c.participle(at, i+1, 0)
		}
		c.object(at, i+1, atRest, 1+when(w.word == "but", 1))
		if next.word == "so" && c.at(i+2).is(auxiliaries|modals) {
			c.object(at, i+3, atRest, 0)
		}
	case w.is(subordinators) || w.word == "like" || w.word == "once":
		inner.lacks = w.is(questions) || w.among(" that whoever whatever whom ")
		c.offer(when(w.word == "like", 1)+when(w.among(" who which ") && next.verb.forms == thirdForm, 4), inner)
		if inner.lacks {
			c.offer(1, inner.on(i+1, atVerb))
			c.offer(1+when(!next.among(" to many much long far "), never), inner.on(i+1, atRest))
			c.offer(1+when(!w.among(" what which whose how "), never)+min(next.noun, next.adjective, next.adverb), inner.on(i+2, atClause))
		}
		c.offer(1+when(next.word != "", 2), at.on(i+1, atRest))
	case (w.among(" i we he she they you ") || w.isName) && c.at(i-1).isNoun():
		inner.lacks = true
		c.offer(2, inner.on(i, atClause))
	case w.is(subjects) && c.at(0).among(" if when once after before while unless "):
		c.offer(1, inner.on(i, atClause))
	case w.word == "it" && c.at(i-1).isNoun():
		inner.lacks = true
		c.offer(3, inner.on(i, atClause))
	case at.form == thirdForm && at.main && w.verb.forms == thirdForm && w.deed == 0 && !w.is(auxiliaries):
		c.offer(4, at.on(i, atVerb), edit{at: i, insert: "and"})
	}
}
