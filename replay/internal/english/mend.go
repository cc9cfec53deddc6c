package english

import (
	"slices"
	"strings"
)

// A Setting is what is known of some typed words from outside them.
type Setting struct {
	Tense Tense
	Names Names
	// Known, if set, reports whether the reader has met a noun.
	Known func(noun string) bool
	// Errands, if set, keeps those that have been read in this setting.
	Errands map[string]Errand
	// Writes is set for a table that types prose. What it gives capitals is left alone.
	Writes bool
	// Jots is set for one that hardly ever does, whose capitals and stops therefore show nothing.
	Jots bool
	// Acts is set for words that are likely to be somebody's deed.
	Acts bool
	// Undergoes is set for words that are likely to say what was done to somebody.
	Undergoes bool
	// Describes is set for words that say what is there, so that "fog" means that there is some.
	Describes bool
	// Narrates is set for the narration of no one in particular, in which "dogs" means that some have come.
	Narrates bool
	// Timeless is set for lore, which keeps its own tense and may speak of rats in general.
	Timeless bool
}

// Mend makes sentences of a jotting, as far as that is sure. Prose, and other languages, are one Whole piece as typed.
func Mend(text string, setting Setting) []Piece {
	// longest is in bytes. Nobody jots more in one entry.
	const longest = 1000
	asTyped := []Piece{{Kind: Whole, Typed: text, Polished: true}}
	typed := parse(text)
	if len(typed.tokens) == 0 || len(text) > longest || typed.isForeign() || typed.isStrange(setting.Names, 2) {
		return asTyped
	} else if setting.Jots && !typed.isPolished(text) && (hasMarkup(text) && !strings.Contains(text, "*") || strings.Contains(text, " / ")) {
		return []Piece{{Typed: text, Raw: text}}
	} else if hasMarkup(text) {
		return asTyped
	}
	m := mender{Setting: setting, isPolished: typed.isPolished(text)}
	lacksSubject := setting.Acts && typed.isOneSentence() && Predicate(text)
	if setting.Writes && typed.hasCapitals() && !lacksSubject || m.isPolished && typed.opensOnSubjects() && typed.hasArticles() && !setting.Jots {
		return asTyped
	}
	m.isPolished = m.isPolished && !setting.Jots
	for line := range strings.SplitSeq(withoutInitialsStops(text, m.Names), "\n") {
		if len(m.pieces) > 0 {
			m.pieces[len(m.pieces)-1].stop += "\n"
		}
		for _, sentence := range sentencesOf(line) {
			m.sentence(sentence, typed)
		}
	}
	for i := range m.pieces {
		m.pieces[i].settle()
	}
	if len(m.pieces) > 0 && !slices.ContainsFunc(m.pieces, func(p Piece) bool { return p.Kind != Whole || p.parts != nil }) {
		asTyped[0].Subject, asTyped[0].Count = m.subject, m.count
		return asTyped
	}
	return m.pieces
}

// hasMarkup reports whether text may be code or an address, in which no sign is shorthand.
func hasMarkup(text string) bool {
	return strings.ContainsAny(text, "*_|{}[]<`") || strings.Contains(text, "://")
}

type mender struct {
	Setting
	isPolished bool
	pieces     []Piece
	// subject is the last that the text has had, count is its number, and acts is set if it could be a person's.
	subject string
	count   Count
	acts    bool
}

func (m *mender) sentence(text string, all phrase) {
	if m.Jots {
		text = strings.TrimLeft(text, ".…!?+ ")
	}
	typed := parse(text).withSignsFolded()
	if len(typed.tokens) == 0 || typed.at(0).gap != "" && !strings.HasPrefix(text, "(") || slices.ContainsFunc(typed.tokens, func(t token) bool { return t.quoted }) && m.isPolished {
		if m.Jots && strings.ContainsAny(typed.at(0).gap, "=>") {
			m.pieces, m.subject = append(m.pieces, Piece{Typed: text, Raw: text}), ""
		} else if text != "" {
			m.keep(text)
		}
		return
	}
	p := spellOut(text).withAsidesFolded().withSignsFolded()
	if len(p.tokens) == 0 {
		return
	}
	if slices.ContainsFunc(p.tokens, func(t token) bool { return (t.gap == " = " || t.among(" d4 d6 d8 d10 d12 d20 d100 ")) && !t.quoted }) && !m.isPolished {
		m.pieces, m.subject = append(m.pieces, Piece{Typed: text, Raw: strings.TrimRight(text, ". ")}), ""
		return
	}
	words := wordsOf(p, m.Names)
	clauses := m.clausesOf(words, !p.hasArticles() && (!m.isPolished || !all.hasArticles()))
	if m.isPolished && !m.needsMending(clauses[0], all) {
		m.notice(clauses[0])
		m.keep(text)
		return
	}
	keepRaw(clauses, typed.withAsidesFolded())
	if clauses[0].isBookkeeping() || len(clauses) > 1 && len(clauses[0].words) == 1 && clauses[0].first().among(" so also anyway okay ") {
		if clauses = clauses[1:]; len(clauses) == 0 {
			return
		}
		clauses[0].words[0].gap, clauses[0].words[0].opens = "", true
	}
	// "Air okay??" is surprise.
	if strings.Contains(p.tail, "??") && (m.Describes && !Asks(p.from(0)) || clauses[0].mainVerb().supplied) {
		p.tail = ""
	}
	if strings.Contains(p.tail, "?") || IsQuestion(p.from(0)) && p.at(1).is(subjects|auxiliaries|modals) && (p.at(1).word != "it" || p.at(0).inflection().base != "do") {
		m.question(words, clauses)
	} else {
		m.assemble(clauses)
	}
	if last := &m.pieces[len(m.pieces)-1]; last.stop == "" {
		last.stop = strings.TrimRight(strings.TrimLeft(strings.NewReplacer("!!!", "!", "!!", "!").Replace(p.tail), ",;:-"), " -")
		last.stop = prefer(last.stop != ".", last.stop)
	}
}

// clausesOf reads the words between each mark of punctuation and the next.
func (m *mender) clausesOf(words []word, isTerse bool) (clauses []clause) {
	for start, i := 0, 1; i <= len(words); i++ {
		if i < len(words) && !words[i].startsClause() {
			continue
		}
		setting := m.Setting
		if last := len(clauses) - 1; last < 0 && m.isActing() || last >= 0 && clauses[last].mainVerb().verb != nil && !m.Describes {
			setting.Acts = true
		}
		clauses, start = append(clauses, newParser(words[start:i:i], setting, isTerse).likeliest()), i
	}
	return clauses
}

// isActing reports whether the last sentence was somebody's deed.
func (m *mender) isActing() bool {
	return m.acts && m.subject != "" || len(m.pieces) > 0 && m.pieces[len(m.pieces)-1].Kind == Headless
}

// keepRaw gives clauses the words that were typed for them. If spelling out has moved the pauses, each has its own words as they were spelled out.
func keepRaw(clauses []clause, typed phrase) {
	var raws []string
	for i, t := range typed.tokens {
		if i == 0 || t.startsClause() {
			raws = append(raws, "")
		}
		raws[len(raws)-1] += t.gap + t.text + t.aside
	}
	if strings.ContainsAny(typed.tail, `"”'’)`) {
		raws[len(raws)-1] += strings.TrimRight(typed.tail, ". ")
	}
	for i := range clauses {
		if clauses[i].raw = clauses[i].first().gap + clauses[i].typed(); len(raws) == len(clauses) {
			clauses[i].raw = raws[i]
		}
	}
}

func (t token) startsClause() bool {
	return t.pauses() && !t.quoted && (!t.isNumber() || len(t.gap) > 1)
}

// needsMending reports whether a sentence that looks finished is surely a jotting all the same. A writer's own fragments are not.
func (m *mender) needsMending(first clause, all phrase) bool {
	const sure, short = 4, 8
	lacksArticle := slices.ContainsFunc(first.edits, func(e edit) bool { return e.insert != "" })
	switch verb := first.mainVerb(); {
	case first.cost > sure:
		return false
	case first.kind == Headless:
		return first.count != Many && verb.verb.base != "" && first.lead == 0 && verb.verb.forms&bareForm == 0
	case first.kind == Whole && verb.supplied:
		return len(first.words) <= short && !verb.plural && (first.words[0].name != nil || lacksArticle)
	}
	return first.kind == Whole && lacksArticle && slices.ContainsFunc(first.edits, func(e edit) bool {
		w := first.words[e.at]
		isAfterVerb := e.at > 0 && first.mainVerb().at == e.at-1
		return e.insert != "" && (e.at == 0 || isAfterVerb && !all.hasArticles()) && w.isCounted() && !w.isTime() && !IsPlural(w.word) && !w.isMass()
	})
}

func (m *mender) keep(text string) {
	m.pieces = append(m.pieces, Piece{Kind: Whole, Typed: text, Polished: true, Subject: m.subject, Count: m.count})
}

// notice remembers a clause's subject, for those after it that have none.
func (m *mender) notice(c clause) {
	verb := c.mainVerb()
	if m.subject = ""; c.kind != Whole || verb.verb == nil || verb.at <= c.lead {
		return
	}
	end := verb.at
	for end > c.lead+1 && c.words[end-1].adverb == 0 {
		end--
	}
	head := c.words[end-1]
	if !head.among(" there nobody nothing none ") && c.words[c.lead].word != "no" && !c.words[c.lead].is(prepositions) {
		m.subject, m.acts = c.write(c.lead, end, voicing{}), head.isName || head.isAlive() || c.words[c.lead].isName && !c.words[c.lead].isOwner() || head.is(subjects) && !head.among(" it nothing everything something ")
		m.count = countOf(verb.plural || head.plural && !head.isName && verb.verb.forms != thirdForm && !verb.supplied || head.word == "i")
	}
}

func (m *mender) question(words []word, clauses []clause) {
	whole := clause{kind: Whole, words: words}
	if first := words[0]; len(clauses) == 1 && first.is(auxiliaries|modals) {
		p := newParser(words, m.Setting, true)
		c := choice{parser: p}
		for _, n := range p.nouns(1) {
			c.offer(n.cost, placeAt(n.end, atBareVerb), p.nounEdit(n, isSubject))
			c.offer(n.cost+2, placeAt(n.end, afterBe), p.nounEdit(n, isSubject))
		}
		whole = p.clause(Whole, c.found)
	} else if len(clauses) == 1 && clauses[0].kind == Whole && !first.is(questions) {
		whole = clauses[0]
		whole.raw = ""
	}
	whole.edits = slices.DeleteFunc(whole.edits, func(e edit) bool { return e.verb != nil && !e.supplied })
	// "Wedding ring?" is no sentence.
	if whole.kind = Whole; !words[0].is(auxiliaries|modals|questions) && !slices.ContainsFunc(clauses, func(c clause) bool { return c.kind == Whole }) {
		whole.kind = Note
	}
	for _, c := range clauses {
		whole.raw += c.raw
	}
	whole.raw += "?"
	m.begin(whole)
	m.pieces[len(m.pieces)-1].stop, m.subject = "?", ""
}
