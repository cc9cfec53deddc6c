package english

// A parser finds the likeliest reading of a few words with no punctuation between them. Each guess has a cost, and the cheapest reading wins.
// Its grammar branches only to the right, so the work grows with the number of words and no faster.
type parser struct {
	Setting
	words []word
	// isTerse is set if the typist has left out articles, so that a doubtful noun probably lacks one too.
	isTerse bool
	// seeks is set for an errand, in which what is to be found is already known of.
	seeks   bool
	nounsAt [][]nounPhrase
	best    map[place]*reading
}

// The costs that have names. Each step of 1 is a guess that is about half as likely.
const (
	// stray is for a word that has no place in the grammar.
	stray = 7
	// never is for a use that a word does not have.
	never = 99
)

// A reading is the rest of the words as understood from some place: a list of edits. Nil means that they cannot be read.
type reading struct {
	cost int
	edit
	rest *reading
}

// An edit is what to do at one word.
type edit struct {
	at int
	// insert goes before the word.
	insert string
	// verb is set if the word is a finite verb, or if one is supplied before it.
	verb     *inflection
	supplied bool
	// main is set for a verb of the main clause's subject, and plural says how it agrees.
	main, plural bool
	// owner is as a nounPhrase has it.
	owner int
}

type stage uint8

const (
	atClause stage = iota
	afterSubject
	atVerb
	atBareVerb
	afterBe
	afterVerb
	afterPreposition
	afterObject
	// atRest is where the clause could end.
	atRest
)

// A place is how far a reading has got, with what it must remember.
type place struct {
	// verb is the place of the verb that the words follow, counting from 1.
	at, verb int8
	stage    stage
	count    Count
	// form is that of the clause's verb, which one joined by "and" shares. Governed is set after "to" or "can".
	form           verbForm
	main, governed bool
	// lacks is set in a clause whose object came before it: "the boat they took".
	lacks bool
}

func placeAt(at int, s stage) place { return place{at: int8(at), stage: s} }

func mainPlace(at int, s stage) place { return place{at: int8(at), stage: s, main: true} }

func (at place) on(next int, s stage) place {
	at.at, at.stage = int8(next), s
	return at
}

// past is the place that follows the verb at i.
func (at place) past(i int, s stage) place {
	at.verb = int8(i + 1)
	return at.on(i+1, s)
}

func newParser(words []word, setting Setting, isTerse bool) *parser {
	return &parser{Setting: setting, words: words, isTerse: isTerse, nounsAt: make([][]nounPhrase, len(words)), best: map[place]*reading{}}
}

var noWord = word{noun: never, adjective: never, adverb: never, deed: never}

func (p *parser) at(i int) *word {
	if i < 0 || i >= len(p.words) {
		return &noWord
	}
	return &p.words[i]
}

func (p *parser) verbOf(at place) *word { return p.at(int(at.verb) - 1) }

// A choice keeps the cheapest of the readings that it is offered.
type choice struct {
	*parser
	found *reading
}

func (c *choice) offer(cost int, next place, edits ...edit) {
	if cost >= never/2 {
		return
	}
	rest := c.read(next)
	if rest == nil || c.found != nil && c.found.cost <= cost+rest.cost {
		return
	}
	c.found = &reading{cost: cost + rest.cost, rest: rest}
	for _, e := range edits {
		c.found = &reading{cost: c.found.cost, edit: e, rest: c.found}
	}
}

func (p *parser) read(at place) *reading {
	if found, done := p.best[at]; done || len(p.words) > longestClause {
		return found
	}
	c, i := choice{parser: p}, int(at.at)
	switch at.stage {
	case atClause:
		c.subject(at, i)
	case afterSubject:
		c.longerSubject(at, i)
	case atVerb:
		c.finiteVerb(at, i)
	case atBareVerb:
		c.bareVerb(at, i)
	case afterBe:
		c.attribute(at, i)
	case afterVerb:
		c.complement(at, i)
	case afterPreposition:
		c.governed(at, i)
	case afterObject:
		c.secondComplement(at, i)
	case atRest:
		c.rest(at, i)
	}
	p.best[at] = c.found
	return c.found
}

func when(holds bool, cost int) int {
	if holds {
		return cost
	}
	return 0
}

func prefer(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}
