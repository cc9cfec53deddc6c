package english

import "slices"

func (c *choice) subject(at place, i int) {
	w := c.at(i)
	if !w.is(prepositions) && w.word != "no" || c.at(i+1).is(subjects) && !c.at(i+1).is(objects) {
		c.offer(1+w.adverb+when(w.word == "not", stray), at.on(i+1, atClause))
	}
	if w.idiom > 0 {
		c.offer(0, at.on(i+w.idiom, atClause))
	}
	for _, n := range c.nouns(i) {
		if head := c.at(n.end - 1); !head.is(objects) || head.is(subjects) {
			next := at.on(n.end, afterSubject)
			next.count = n.number
			c.offer(n.cost+when(w.word == "no" && c.at(n.end).isNoun(), 4), next, c.nounEdit(n, isSubject))
		}
	}
	// "Splinting the arm takes forever".
	for _, n := range c.nouns(i + 1) {
		if w.verb.forms&gerundForm != 0 && !n.isBare && at.main {
			next := at.on(n.end, atVerb)
			next.count = One
			c.offer(2+n.cost, next)
		}
	}
}

// longerSubject reads on through "of the guards" and "and Mox".
func (c *choice) longerSubject(at place, i int) {
	w, head := c.at(i), c.at(i-1)
	c.offer(0, at.on(i, atVerb))
	c.missingVerb(at, i)
	// "Those who paid" goes on to its own verb.
	if verb := c.at(i + 1).verb; w.among(" who that ") && verb.forms&finiteForms != 0 && !verb.guessed {
		c.offer(2, at.on(i+2, atVerb))
		for _, n := range c.nouns(i + 2) {
			c.offer(2+n.cost, at.on(n.end, atVerb), c.nounEdit(n, isObject))
		}
	}
	if w.among(" all both each else two three four ") && (at.count == Many || w.word == "else") {
		c.offer(0, at.on(i+1, afterSubject))
	}
	if head.is(subjects) && !head.among(" someone something nobody everyone everything nothing ") && w.word != "and" || !w.is(prepositions) && w.word != "and" {
		return
	}
	for _, n := range c.nouns(i + 1) {
		next, cost := at.on(n.end, afterSubject), n.cost
		switch {
		case w.word == "and":
			next.count, cost = Many, cost+1
			c.offer(cost, next, c.nounEdit(n, isSubject))
			continue
		case w.word == "of" && (head.isNumber() || head.among(quantifiers+"some rest ")) && head.word != "one" && !c.at(i-2).is(prepositions):
			next.count = AnyCount
		case w.word != "of":
			cost += 2 + when(w.adverb == 0, 1)
		}
		c.offer(cost, next, c.nounEdit(n, isObject))
	}
}

var afterSupplied = map[string]stage{"be": afterBe, "have": afterVerb, "go": atRest}

// missingVerb supplies the "is" of "Vael waiting", or the "goes" of "Gorse through the railing".
func (c *choice) missingVerb(at place, from int) {
	i := from
	for w := c.at(i); (w.adverb == 0 && (w.isAdverb() || w.among(" very too way right straight back well ")) || w.word == "half") && c.at(i+1).word != "" && (w.word != "back" || c.at(i+1).is(prepositions)); w = c.at(i) {
		i++
	}
	subject := c.at(from - 1)
	if subject.among(" something nothing ") && c.at(i).adjective == 0 || subject.is(determiners) && subject.word != "both" && !subject.isNumber() || subject.isOwner() || subject.among(" there it "+quantifiers) && subject.word != "both" || c.at(i).word == "" {
		return
	}
	base, cost := c.verbBefore(i, from, subject)
	next := at.on(from, afterSupplied[base])
	if next.form, next.verb = thirdForm, 0; at.count == Many {
		next.form = bareForm
	}
	if subject.isClock() || subject.isNumber() && len(subject.word) > 2 && subject.word[0] <= '9' && from == 1 || subject.isNumber() && c.at(i).isNoun() || c.measureEnd(max(from-2, 0)) > from {
		return
	}
	if cost += when(!at.main, 1) + when(subject.isNumber(), 1) + c.doubtOfSecondClause(at, from); subject.word == "i" {
		c.offer(cost, next, edit{at: from, insert: "am"}, edit{at: from - 1, verb: &inflection{}, main: at.main})
		return
	}
	isSeveral := at.count == Many || at.count == AnyCount && (subject.plural || subject.among(" rest them us "))
	c.offer(cost, next, edit{at: from, verb: &inflection{base: base, forms: finiteForms}, supplied: true, main: at.main, plural: isSeveral})
}

// doubtOfSecondClause is the cost of supplying a verb after "and", which more often joins one more object.
func (p *parser) doubtOfSecondClause(at place, end int) int {
	for i := end - 1; i > 0 && !at.main && !p.at(i).is(subordinators) && p.at(i).verb.forms&finiteForms == 0; i-- {
		if p.at(i).word == "and" {
			return 2
		}
	}
	return 0
}

// verbBefore says which verb may be missing before the word at i, which follows any adverbs from the end of the subject, and how unlikely that is.
func (p *parser) verbBefore(i, from int, subject *word) (string, int) {
	w, next := p.at(i), p.at(i+1)
	isAlive := subject.isName || subject.isAlive()
	switch {
	case w.word == "been" || p.hasJustHappened(i):
		return "have", 1
	case w.verb.forms == participleForm && p.hasObject(i) && isAlive:
		return "have", 2
	case w.verb.forms&gerundForm != 0, p.isPassive(i), w.adjective < never && !w.isName && !p.startsNoun(i):
		return "be", 2
	case isAlive && (w.among(" through into onto ") || w.among(" over round up down ") && p.startsNoun(i+1) && w.idiom == 0):
		return "go", 3
	case w.among(" in on at ") && p.hasStateAfter(i+1):
		// In "everyone in town asleep", the verb goes later.
		return "be", 6
	case w.among(" in on at behind under inside outside near beside here there back out down up aboard ahead away off over below above upstairs downstairs everywhere across along around "),
		w.idiom > 0 && (w.is(prepositions) || w.isNoun()), subject.isName && w.among(" with from after "), isAlive && w.word == "against":
		return "be", 3
	case i > from && p.at(i-1).among(" not still now also actually really "):
		return "be", 2 + when(!isAlive && from > 2, 3)
	case subject.isName && w.word == "to" && next.deed == 0 && next.verb.forms == bareForm:
		return "be", 4
	case subject.isName && (w.among(" a an ") || p.at(i-1).word == "only" && w.isPerson() || p.at(i-1).word == "all" && w.isNoun() || w.word == "about" && next.isNumber()), (w.isNumber() || w.word == "a") && p.measureEnd(i) > 0:
		return "be", 3
	}
	return "be", never
}

// hasStateAfter reports whether a noun phrase at i is followed by an adjective.
func (p *parser) hasStateAfter(i int) bool {
	return slices.ContainsFunc(p.nouns(i), func(n nounPhrase) bool {
		w := p.at(n.end)
		return w.adjective == 0 && w.noun == never && (w.adverb == never || w.word == "asleep") && !p.startsNoun(n.end) && p.at(n.end-1).noun <= 1
	})
}

// startsNoun reports whether the words from i read well as a noun phrase.
func (p *parser) startsNoun(i int) bool {
	for _, n := range p.nouns(i) {
		if n.cost <= 2+when(n.end > i+1, 1) && !p.at(n.end-1).isTime() && (p.at(n.end-1).idiom == 0 || !n.isBare) && (n.end > i+1 || p.at(i).noun <= min(p.at(i).adjective, p.at(i).adverb) || p.at(i).is(objects) || p.at(i).isNumber() || p.at(i).among(" both all this that some half ")) {
			return true
		}
	}
	return false
}

// hasObject reports whether the verb at i is followed by one, before or after a word such as "up".
func (p *parser) hasObject(i int) bool {
	if p.at(i+1).among(" up out off away down back ") && p.at(i+2).word != "there" {
		i++
	}
	return p.at(i+1).idiom == 0 && p.startsNoun(i+1) && p.measureEnd(i+1) == 0 && p.at(i+1).word != "there" && !p.at(i+1).isYear()
}

// isPassive reports whether the word at i is more likely what was done to the subject than what it did.
func (p *parser) isPassive(i int) bool {
	w, before, next := p.at(i), p.at(i-1), p.at(i+1)
	switch {
	case w.verb.forms&participleForm == 0, w.is(auxiliaries), w.verb.base == "get":
		return false
	case w.verb.forms&pastForm == 0:
		return !p.hasObject(i) || senses[w.verb.base]&giving != 0
	case before.among(" i we he she they you never who "), w.word == "said" && next.word != "to", w.word == "used" && next.word == "to":
		return false
	case w.word == "supposed", next.word == "by" && !p.at(i+2).isTime(), w.among(" called named ") && next.isName && !before.isName && (i > 0 || next.name == nil || w.word == "named"):
		return true
	case w.among(" aged fined sentenced ") && !next.isAlive(), p.Undergoes && i == 0 && (p.at(2).word == "length" || next.is(prepositions) && p.at(2).word == "" && next.among(" on at upon ") || next.among(" down in through ") && w.frame != intransitive && !w.among(" fell ")):
		return true
	case p.hasObject(i), senses[w.verb.base]&linking != 0 && next.adjective == 0 && w.word != "kept", next.word == "for" && p.at(i+3).isTime() && w.frame != transitive, senses[w.verb.base]&saying != 0 && (next.is(subordinators|subjects) || next.isName), next.word == "to" && senses[w.verb.base]&intending != 0:
		return false
	case w.adjective == 0 && w.word != "left", p.Undergoes && i == 0 && w.frame != intransitive && !w.among(" fell died "):
		return true
	}
	// "Door closed" is a state, unless the table tells everything in the past.
	isOwnDoing := senses[w.verb.base]&intransitives != 0 && (i == 0 || before.isName || before.isAlive() || before.is(functionWords) && before.word != "all" || w.among(" stopped ended started failed worked moved changed "))
	return w.frame == transitive || w.frame == eitherWay && !isOwnDoing && (p.Tense != Past || p.Describes) && !slices.ContainsFunc(p.words[i:], func(each word) bool { return each.word == "ago" })
}

// hasJustHappened reports whether the word at i ends a "rain stopped" that sets a scene in the present.
func (p *parser) hasJustHappened(i int) bool {
	w := p.at(i)
	return p.Describes && p.Tense == Present && !p.Timeless && i > 0 && i == len(p.words)-1 && w.verb.forms == pastForm|participleForm && !p.isPassive(i) &&
		!p.at(i-1).is(subjects|auxiliaries)
}
