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
	// Acts is set for words that are likely to be somebody's deed.
	Acts bool
	// Describes is set for words that say what is there, so that "fog" means that there is some.
	Describes bool
	// Narrates is set for the narration of no one in particular, in which "dogs" means that some have come.
	Narrates bool
	// Timeless is set for lore, which keeps its own tense and may speak of rats in general.
	Timeless bool
}

// A Piece is a sentence made from typed words, or what is left over.
type Piece struct {
	Kind Kind
	// Typed is its words, with only their shorthand spelled out.
	Typed string
	// Raw is the same words just as they were typed.
	Raw string
	// Doubtful is set for words with no subject that follow a sentence about two people, either of whom it might be.
	Doubtful bool
	// Subject is that of a Whole piece. For any other it is the last that the text had, if that could be this one's too.
	Subject string
	// Verb is the base of its first verb, and Count what that agrees with.
	Verb  string
	Count Count
	// Past is set if that verb was typed in the past tense, and Polished if the words were typed as a sentence.
	Past, Polished bool

	setting Setting
	parts   []part
	// stop is its last mark of punctuation, if that is no full stop.
	stop string
}

// A part is a clause, and the words or marks that join it to the one before.
type part struct {
	joint string
	clause
	// shares is set if it has the subject of the piece, and agrees if that of the clause before. A listed Thing is one of several.
	shares, agrees, listed bool
}

// Mend makes sentences of a jotting, as far as that is sure. Prose, and other languages, are one Whole piece as typed.
func Mend(text string, setting Setting) []Piece {
	// longest is in bytes. Nobody jots more in one entry.
	const longest = 1000
	asTyped := []Piece{{Kind: Whole, Typed: text, Polished: true}}
	typed := parse(text)
	if len(typed.tokens) == 0 || len(text) > longest || typed.isForeign() || strings.ContainsAny(text, "*_|{}[]<`") || strings.Contains(text, "://") {
		return asTyped
	}
	m := mender{Setting: setting, isPolished: typed.isPolished(text)}
	lacksSubject := setting.Acts && typed.isOneSentence() && Predicate(text)
	if setting.Writes && typed.hasCapitals() && !lacksSubject || m.isPolished && typed.opensOnSubjects() && typed.hasArticles() {
		return asTyped
	}
	for i, line := range strings.Split(text, "\n") {
		for j, sentence := range sentencesOf(line) {
			at := len(m.pieces)
			if m.sentence(sentence, typed); i > 0 && j == 0 && at > 0 && at < len(m.pieces) {
				m.pieces[at-1].stop += "\n"
			}
		}
	}
	if len(m.pieces) > 0 && !slices.ContainsFunc(m.pieces, func(p Piece) bool { return p.Kind != Whole || p.parts != nil }) {
		asTyped[0].Subject, asTyped[0].Count = m.subject, m.count
		return asTyped
	}
	return m.pieces
}

// IsProse reports whether texts are written out, on the whole, and not jotted.
func IsProse(texts []string) bool {
	const wordsPerArticle, textsPerJotting = 10, 4
	words, little, jotted := 0, 0, 0
	for _, text := range texts {
		p := parse(text)
		words, little = words+len(p.tokens), little+p.articles()
		if !p.hasCapitals() || !IsEnded(text) && !p.hasArticles() {
			jotted++
		}
	}
	return words > 0 && little*wordsPerArticle >= words && jotted*textsPerJotting <= len(texts)
}

// sentencesOf cuts a line after each stop that is outside quotation marks and ends no abbreviation.
func sentencesOf(line string) (sentences []string) {
	p, start, at := parse(line), 0, 0
	for i, t := range p.tokens {
		before := p.at(i - 1)
		if cut := strings.LastIndex(t.gap, " "); i > 0 && t.opens && cut > 0 && !p.isAbbreviation(i-1) && !(t.quoted && before.quoted) && !strings.Contains(t.gap, "..") && (!before.quoted || t.isCapitalised()) {
			sentences, start = append(sentences, line[start:at+cut]), at+cut+1
		}
		at += len(t.gap) + len(t.text)
	}
	return append(sentences, line[start:])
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
	typed := parse(text)
	isPolished := m.isPolished
	if len(typed.tokens) == 0 || typed.at(0).gap != "" && !strings.HasPrefix(text, "(") || slices.ContainsFunc(typed.tokens, func(t token) bool { return t.quoted }) && isPolished {
		m.keep(text)
		return
	}
	p := spellOut(text)
	if len(p.tokens) == 0 {
		return
	}
	words := wordsOf(p, m.Names)
	isTerse := !p.hasArticles() && (!isPolished || !all.hasArticles())
	var clauses []clause
	for start, i := 0, 1; i <= len(words); i++ {
		if i == len(words) || words[i].startsClause() {
			setting := m.Setting
			if last := len(clauses) - 1; last < 0 && m.acts && m.subject != "" || last >= 0 && clauses[last].opening == "" && clauses[last].mainVerb().verb != nil && !m.Describes {
				setting.Acts = true
			}
			clauses, start = append(clauses, newParser(words[start:i], setting, isTerse).likeliest()), i
			if isPolished && !m.needsMending(clauses[0], all) {
				m.notice(clauses[0])
				m.keep(text)
				return
			}
		}
	}
	at := len(m.pieces)
	if IsQuestion(p.from(0)) {
		m.question(words, clauses)
	} else if at > 0 && m.trails(clauses) {
		at--
	} else {
		m.assemble(clauses)
	}
	for i := range m.pieces[at:] {
		m.pieces[at+i].Polished = isPolished
	}
	m.keepRaw(at, typed, len(clauses))
	if last := &m.pieces[len(m.pieces)-1]; last.stop == "" {
		last.stop = strings.TrimRight(strings.TrimLeft(strings.NewReplacer("!!!", "!", "!!", "!").Replace(p.tail), ",;:-"), " -")
	}
}

// keepRaw gives the pieces that were made of a sentence's clauses the words that were typed for them.
// If spelling out has moved the pauses, each has the whole sentence.
func (m *mender) keepRaw(from int, typed phrase, clauses int) {
	starts := []int{0}
	for i, t := range typed.tokens {
		if i > 0 && t.startsClause() {
			starts = append(starts, i)
		}
	}
	next := 0
	for i := range m.pieces[from:] {
		p, raw := &m.pieces[from+i], typed
		if end := next + len(p.parts); len(starts) == clauses && p.Raw == "" && end <= clauses {
			if raw.tokens = raw.tokens[starts[next]:]; end < clauses {
				raw.tokens, raw.tail = raw.tokens[:starts[end]-starts[next]], ""
			}
			next = end
		}
		words := strings.TrimLeft(strings.TrimRight(raw.from(0), ".,; "), ",;:-–— ")
		if strings.Count(words, "(") != strings.Count(words, ")") {
			words = strings.Trim(words, "()")
		}
		p.Raw = strings.TrimPrefix(p.Raw+". "+words, ". ")
	}
}

func (t token) startsClause() bool {
	return t.pauses() && !t.quoted && !(t.isNumber() && len(t.gap) == 1)
}

// isPolished reports whether text was typed as sentences, with capitals and a last stop.
func (p phrase) isPolished(text string) bool { return p.hasCapitals() && IsEnded(text) }

// hasCapitals reports whether every sentence begins with one.
func (p phrase) hasCapitals() bool {
	for i, t := range p.tokens {
		if t.opens && !t.quoted && !p.at(i-1).quoted && t.text == t.word && !t.isNumber() && !strings.ContainsAny(t.gap, "…") && !strings.Contains(t.gap, "..") && !p.isAbbreviation(i-1) {
			return false
		}
	}
	return true
}

// opensOnSubjects reports whether every sentence begins with a word such as "the" or "she".
func (p phrase) opensOnSubjects() bool {
	return !slices.ContainsFunc(p.tokens, func(t token) bool { return t.opens && !t.quoted && !t.is(determiners|subjects) })
}

func (p phrase) isAbbreviation(i int) bool {
	t := p.at(i)
	return among(word{token: t}, " mr mrs ms dr st vs etc ") || strings.Contains(t.word, ".") || len(t.word) == 1 && t.isCapitalised() && t.word != "i"
}

// hasArticles reports whether the words are written out, judging by how many little ones they have.
func (p phrase) hasArticles() bool {
	const oneIn = 8
	count := p.articles()
	return count*oneIn >= len(p.tokens) && count > 0
}

func (p phrase) articles() (count int) {
	for _, t := range p.tokens {
		if t.is(determiners) && !t.isNumber() && t.word != "no" {
			count++
		}
	}
	return count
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
		return e.insert != "" && (e.at == 0 || isAfterVerb && !all.hasArticles()) && w.isCounted() && !w.isTime() && !IsPlural(w.word) && !w.means(masses)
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
	for end > c.lead+1 && c.words[end-1].isManner() {
		end--
	}
	head := c.words[end-1]
	if head.word != "there" && !c.words[c.lead].is(prepositions) {
		m.subject, m.acts = c.write(c.lead, end, voicing{}), head.isName || head.name != nil || head.isPerson() || head.is(subjects) && head.word != "it"
		m.count = countOf(verb.plural || IsPlural(head.word) && !head.isName || head.word == "i")
	}
}

func (m *mender) question(words []word, clauses []clause) {
	whole := clause{kind: Whole, words: words}
	if first := words[0]; len(clauses) == 1 && first.is(auxiliaries|modals) {
		p := newParser(words, m.Setting, true)
		c := choice{parser: p}
		for _, n := range p.nouns(1) {
			c.offer(n.cost, place{at: n.end, stage: atBareVerb}, p.nounEdit(n, isSubject))
			c.offer(n.cost+2, place{at: n.end, stage: afterAdverb}, p.nounEdit(n, isSubject))
		}
		whole = p.clause(Whole, c.found)
	} else if len(clauses) == 1 && clauses[0].kind == Whole && !first.is(questions) {
		whole = clauses[0]
	}
	whole.edits = slices.DeleteFunc(whole.edits, func(e edit) bool { return e.verb != nil && !e.supplied })
	whole.kind = Whole
	m.begin(whole)
	m.pieces[len(m.pieces)-1].stop, m.subject = "?", ""
}

// Text returns a piece without its subject if it is Headless, and with no capital or stop. Plural is for that subject.
func (p Piece) Text(plural bool) string {
	if p.parts == nil {
		return p.Typed
	}
	var out strings.Builder
	for i, each := range p.parts {
		v := voicing{tense: p.setting.Tense, recast: p.Kind == Headless && each.shares, plural: plural}
		if v.backshift = v.tense == Past && !p.setting.Timeless && !p.Polished; p.setting.Timeless || p.Polished {
			v.tense = Present
			if verb := each.mainVerb().verb; verb != nil && verb.forms == pastForm || p.Polished && p.setting.Tense == Past && each.mainVerb().supplied {
				v.tense = Past
			}
		}
		from := when(i == 0 && p.Kind == Headless, each.lead)
		v.bare = each.kind == Headless && !each.shares && !each.agrees
		out.WriteString(each.joint + each.write(from, len(each.words), v))
	}
	return out.String()
}

// Lead returns the words, such as "then", that go before the subject of a Headless piece.
func (p Piece) Lead() string {
	if p.Kind != Headless {
		return ""
	}
	return p.parts[0].write(0, p.parts[0].lead, voicing{})
}

// Finish makes a sentence of a piece's words, once they have their subject. It ends in a line break where one was typed.
func (p Piece) Finish(text string) string {
	stop, breaks := strings.CutSuffix(p.stop, "\n")
	if p.parts == nil {
		stop = ""
	}
	if strings.Count(text, "(") <= strings.Count(text, ")") {
		stop = strings.Replace(stop, ")", "", 1)
	}
	return Sentence(text+stop) + prefer(breaks, "\n")
}

// Yields reports whether its verb is one for what a loser does.
func (p Piece) Yields() bool { return senses[p.Verb]&yielding != 0 }

// Gains reports whether its verb is one of getting or finding out.
func (p Piece) Gains() bool { return senses[p.Verb]&gaining != 0 }

// Journeys reports whether its verb is one for what a party does together.
func (p Piece) Journeys() bool { return senses[p.Verb]&journeys != 0 }

// CanBeDoneByPerson is false for verbs, such as "stinks", that are mostly said of things.
func (p Piece) CanBeDoneByPerson() bool { return senses[p.Verb]&happenings == 0 }

// IsSituation reports whether an Adjunct says how someone comes to be somewhere: "hauled in for theft", "rowing up the creek".
func (p Piece) IsSituation() bool {
	words := p.parts[0].words
	if p.Kind != Adjunct || len(words) < 2 || words[0].verb.forms&(participleForm|gerundForm) == 0 || senses[words[0].verb.base]&happenings != 0 {
		return false
	}
	return words[1].is(prepositions) || words[1].is(determiners) && (words[0].isGerund() || senses[words[0].verb.base]&giving != 0)
}

// SaysHow reports whether an Adjunct can end another sentence: "over the side".
func (p Piece) SaysHow() bool {
	return p.Kind == Adjunct && p.parts[0].lead == 0
}

// HasObject reports whether its first clause has a pronoun as an object, and not as an owner: "kicks her", but not "turns her back".
func (p Piece) HasObject(pronoun string) bool {
	words := p.parts[0].words
	for i, w := range words {
		if w.word == pronoun && (pronoun != "her" || i == len(words)-1 || words[i+1].is(functionWords) && words[i+1].word != "back") {
			return true
		}
	}
	return false
}

// IsBare reports whether its first verb has no object.
func (p Piece) IsBare() bool {
	c := p.parts[0].clause
	next := c.mainVerb().at + 1
	return next >= len(c.words) || c.words[next].is(prepositions|coordinators) || c.words[next].isManner()
}

// IsSimple reports whether the piece has only one subject.
func (p Piece) IsSimple() bool {
	return !slices.ContainsFunc(p.parts[min(1, len(p.parts)):], func(each part) bool { return each.kind == Whole })
}

// WasSupplied reports whether its first verb is not the table's own.
func (p Piece) WasSupplied() bool { return p.parts[0].mainVerb().supplied }

// MayDescribe reports whether its first word may be no verb at all, as in "pressed daisy".
func (p Piece) MayDescribe() bool {
	words := p.parts[0].words
	return p.Past && !p.Journeys() && len(words) > 1 && words[0].verb.forms&participleForm != 0 && !words[1].is(functionWords) && !words[1].isName && !words[1].isManner() && !words[1].isNumber()
}

// OpensOnVerb reports whether its first word is its verb.
func (p Piece) OpensOnVerb() bool { return p.parts[0].mainVerb().at == 0 }

// IsActive reports whether words in the past tense are surely what their subject did, and not what was done to it, as "offered 200 silver" may be.
func (p Piece) IsActive() bool {
	c := p.parts[0].clause
	at := c.mainVerb().at
	switch next := c.words[min(at+1, len(c.words)-1)]; {
	case c.words[at].verb.forms&participleForm == 0, senses[p.Verb]&goings != 0, p.Verb == "get", c.mainVerb().supplied:
		return true
	case strings.Contains(" ask give hand offer pay sell send show teach tell ", " "+p.Verb+" "):
		return next.isName || next.is(objects) || slices.ContainsFunc(c.words[at+1:min(at+3, len(c.words))], word.isPerson)
	}
	return !p.IsBare()
}
