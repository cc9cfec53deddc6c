package english

import (
	"slices"
	"strings"
)

// Dash hangs a thing on the sentence that it says more of.
const Dash = "—"

// longestSentence is in words. Nothing more is hung on one that is longer.
const longestSentence = 26

// extend adds a clause to the piece before it, and reports whether it belongs there.
func (m *mender) extend(p *Piece, c clause, rest []clause) bool {
	gap, ok := c.first().gap, false
	next := part{joint: gap, clause: c}
	if c.first().opens && gap == "" {
		gap, next.joint = ". ", ", "
	}
	switch {
	case strings.Contains(gap, "(") || strings.Contains(p.parts[len(p.parts)-1].first().gap, "("):
		ok = p.Kind == Note && !strings.Contains(gap, ")")
	case m.isPolished && gap == ". ":
	case !p.isSentence():
		ok = m.extendFragment(p, &next)
	case c.kind == Headless:
		ok = m.addDeed(p, &next)
	case c.isSubordinate() && c.first().opens && len(rest) == 0:
		next.joint, ok = ", ", true
	case c.kind == Thing && c.head().isPerson() && !c.first().opens && !c.followsColon() && p.parts[len(p.parts)-1].last().isName && !c.head().plural && !c.first().isNumber():
		// "Rudd, lighthouse keeper".
		next.joint, ok = ", ", true
	case c.kind == Whole || m.completed(c, false).kind == Whole && !c.isBareCount():
		ok = m.addClause(p, &next)
	case c.kind == Adjunct:
		ok = m.addState(p, &next)
	case c.kind == Thing:
		ok = m.addThing(p, &next, rest)
	}
	if ok {
		if c.kind == Thing && c.first().isName {
			m.subject = ""
		}
		p.parts, p.Typed, p.Raw = append(p.parts, next), p.Typed+gap+c.typed(), p.Raw+prefer(gap == ". ", gap)+c.raw
	}
	return ok
}

func (p Piece) length() (words int) {
	for _, each := range p.parts {
		words += len(each.words)
	}
	return words
}

// hasDash reports whether something already hangs from the piece.
func (p Piece) hasDash() bool {
	return slices.ContainsFunc(p.parts, func(each part) bool { return each.joint == Dash || strings.Contains(each.joint, ":") })
}

// extendFragment runs one fragment on from another. They become a sentence, or a note, together.
func (m *mender) extendFragment(p *Piece, next *part) bool {
	c, isApart := next.clause, next.first().opens
	switch {
	case p.IsNothing(), p.Answer() != "":
		return false
	case p.Kind == Note:
		return !isApart && (c.kind != Whole || c.isLinked())
	case c.kind == Adjunct && m.completed(c, false).kind == Adjunct && (!isApart || !c.isState() || p.Kind == Adjunct), c.kind == Thing && !isApart && m.completed(c, false).kind == Thing:
		switch {
		case c.followsColon():
			next.joint = ": "
		case c.kind == Thing && c.first().word == "no":
			next.joint = ", with "
		default:
			next.joint = ", "
		}
		next.listed = p.Kind == Thing && c.kind == Thing && p.parts[0].isPlainThing() && c.isPlainThing() && !c.isRemark() && !p.parts[0].isSum() && next.joint == ", "
		return true
	case p.Kind == Adjunct && c.kind == Headless && !c.followsColon() && !isApart && p.parts[0].isState():
		// "Caught, docked a day's pay" are both what was done to someone.
		if next.joint, next.shares = ", ", true; c.first().verb.forms&participleForm != 0 && p.parts[0].first().verb.forms&participleForm != 0 {
			next.kind, next.shares, next.edits = Adjunct, false, slices.DeleteFunc(slices.Clone(c.edits), func(e edit) bool { return e.main })
		}
		return true
	case !isApart && (c.isLinked() || c.kind == Note && (p.Kind == Thing || !p.parts[0].isState())):
		p.Kind = Note
		return true
	}
	return false
}

// addDeed adds what the same subject goes on to do, or what it asks of others.
func (m *mender) addDeed(p *Piece, next *part) bool {
	c, last := next.clause, p.parts[len(p.parts)-1]
	verb := c.mainVerb().verb
	switch {
	case c.count != One && verb.forms == bareForm && c.followsColon() && !slices.ContainsFunc(last.words, func(w word) bool { return w.is(subordinators) }) && strings.Contains(" ask beg hire order pay send tell want need ", " "+p.Verb+" "):
		next.joint = toDo
		return true
	case c.first().opens || c.followsColon():
		return false
	case last.kind == Headless && !last.shares && !last.agrees && c.count != One:
		next.joint = ", "
		return true
	}
	sharer := p.parts[0].clause
	for _, each := range p.parts {
		if each.kind == Whole {
			sharer = each.clause
		}
	}
	own, first := Piece{Verb: verb.base, Typed: c.typed(), parts: []part{{clause: c}}}, sharer.mainVerb().verb
	if first == nil || sharer.opening != "" || p.hasDash() {
		return false
	}
	isOtherTense := first.forms == pastForm && verb.forms == bareForm || first.forms == thirdForm && own.MayDescribe()
	isNoDeedOfIts := sharer.kind == Whole && !m.acts && own.IsPersonal()
	isTheOthers := p.mayHandOver(own) && own.Verb != "run" && own.Verb != "go" || p.HasOthers() && (own.Verb == "" || verb.denied) && !own.hasThirdPerson() && senses[p.Verb]&(giving|efforts|saying) == 0 || p.HasOthers() && senses[verb.base]&happenings != 0
	if isTheOthers || isOtherTense || isNoDeedOfIts || c.count != AnyCount && sharer.count != AnyCount && c.count != sharer.count || sharer.kind == Whole && Mentions(c.typed(), Bare(m.subject)) {
		return false
	}
	next.joint, next.agrees, next.shares = ", ", true, sharer.kind == Headless || len(p.parts) == 1 || last.shares
	next.keepsTense = verb.forms == pastForm && first.forms&pastForm == 0
	return true
}

// addClause joins one that has a subject of its own, if it is linked or both are short.
func (m *mender) addClause(p *Piece, next *part) bool {
	c, last, isApart := m.completed(next.clause, false), p.parts[len(p.parts)-1], next.first().opens
	isList := c.opening == "there" && c.first().word != "no" && (last.opening == "there" && last.first().word != "no" || last.listed) && !isApart
	hasAnd := slices.ContainsFunc(slices.Concat(last.words, c.words), func(w word) bool { return w.is(coordinators) })
	switch {
	case isList && !last.isLocated() && !c.isLocated():
		next.joint, next.listed = ", ", true
		return true
	case c.opening == "it" && last.opening == "it" && next.isWhen() && !next.isWeather() && len(p.parts) == 1:
		next.joint = ", "
		return true
	case !isApart && c.isAbsolute() && (m.acts || p.Kind == Headless):
		// "She nods, eyes shut" needs nothing.
		next.clause = clause{kind: Adjunct, words: c.words, edits: slices.DeleteFunc(slices.Clone(c.edits), func(e edit) bool { return e.supplied || e.at == 0 })}
		return true
	case isApart && (c.opening == "" || last.opening == "" || c.opening == last.opening):
		return false
	case c.followsColon() && !p.hasDash():
		next.joint = ": "
	case c.isLinked() && !isApart:
	case len(p.parts) == 2 && strings.HasSuffix(last.joint, " that "):
		next.joint = ", and "
	case p.Kind == Headless && !m.Acts || len(p.parts) > 1 || len(last.words)+len(c.words) > 14 || strings.Contains(c.first().gap, ";") || hasAnd:
		return false
	default:
		next.joint = ", and "
	}
	if next.clause = c; c.opening == "" {
		m.notice(c)
	}
	return true
}

// isAbsolute reports whether a clause that lacks its verb is best left so: "eyes shut", "goblins first".
func (c clause) isAbsolute() bool {
	verb := c.mainVerb()
	return c.opening == "" && verb.supplied && !c.followsColon() && !c.isLinked() &&
		(c.last().among(" first last ") || slices.ContainsFunc(c.words[:verb.at], func(w word) bool { return classes[Singular(w.word)]&(limbs|weapons) != 0 }))
}

// isState reports whether an Adjunct can follow "is", and does not only say how or where.
func (c clause) isState() bool {
	_, verb := c.stateVerb()
	return verb == "be" || verb == "have"
}

// canFollow reports whether an Adjunct that was typed as a sentence can end another: "of course", or a state after a thing that it may be said of.
func (c clause) canFollow(last part) bool {
	if _, verb := c.stateVerb(); verb == "be" && c.first().idiom == 0 {
		return last.opening == "there" || last.kind == Thing || last.kind == Adjunct && last.isState() || last.last().isCounted() && !last.last().isAlive() && c.first().verb.forms&participleForm != 0
	} else if verb == "go" || verb == "have" {
		return false
	}
	return c.first().idiom > 0 || c.first().is(prepositions) && last.opening == "" && last.kind != Thing
}

// addState adds how something is, or was done.
func (m *mender) addState(p *Piece, next *part) bool {
	c, last, isApart := next.clause, p.parts[len(p.parts)-1], next.first().opens
	at, verb := c.stateVerb()
	isOwn := p.isAboutOne() && (m.acts || p.Kind == Headless)
	if last.kind == Adjunct && last.isState() && isApart && c.isState() && len(p.parts) > 1 {
		isApart = false
	}
	switch {
	case verb == "have" && !isApart && last.opening == "":
		next.clause, next.joint, next.agrees, next.shares = c.supplying("have", m.count == Many), ", ", true, p.Kind == Headless
	case last.opening == "it" && c.isState(), m.Describes && c.first().isNumber() && last.opening != "there" && p.Subject != "we":
		// "Dusk, waiting for the train" is not said of the dusk.
		return false
	case verb == "have", p.length()+len(c.words) > longestSentence, isApart && !c.canFollow(last), c.isState() && isApart && p.isAboutOne() && m.subject != "":
		return false
	case verb == "be" && isOwn && !c.followsColon() && len(c.words) < 3 && p.Verb != "be" && (c.first().word == "not" && !c.last().isGerund() || c.words[at].verb.forms == pastForm|participleForm && c.words[at].adjective == never):
		// "Went looking, not back".
		next.clause, next.joint, next.agrees, next.shares = c.supplying("be", m.count == Many), ", ", true, p.Kind == Headless
	case c.followsColon() && !p.hasDash():
		next.joint = Dash
	default:
		next.joint = ", "
		next.listed = !isApart && p.Verb == "be" && verb == "be" && len(c.words) <= 2 && c.last().isQuality() && c.lead == 0 && c.first().word != "not" && last.last().isQuality()
	}
	return true
}

// addThing adds one more of a list, or hangs a thing on the sentence that it says more of.
func (m *mender) addThing(p *Piece, next *part, rest []clause) bool {
	c, last, isApart := next.clause, p.parts[len(p.parts)-1], next.first().opens
	endsOnThing := last.last().isNoun() && !last.last().is(functionWords) && (last.kind == Thing || last.opening == "there" || last.mainVerb().at < len(last.words)-1)
	// Two things with a comma between may be anything. A list has three, or an "and".
	isOneOfMany := last.listed || last.kind == Thing && p.hasDash() || last.opening == "there" || len(rest) > 0 && rest[0].kind == Thing || slices.ContainsFunc(c.words, func(w word) bool { return w.word == "and" })
	isPlain := c.isPlainThing() && !c.isRemark()
	switch {
	case p.length()+len(c.words) > longestSentence, c.first().word == "nothing" && len(c.words) == 1, isApart && p.hasDash():
		return false
	case c.first().word == "no" && !c.followsColon() && !isApart:
		if next.joint = ", with "; last.first().word == "no" {
			next.joint = " and "
		}
	case c.last().word == "too" && c.lead == 0:
		next.joint = ", and "
	case !isApart && !c.followsColon() && endsOnThing && isOneOfMany && isPlain && !last.isSum():
		next.joint, next.listed = ", ", true
	case c.followsColon() && senses[p.Verb]&giving != 0 && last.last().is(objects):
		next.joint = " "
	case !p.hasDash() && (strings.Contains(c.first().gap, ":") || p.reveals() && last.kind != Adjunct && (isPlain || c.isSum())):
		next.joint = ": "
	case !isApart && c.lead == 0 && c.first().isNumber() && c.head().isTime() && c.headAt == len(c.words)-1 && !c.head().isClock() && !c.head().isYear():
		next.joint = ", for "
	case !isApart && (c.lead > 0 || c.isRemark() || c.head().isTime() || p.hasDash() && last.kind == Thing):
		next.joint = ", "
	case !p.hasDash() && (c.followsColon() || c.head().among(" one ones ") && endsOnThing || last.opening == "" && p.Verb == "be" && endsOnThing && isPlain && len(p.parts) == 1):
		next.joint = Dash
	default:
		return false
	}
	return true
}

func (p Piece) reveals() bool { return senses[p.Verb]&revealing != 0 }
