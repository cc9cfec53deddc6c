package english

import "strings"

var pastModals = map[string]string{"can": "could", "can't": "couldn't", "cannot": "could not", "will": "would", "won't": "wouldn't", "may": "might"}

// verbCost says how unlikely it is that the word at i is a verb.
func (p *parser) verbCost(i int) int {
	w, before, next := p.at(i), p.at(i-1), p.at(i+1)
	isShown := next.is(determiners|objects) && !next.isNumber() && next.idiom == 0 && !next.among(" every each all both that this ") || next.name != nil && next.name.Person ||
		i == 0 && next.among(" over back off ") && (w.word == "hand" || !p.Describes && (p.at(2).isName || p.at(2).is(objects))) && w.verb.forms == bareForm && !w.verb.guessed || before.among(" i we they he she who ") || before.is(modals)
	switch {
	case w.verb.forms == 0:
		return never
	case w.word == "own" && (i == 0 || before.is(determiners)), w.is(prepositions) && before.is(determiners), w.isNoun() && before.is(determiners) && !before.isNumber() && !before.among(" that this these those each both some "):
		return stray
	case w.is(prepositions) && !before.among(" i we they you to ") && !before.is(modals|auxiliaries):
		return 5
	case isShown && (!w.verb.guessed || !next.isName):
		return w.deed / 3
	case w.verb.guessed && i == 0 && w.verb.forms == bareForm:
		return w.deed + 2
	case before.isName && !before.isOwner() && w.verb.forms == thirdForm:
		return w.deed / 2
	}
	return w.deed + when(next.idiom > 0 && next.word == "the", 4) + when(next.word == "of" && w.isNoun() || w.noun < never && w.plural && i > 0 && next.verb.forms == gerundForm && senses[w.verb.base]&(linking|intending|goings|intransitives) == 0, 3) + when(w.adjective == 0 && w.verb.forms == bareForm && i > 0 && before.word != "to" && !p.startsNoun(i+1), 1)
}

func (c *choice) finiteVerb(at place, i int) {
	w := c.at(i)
	if !w.is(prepositions) && !w.among(" not no there here half ") && (at.count != One || !w.among(" all both ")) {
		c.offer(w.adverb+when(!w.isAdverb(), 2), at.on(i+1, atVerb))
	}
	verb := w.verb
	if isHabit := w.word == "used" && c.at(i+1).word == "to"; w.is(modals) || isHabit {
		verb, at.governed = inflection{forms: finiteForms}, true
		marked := edit{at: i, verb: &verb, main: at.main}
		c.offer(0, at.on(i+1+when(isHabit, 1), atBareVerb), marked)
		c.offer(2+when(c.startsNoun(i+1) || isHabit, stray), at.on(i+1, atRest), marked)
		return
	}
	allowed := [...]verbForm{AnyCount: finiteForms, One: thirdForm | pastForm, Many: bareForm | pastForm}[at.count]
	if at.form != 0 {
		allowed &= at.form
	}
	if verb.forms &= allowed; verb.forms == 0 || verb.forms == pastForm && (c.isPassive(i) || at.main && c.hasJustHappened(i)) || w.word == "be" {
		return
	}
	at.form, at.governed = verb.forms, false
	marked := edit{at: i, verb: &verb, main: at.main, plural: at.count == Many && c.at(i-1).word != "i" || w.word == "are"}
	// "Cut" and "put" are more often what was done to something than what it does.
	c.offer(c.verbCost(i)+when(c.isPassive(i), 3), at.past(i, stageAfter(w)), marked)
	if at.governed = true; verb.base == "do" {
		c.offer(-1, at.on(i+1, atBareVerb), marked)
	}
}

func stageAfter(verb *word) stage {
	if verb.verb.base == "be" {
		return afterBe
	}
	return afterVerb
}

func (c *choice) bareVerb(at place, i int) {
	w := c.at(i)
	if !w.is(prepositions) {
		c.offer(w.adverb, at.on(i+1, atBareVerb))
	}
	if at.governed = true; w.verb.forms&bareForm != 0 {
		c.offer(c.verbCost(i), at.past(i, stageAfter(w)))
	}
}

// attribute reads what follows "is".
func (c *choice) attribute(at place, i int) {
	w := c.at(i)
	if w.isAdverb() && (w.word != "only" || !c.at(i+1).isPerson()) || w.among(" very too so way well half ") {
		c.offer(0, at.on(i+1, afterBe))
	}
	for _, n := range c.nouns(i) {
		c.offer(n.cost+when(n.isBare && !c.at(n.end-1).isName, 1), at.on(n.end, atRest), c.nounEdit(n, isNews))
	}
	c.offer(w.adjective, at.on(i+1, atRest))
	c.participle(at, i, 0)
	if w.word == "sure" || w.word == "afraid" {
		c.offer(1, placeAt(i+1, atClause))
	}
	if w.verb.forms == bareForm && !w.verb.guessed && w.deed == 0 && w.adjective == never {
		c.offer(1, at.on(i, atBareVerb), edit{at: i, insert: "to"})
	}
	if at.verb > 0 {
		c.offer(2, placeAt(i, atClause))
	}
	c.offer(when(w.word == "", 2), at.on(i, atRest))
}

// participle reads "chained up" or "holding a baby".
func (c *choice) participle(at place, i, cost int) {
	switch w := c.at(i); {
	case w.verb.forms&gerundForm != 0:
		c.offer(cost+w.deed, at.past(i, stageAfter(w)))
	case w.verb.forms&participleForm == 0:
	case senses[w.verb.base]&giving != 0 || w.among(" named listed aged fined "):
		c.offer(cost+w.deed, at.past(i, afterObject))
	default:
		c.offer(cost+w.deed+when(w.frame == intransitive && w.adjective == never && !c.isPassive(i), 3), at.past(i, atRest))
	}
}

// complement reads what follows any other verb.
func (c *choice) complement(at place, i int) {
	verb, w := c.verbOf(at), c.at(i)
	sense, isPerfect := senses[verb.verb.base], at.verb == 0 || verb.verb.base == "have"
	isReporting := strings.Contains(" say think reckon insist suppose ", " "+verb.verb.base+" ") && verb.verb.base != ""
	if isPerfect && w.isAdverb() {
		c.offer(0, at.on(i+1, afterVerb))
	}
	if isPerfect && w.verb.forms&participleForm != 0 {
		c.offer(0, at.past(i, stageAfter(w)))
	}
	c.object(at, i, afterObject, when(verb.verb.denied && verb.verb.base == "do" || verb.frame == intransitive && sense&linking == 0 && c.at(i-2).word != "there" || isReporting && !w.is(objects), 4))
	if sense&linking != 0 {
		c.offer(0, at.on(i, afterBe).withoutVerb())
	}
	if w.verb.forms&gerundForm != 0 {
		c.participle(at, i, when(sense&(linking|intending|goings) == 0, 1))
	}
	if sense&saying != 0 {
		c.offer(1, placeAt(i, atClause))
	}
	if verb.verb.base == "say" && w.verb.forms == bareForm && w.deed == 0 && !w.verb.guessed {
		c.offer(2, at.on(i, atBareVerb), edit{at: i, insert: "to"})
	}
	if verb.verb.base == "help" || verb.verb.base == "let" || verb.verb.base == "go" && verb.verb.forms == bareForm {
		c.offer(2, at.on(i, atBareVerb))
	}
	needsObject := verb.frame == transitive && !at.lacks && !w.among(" up out off away down back over in through ") && !w.is(questions) && w.word != "that"
	c.offer(when(needsObject, 4-when(w.is(prepositions), 2)-when(at.governed || verb.verb.forms == gerundForm, 1)), at.on(i, atRest))
}

func (at place) withoutVerb() place {
	at.verb = 0
	return at
}

func (c *choice) object(at place, i int, next stage, cost int) {
	for _, n := range c.nouns(i) {
		if head := c.at(n.end - 1); !head.is(subjects) || head.is(objects) || head.word == "nobody" {
			c.offer(cost+n.cost+when(head.isTime() && !n.isBare && at.stage != afterPreposition && senses[c.verbOf(at).verb.base]&giving == 0, 2), at.on(n.end, next), c.nounEdit(n, isObject))
		}
	}
}

// secondComplement reads what may follow an object: "gives her a key", "keeps him quiet", "lets them go".
func (c *choice) secondComplement(at place, i int) {
	verb, w, object := c.verbOf(at).verb.base, c.at(i), c.at(i-1)
	isSomeone := object.isName && !object.isShouted() || object.isAlive() || object.is(objects) || object.verb.forms&participleForm != 0
	if senses[verb]&giving != 0 && (object.word != "her" || !c.at(i).isNoun()) {
		c.object(at, i, atRest, when(!isSomeone, 4)+when(!object.isName && !object.is(objects) && !w.is(determiners) && !w.isNumber(), 2+when(object.verb.forms&participleForm == 0, 2)))
	}
	if senses[verb]&saying != 0 && isSomeone {
		c.offer(1, placeAt(i, atClause))
	}
	if strings.Contains(" let make help see hear watch feel have ", " "+verb+" ") {
		c.offer(when(verb != "let", 1), at.on(i, atBareVerb))
	}
	if w.adverb > w.adjective {
		c.offer(1+w.adjective, at.on(i+1, atRest))
	}
	if senses[verb]&linking != 0 || verb == "have" || verb == "want" || verb == "find" || verb == "leave" {
		c.participle(at, i, 0)
	}
	c.offer(0, at.on(i, atRest))
}

// governed reads what follows a preposition.
func (c *choice) governed(at place, i int) {
	w := c.at(i)
	mayBeVerb := c.at(i-1).word == "to" && w.verb.forms&bareForm != 0 && !w.verb.guessed && (w.noun > 0 || c.at(i+1).is(objects|determiners) || c.at(i+1).adverb == 0 && c.at(i+1).is(prepositions) || c.at(i+1).isNoun() ||
		c.at(i-2).is(objects) && c.verbOf(at).verb.base == "get" && !w.isPlace() && w.deed <= 2 && w.frame != transitive || c.at(i+1).word == "" && strings.Contains(" ask hire order pay tell want need help ", " "+c.verbOf(at).verb.base+" ") && !w.isAlive() && !w.isPlace())
	c.object(at, i, atRest, when(mayBeVerb, 3))
	if w.verb.forms&gerundForm != 0 {
		c.participle(at, i, when(c.at(i-1).word == "to", 2))
	}
	if w.is(prepositions|questions) || w.word == "whoever" || w.among(" here there now then outside inside below above upstairs downstairs tomorrow yesterday today tonight ") {
		c.offer(1, at.on(i, atRest))
	}
	c.offer(3+w.adjective, at.on(i+1, atRest))
}
