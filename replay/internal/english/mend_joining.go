package english

import (
	"slices"
	"strings"
)

// toDo joins an errand to whoever gives it: "hires them to fetch the tooth".
const toDo = " to "

// assemble makes pieces of the clauses of one typed sentence.
func (m *mender) assemble(clauses []clause) {
	for i := 0; i < len(clauses); i++ {
		c, rest := clauses[i], clauses[i+1:]
		switch p := m.open(); {
		case len(rest) > 0 && (i == 0 || p == nil) && m.beginWithPair(c, rest[0]):
			i++
		case p != nil && m.extend(p, c, rest):
		case len(rest) > 0 && m.beginWithPair(c, rest[0]):
			i++
		default:
			m.begin(c)
		}
	}
}

// open returns the last piece, if more words can be added to it.
func (m *mender) open() *Piece {
	if last := len(m.pieces) - 1; last >= 0 && m.pieces[last].parts != nil && m.pieces[last].stop == "" {
		return &m.pieces[last]
	}
	return nil
}

func (c clause) typed() string { return clause{words: c.words}.write(0, len(c.words), voicing{}) }

// opener is its words as they were typed, without the marks that joined them to others.
func (c clause) opener() string {
	return strings.TrimPrefix(strings.TrimLeft(c.raw, ".,;:–— "), "- ")
}

func (c clause) first() word { return c.words[0] }

func (c clause) followsColon() bool { return strings.ContainsAny(c.first().gap, ":-–—") }

func (c clause) isLinked() bool { return c.lead > 0 || c.first().is(subordinators) }

// isSubordinate reports whether a clause with a subject still cannot stand alone: "before they can speak".
func (c clause) isSubordinate() bool {
	if c.kind != Whole || c.lead == 0 || !c.first().is(subordinators) || c.first().among(" so though ") {
		return false
	}
	// "If the rent is missed he gets the field" has its main clause too.
	return !slices.ContainsFunc(c.edits, func(e edit) bool {
		return e.verb != nil && !e.main && e.at > 2 && c.words[e.at-1].is(subjects) && !c.words[e.at-2].is(functionWords) && senses[c.words[e.at-2].verb.base]&saying == 0
	})
}

func (m *mender) begin(c clause) {
	if c = m.completed(c, true); c.isSubordinate() {
		c.kind, c.lead = Adjunct, 0
	}
	p := Piece{Kind: c.kind, Typed: c.typed(), Raw: c.opener(), Count: c.count, Polished: m.isPolished, setting: m.Setting, parts: []part{{clause: c, shares: true}}}
	if strings.Count(p.Raw, "(") != strings.Count(p.Raw, ")") {
		p.Raw = strings.Trim(p.Raw, "()")
	}
	if verb := c.mainVerb().verb; verb != nil {
		p.Verb, p.Past = verb.base, verb.forms == pastForm
	}
	switch last := len(m.pieces) - 1; {
	case c.kind == Whole && c.opening == "there" && m.acts && m.subject != "" && !c.head().isAlive():
		// "Nim pulls the stopper, water everywhere. climbs in" is still about her.
	case c.kind == Whole:
		m.notice(c)
		p.Subject, p.Count = m.subject, m.count
		if c.opening == "there" && c.first().word != "no" {
			m.subject, m.count, m.acts = "the "+c.head().text, countOf(c.head().plural), c.head().isAlive()
		}
	case c.kind == Headless && senses[p.Verb]&happenings != 0 && c.count == One && m.acts && p.IsBare():
	case c.kind == Headless && last >= 0 && m.isInDoubt(m.pieces[last], p):
		p.Doubtful = true
	case c.kind == Headless && m.goesOn(p):
		p.Subject, p.Count = m.subject, m.count
		p.parts[0].keepsTense = p.Past && m.Tense == Present
	case c.kind == Adjunct && c.isState() && m.subject != "" && last >= 0 && m.pieces[last].isAboutOne():
		p.Subject, p.Count = m.subject, m.count
	case c.kind == Note || c.kind == Thing:
		m.subject = ""
	}
	m.pieces = append(m.pieces, p)
}

// isInDoubt reports whether a Headless piece may be another's deed than the last one's, or an order that was given.
func (m *mender) isInDoubt(last, p Piece) bool {
	isDiary := last.Kind == Headless && p.Journeys() && p.Count != One
	isOrder := p.IsForbidding() || p.Count == Many && !p.Past && !last.isSentence() && p.parts[0].followsColon()
	return last.mayHandOver(p) && !isDiary || last.hasSecondDoer() || isOrder && !m.Acts
}

// goesOn reports whether a Headless piece has the subject of the last sentence.
func (m *mender) goesOn(p Piece) bool {
	isOfThings := senses[p.Verb]&happenings != 0 || p.Count == One && strings.Contains(" run lead open close show say hold cover fill belong ", " "+p.Verb+" ")
	suits := m.acts && !m.isOwned() || isOfThings && !RefersBack(p.Typed)
	return m.subject != "" && p.Verb != "rain" && p.Verb != "snow" && p.Count.Agrees(m.count == Many) && suits && !Mentions(p.Typed, Bare(m.subject))
}

// mayHandOver reports whether the words after a piece may be about its object: "Sarn stabs Vael. falls dead". A "him" in them is that object again.
func (p Piece) mayHandOver(next Piece) bool {
	isReaction := next.IsBare() && (next.Yields() || next.Verb == "escape" || next.Verb == "go" && !p.Journeys()) || next.Verb == "say" && senses[p.Verb]&efforts != 0 || next.WasSupplied()
	// After a full stop, only a deed of the same kind is sure to be the same doer's.
	if first := next.parts[0]; (first.first().opens || first.followsColon()) && !strings.Contains(" say think remember admit ", " "+p.Verb+" ") {
		isReaction = isReaction || next.IsBare() || next.Verb == "" || first.mainVerb().verb.denied || next.Past != p.Past
	}
	return p.isSentence() && p.Verb != "be" && isReaction && p.HasOthers() && !next.hasThirdPerson()
}

func (p Piece) hasThirdPerson() bool {
	return p.HasObject("him") || p.HasObject("her") || p.HasObject("them")
}

// hasSecondDoer reports whether a piece goes on to someone else's deed: "he quit so she locked him in".
func (p Piece) hasSecondDoer() bool {
	if p.parts == nil || senses[p.Verb]&saying != 0 {
		return false
	}
	c := p.parts[len(p.parts)-1].clause
	return slices.ContainsFunc(c.edits, func(e edit) bool {
		return e.verb != nil && !e.main && e.at > 1 && c.words[e.at-2].among(" so and but then ") && (c.words[e.at-1].among(" he she ") || c.words[e.at-1].isName)
	})
}

func (p Piece) isSentence() bool { return p.Kind == Whole || p.Kind == Headless }

// isAboutOne reports whether a piece has only its subject, or says what that is, so that a state after it is that subject's.
func (p Piece) isAboutOne() bool {
	if !p.isSentence() || p.parts == nil || p.parts[0].opening != "" || !p.IsSimple() {
		return false
	}
	last := p.parts[len(p.parts)-1]
	isPlaced := slices.ContainsFunc(last.words, func(w word) bool { return w.is(prepositions) })
	return !p.HasOthers() && !last.hasNounAfterVerb() || p.Verb == "be" && (!isPlaced || !p.HasOthers() && p.Subject != "we")
}

// isOwned reports whether the last subject was such as "Theano's daughter", where either might act next.
func (m *mender) isOwned() bool {
	words := parse(m.subject).tokens
	return len(words) > 1 && strings.HasSuffix(words[0].word, "'s") && !words[len(words)-1].isCapitalised()
}

// beginWithPair makes one piece of a clause that cannot stand alone and the one that it leads up to.
func (m *mender) beginWithPair(c, next clause) bool {
	isLabel := len(c.words) <= 3 && (c.kind == Thing || len(c.words) == 1) && next.followsColon() && next.kind != Note && !next.first().quoted
	isOpening := c.kind == Adjunct && (c.first().is(prepositions) || c.last().isManner() || c.first().idiom > 0 || c.lead > 0) && !c.isWeather() || c.kind == Thing && c.isWhen()
	switch {
	case isLabel && c.last().among(" need todo buy shopping "):
		c.kind, next.kind = Note, Note
		m.begin(c)
		return m.extend(m.open(), next, nil)
	case isLabel && senses[Singular(c.last().word)]&labels != 0:
		m.beginLabelled(c, "be", next)
	case isLabel && c.last().among(" note letter sign log inscription clipping diary journal ledger manifest message map plaque report file "):
		m.beginLabelled(c, "say", next)
	case c.kind == Adjunct && c.first().among(" in on under inside behind at ") && next.kind == Thing && next.isPlainThing() && !next.isDefinite() && !m.Describes:
		// "In the mitten: gold ring".
		m.beginAfter(c, next.opened("there", next.count), " ")
	case next.kind == Whole && (isOpening && (!m.Describes || !c.isWhen()) || c.isSubordinate()):
		m.beginAfter(c, next, ", ")
	case c.kind == Thing && next.kind == Adjunct && (c.isDefinite() || c.head().isName) && !c.isWhen() && !c.isRemark() && len(m.pieces) == 0 && c.headAt == len(c.words)-1 && next.isState():
		// "The Marigold, adrift".
		subject := newParser(c.words, m.Setting, true).subjectAlone()
		m.pieces = append(m.pieces, Piece{Kind: Whole, Typed: c.typed() + ", " + next.typed(), Raw: c.raw + next.raw, Verb: "be", Count: c.count, setting: m.Setting,
			parts: []part{{clause: subject}, {joint: " ", clause: next.supplying("be", c.count == Many), agrees: true}}})
	default:
		return false
	}
	return true
}

// beginLabelled makes a sentence of "job: stop the mill".
func (m *mender) beginLabelled(label clause, verb string, next clause) {
	subject, setting := newParser(label.words, m.Setting, true).subjectAlone(), m.Setting
	joint := " " + Conjugate(verb, m.Tense, label.last().plural)
	if errand := newParser(next.words, Setting{Acts: true}, true).likeliest(); verb == "be" && errand.kind == Headless && errand.cost <= next.cost+1 && next.kind != Whole && label.last().among(" job plan goal mission task errand aim idea objective ") {
		next.kind, next.edits, next.count = Headless, errand.edits, errand.count
	}
	switch {
	case next.kind == Headless && next.count != One:
		joint += toDo
	case next.kind == Whole && next.first().word != "that" && verb == "be":
		joint += " that "
	case verb == "say":
		joint, setting.Timeless = joint+": ", true
	default:
		joint += " "
	}
	m.pieces = append(m.pieces, Piece{Kind: Whole, Typed: label.typed() + next.first().gap + next.typed(), Raw: label.raw + next.raw, setting: setting, parts: []part{{clause: subject}, {joint: joint, clause: next}}})
	m.subject = ""
}

// beginAfter begins a piece whose main clause follows another.
func (m *mender) beginAfter(opening, main clause, joint string) {
	m.begin(main)
	p := &m.pieces[len(m.pieces)-1]
	p.parts[0].joint = joint
	p.parts, p.Typed, p.Raw = slices.Insert(p.parts, 0, part{clause: opening}), opening.typed()+main.first().gap+p.Typed, opening.opener()+main.raw
}

// subjectAlone reads all the words as a noun phrase that the reader knows.
func (p *parser) subjectAlone() clause {
	c := choice{parser: p}
	for _, n := range p.nouns(0) {
		c.offer(n.cost, placeAt(n.end, atRest), p.nounEdit(n, isSubject))
	}
	return p.clause(Thing, c.found)
}

// settle puts "and" before the last of a list of deeds or things.
func (p *Piece) settle() {
	for i := len(p.parts) - 1; i > 0 && p.Kind != Note; i-- {
		each := &p.parts[i]
		if each.kind != Headless && !each.listed || each.joint != ", " {
			continue
		}
		hasAnd := slices.ContainsFunc(each.words, func(w word) bool { return w.is(coordinators) })
		if each.kind == Headless {
			hasAnd = slices.ContainsFunc(each.edits, func(e edit) bool { return e.main && e.at != each.mainVerb().at })
		}
		before := p.parts[i-1]
		isShort := (len(before.words) < 6 || each.keepsTense) && before.kind != Adjunct && before.kind != Thing && !slices.ContainsFunc(before.words, func(w word) bool { return w.is(coordinators | subordinators) })
		switch {
		case each.first().word == "then":
			each.joint = ", and "
		case each.lead > 0 || hasAnd:
		case isShort || each.listed:
			each.joint = " and "
		default:
			each.joint = ", and "
		}
		for i > 1 && p.parts[i-1].kind == each.kind {
			i--
		}
	}
}
