package english

import (
	"cmp"
	"slices"
	"strings"
)

// A Kind is what some typed words amount to.
type Kind uint8

// The kinds.
const (
	// Note is anything that cannot be made a sentence.
	Note Kind = iota
	Whole
	// Headless words lack only their subject: "breaks the staff".
	Headless
	// A Thing is only named, and an Adjunct only says how or where.
	Thing
	Adjunct
)

// A clause is the words between two marks of punctuation, as the mender has read them.
type clause struct {
	kind  Kind
	words []word
	edits []edit
	cost  int
	// count is that of its subject, or of the subject that it lacks, or of the Thing.
	count Count
	// lead is how many words, such as "then", come before the subject's place.
	lead int
	// headAt is the place of the word that says what a Thing is.
	headAt int
	// opening is the "it" or "there" that was supplied as its subject.
	opening string
	// raw is its words as they were typed, with the marks before them.
	raw string
}

// longestClause is in words. Anything longer is prose, whatever its punctuation.
const longestClause = 24

func (p *parser) clause(kind Kind, found *reading) clause {
	if found == nil {
		return clause{words: p.words, cost: 1 << 20}
	}
	c := clause{kind: kind, words: p.words, cost: found.cost}
	for ; found != nil; found = found.rest {
		if found.edit != (edit{at: found.at}) {
			c.edits = append(c.edits, found.edit)
		}
	}
	if verb := c.mainVerb(); verb.supplied && kind == Whole {
		c.count = countOf(verb.plural)
	} else if verb.verb != nil {
		c.count = map[verbForm]Count{thirdForm: One, bareForm: Many}[verb.verb.forms]
	}
	return c
}

// likeliest reads words as whichever kind of clause suits them best.
func (p *parser) likeliest() clause {
	if len(p.words) > longestClause {
		return clause{kind: Whole, words: p.words}
	}
	lead := 0
	for w := p.at(0); lead < len(p.words)-1 && (w.is(coordinators) || w.is(subordinators) && !w.is(questions) && w.word != "that" || w.among(" okay later now meanwhile finally eventually also except suddenly ")); w = p.at(lead) {
		lead++
	}
	whole := p.whole(lead)
	if verb := whole.mainVerb(); whole.cost <= 0 && !verb.supplied && p.at(verb.at).deed == 0 {
		whole.lead = lead
		return whole
	}
	thing := p.thing(lead)
	readings := []clause{whole, p.headless(lead), thing, p.adjunct(lead)}
	if (!p.Acts || p.at(lead).verb.forms == bareForm && !p.seeks) && readings[1].cost == thing.cost {
		readings[1].cost++
	}
	if c := readings[0]; c.mainVerb().supplied && thing.kind == Thing && (thing.isSum() || p.isNews(lead, c.mainVerb().at)) {
		readings[2].cost = min(thing.cost, c.cost-1)
	}
	// "Bag of lead stoppers" has no verb, though "stopper" can be one.
	if c := readings[0]; c.mainVerb().verb != nil && !c.mainVerb().supplied && p.at(c.mainVerb().at).deed > 0 && thing.kind == Thing && (c.cost == thing.cost || thing.isLocated()) {
		readings[0].cost += 2
	}
	best := slices.MinFunc(readings, func(a, b clause) int { return cmp.Compare(a.cost, b.cost) })
	if best.lead = lead; best.cost <= p.mostDoubt() {
		return best
	}
	// What has a subject and a word such as "could" is a sentence, even if it is beyond this grammar.
	first := p.at(lead)
	hasVerb := slices.ContainsFunc(p.words[lead+1:], func(w word) bool { return w.is(auxiliaries | modals) }) || p.at(lead+1).verb.forms&(thirdForm|pastForm) != 0 && p.at(lead+1).deed == 0 && !first.is(determiners)
	if (first.is(determiners|subjects) || first.isName || first.among(" inside outside here ")) && hasVerb && (!p.isTerse || first.is(subjects|determiners)) {
		return clause{kind: Whole, words: p.words, lead: lead, cost: best.cost}
	}
	return clause{words: p.words, lead: lead, cost: best.cost}
}

// mostDoubt is the cost above which a reading is no more than a guess.
func (p *parser) mostDoubt() int { return 6 + len(p.words)/2 + when(!p.isTerse, len(p.words)/2) }

// whole reads a subject and its verb, which may follow "at dawn" or "next morning".
func (p *parser) whole(start int) clause {
	c, first := choice{parser: p}, p.at(start)
	c.offer(0, mainPlace(start, atClause))
	from := start + when(first.is(prepositions) || first.word == "since", 1)
	for _, n := range p.nouns(from) {
		if from > start || p.at(start-1).among(" after before since ") || p.at(n.end-1).isTime() && n.end > start+1 {
			c.offer(3+n.cost, mainPlace(n.end, atClause), p.nounEdit(n, isObject))
		}
	}
	if end := p.measureEnd(start); end > 0 {
		c.offer(1, mainPlace(end, atClause))
	}
	whole := p.clause(Whole, c.found)
	// After an opening phrase, a verb is too doubtful to supply.
	whole.cost += when(whole.mainVerb().supplied && from > start, stray) + when(first.word == "half" && whole.mainVerb().at == start+1 && (p.at(start+1).verb.forms&participleForm != 0 || p.at(start+1).isQuality()), stray)
	return whole
}

func (p *parser) headless(start int) clause {
	c, first, next := choice{parser: p}, p.at(start), p.at(start+1)
	// "Jam pan" and "lead stopper" are things, unless a deed is looked for.
	isUnlikely := !p.seeks && first.isNoun() && first.verb.forms == bareForm && (p.Describes || p.Timeless || p.Undergoes || !p.Acts && next.noun == 0 && !next.isName && senses[first.word]&journeys == 0)
	c.offer(1+when(!p.Acts && !p.seeks, 1+when(p.Describes && senses[first.verb.base]&happenings == 0, 3))+when(isUnlikely, 2), mainPlace(start, atVerb))
	return p.clause(Headless, c.found)
}

// isNews reports whether "chain across the river" says that there is one, and not where a known one is.
func (p *parser) isNews(start, end int) bool {
	first, head, next := p.at(start), p.at(end-1), p.at(end)
	isPlaced := next.is(prepositions) && (len(p.nouns(end+1)) > 0 || next.idiom > 0) || next.among(" ahead everywhere outside inside below above upstairs downstairs ")
	if first.among(" a an no some ") || first.isNumber() && p.at(start+1).word != "of" && end > start+1 {
		return !head.isPerson() && !next.isQuality() || next.is(prepositions) || first.word == "no"
	}
	isKnown := head.isName || head.name != nil || head.is(subjects) || head.isPerson() && !head.plural && first.adjective == never || first.is(determiners) || first.among(quantifiers) || first.isNumber() || first.isOrdinal() ||
		first.among(" last other rest others ") || slices.ContainsFunc(p.words[start:end], func(w word) bool { return w.isName }) || p.Known != nil && p.Known(head.word)
	return !isKnown && isPlaced && next.idiom == 0
}

func (p *parser) thing(start int) clause {
	c, chosen := choice{parser: p}, nounPhrase{}
	for _, n := range p.nouns(start) {
		was := c.found
		if next := p.at(n.end); !p.at(start).is(subjects) || p.at(start).among(" nothing something someone ") {
			c.offer(3+n.cost+when(next.word != "" && !next.among(" of and or with too each "), 1)+when(next.among(" who which ") && n.end == start+1 && p.at(start).isName, stray), placeAt(n.end, atRest), p.nounEdit(n, isNews))
		}
		if c.found != was {
			chosen = n
		}
	}
	// A word that fits nowhere may be its verb.
	if c.found != nil && c.found.cost >= 2+stray {
		c.found = nil
	}
	thing := p.clause(Thing, c.found)
	thing.count, thing.headAt = chosen.number, chosen.end-1
	return thing
}

// adjunct reads words that say how, where or in what state.
func (p *parser) adjunct(start int) clause {
	c, i := choice{parser: p}, start
	for i < len(p.words)-1 && (p.at(i).isAdverb() || p.at(i).among(" very too half both well ") || p.at(i).is(limbs) && p.at(i+1).word == "deep") {
		i++
	}
	w := p.at(i)
	if w.verb.forms&gerundForm != 0 || p.isPassive(i) || p.at(i-1).word == "half" || w.verb.forms == participleForm {
		c.participle(place{}, i, 2)
	}
	if w.word == "been" || w.verb.forms == participleForm {
		c.offer(2, placeAt(i, afterVerb))
	}
	c.offer(2+w.adjective+when(p.startsNoun(i), 3), placeAt(i+1, atRest))
	if w.is(prepositions) || w.isManner() && w.word != "no" || w.idiom > 0 || p.measureEnd(i) > 0 || w.among(" including except until since as ") || p.at(i-1).among(" after before since until ") {
		c.offer(2+when(p.at(i).noun == 0, 1), placeAt(i, atRest))
	}
	if p.at(start - 1).among(" after before since until except ") {
		c.offer(2, placeAt(start, afterPreposition))
	}
	if i > start && p.at(start).word == "not" || start == 0 && w.among(" who which ") && !w.opens {
		c.offer(2, placeAt(start, atRest))
	}
	return p.clause(Adjunct, c.found)
}

// mainVerb returns the edit for the first verb of the main clause, which is empty if there is none.
func (c clause) mainVerb() edit {
	first := edit{}
	for _, e := range c.edits {
		if e.main && (first.verb == nil || e.at < first.at) {
			first = e
		}
	}
	return first
}

// A voicing says how a clause's verbs are written.
type voicing struct {
	tense Tense
	// recast is set if the main verbs are to have that tense and number whatever was typed, and bare if they follow "to".
	recast, plural, bare bool
	// backshift is set if verbs in the present go into the past.
	backshift bool
}

// write returns the words from one place to another, as mended.
func (c clause) write(from, to int, v voicing) string {
	texts, before := make([]string, len(c.words)), make([]string, len(c.words))
	for i, w := range c.words {
		texts[i] = w.text
	}
	for _, e := range c.edits {
		if e.owner > 0 {
			owner := c.words[e.owner-1]
			isSeveral := owner.name != nil && IsPlural(owner.name.Text) || e.owner > 1 && c.words[e.owner-2].isNumber()
			if texts[e.owner-1] = Possessive(Singular(owner.text), false); owner.isName {
				texts[e.owner-1] = Possessive(owner.text, false)
			} else if isSeveral {
				texts[e.owner-1] = Possessive(owner.text, true)
			}
		}
		switch {
		case e.insert != "":
			before[e.at] += e.insert + " "
		case e.supplied:
			before[e.at] = e.verb.in(v.tense, e.plural || e.main && v.recast && v.plural) + " " + before[e.at]
		case e.verb != nil:
			texts[e.at] = cmp.Or(v.verb(e, c.words[e.at]), texts[e.at])
		}
	}
	if c.opening != "" {
		before[c.lead] = c.opening + " " + before[c.lead]
	}
	var out strings.Builder
	for i := from; i < to; i++ {
		if i > from {
			out.WriteString(c.words[i].gap)
		}
		out.WriteString(before[i] + texts[i] + c.words[i].aside)
	}
	return out.String()
}

// verb returns what a finite verb becomes, or "" if it stays as typed.
func (v voicing) verb(e edit, w word) string {
	switch {
	case w.is(modals):
		return prefer(v.backshift, pastModals[w.word])
	case e.main && v.bare && e.verb.denied:
		return "not"
	case e.main && v.bare:
		return e.verb.base
	case e.main && v.recast:
		return e.verb.in(v.tense, v.plural)
	case v.backshift && e.verb.forms&pastForm == 0 && e.verb.base != "":
		return e.verb.in(Past, e.plural)
	}
	return ""
}
