package retelling

import (
	"slices"
	"strings"
)

// A source is a beat's words, as a quotation is compared with them.
type source struct {
	stems set
	// run has every word in order, for a quotation that is all small words.
	run       string
	isNegated bool
}

func runOf(tokens []token) string {
	var run strings.Builder
	for _, t := range tokens {
		run.WriteString(" " + t.word)
		if t.owns {
			run.WriteString("s")
		}
	}
	return run.String() + " "
}

func isNegated(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return negations[t.word] })
}

// quotations returns each sentence of each.
func quotations(tokens []token) (spans [][2]int) {
	for i, t := range tokens {
		switch {
		case t.quote == 0:
		case i > 0 && tokens[i-1].quote == t.quote && tokens[i-1].sentence == t.sentence:
			spans[len(spans)-1][1]++
		default:
			spans = append(spans, [2]int{i, i + 1})
		}
	}
	return spans
}

// speechChecker finds quotations that nobody typed, and speeches in the wrong mouth.
func (c *checker) speechChecker() func(int) {
	// Beyond a paragraph's own beats, only so many that have its rarest word are tried.
	const mostOwn, mostTried = 200, 50
	sources, having := make([]source, len(c.Beats)), map[string][]int{}
	for at, tokens := range c.typed {
		sources[at] = source{stems: set{}, run: runOf(tokens), isNegated: isNegated(tokens)}
		for _, t := range tokens {
			if t.text[0] <= '9' {
				for amount := range amounts {
					sources[at].stems[stem(amount)] = true
				}
			}
			if key := stem(t.word); !sources[at].stems[key] {
				sources[at].stems[key], having[key] = true, append(having[key], at)
			}
		}
	}
	// A name may have quotation marks of its own: Borin “Half-Axe”.
	nicknames := set{}
	for _, p := range c.Cast {
		tokens := tokensOf(p.Name)
		for _, span := range quotations(tokens) {
			nicknames[runOf(tokens[span[0]:span[1]])] = true
		}
	}
	return func(i int) {
		tokens, reported := c.drafted[i], 0
		for _, span := range quotations(tokens) {
			said := tokens[span[0]:span[1]]
			if said[0].quote == reported || nicknames[runOf(said)] {
				continue
			}
			var rarest []int
			for _, t := range said {
				if others := having[stem(t.word)]; len(others) > 0 && (rarest == nil || len(others) < len(rarest)) {
					rarest = others
				}
			}
			cited := c.Paragraphs[i].cited
			keys, run := keyStems(said), runOf(said)
			found := slices.DeleteFunc(slices.Concat(cited[:min(len(cited), mostOwn)], rarest[:min(len(rarest), mostTried)]), func(at int) bool {
				_, isCited := slices.BinarySearch(cited, at)
				return !sources[at].holds(said, keys, run, isCited)
			})
			if len(found) == 0 {
				reported = said[0].quote
				c.find("unknown_speech", i, "", "Nobody in this session says “%s”.", c.passage(i, said))
				continue
			}
			b := c.Beats[found[0]]
			if b.Speaker != nil && len(said) > 2 || slices.Contains(cited, found[0]) {
				c.quoted[i] = append(c.quoted[i], found[0])
			}
			if by := speakerOf(tokens, span); by != nil && !slices.ContainsFunc(found, func(at int) bool { return c.Beats[at].Speaker == nil || c.Beats[at].Speaker == by }) {
				reported = said[0].quote
				c.find("unknown_speech", i, b.ID, "It is %s who says “%s”, and not %s.", b.Speaker.Name, c.passage(i, said), by.Name)
			}
		}
	}
}

// holds allows for mended spelling and grammar, and for one new word in five. A word or two may be anywhere by chance,
// so those must be just as they were typed, unless the beat is cited.
func (s source) holds(said []token, keys []string, run string, isCited bool) bool {
	const telling = 3
	if len(keys) == 0 && len(said) < telling || len(keys) < telling && !isCited {
		return strings.Contains(s.run, run)
	}
	newKeys, newWords := 0, 0
	for _, key := range keys {
		if !s.stems[key] {
			newKeys++
		}
	}
	for _, t := range said {
		if !s.stems[stem(t.word)] && (len(keys) == 0 || !determiners[t.word] && !auxiliaries[t.word]) {
			newWords++
		}
	}
	if len(keys) == 0 {
		return newWords*4 <= len(said)
	}
	return newKeys*5 <= len(keys) && newWords*2 <= len(said) && (s.isNegated || !isNegated(said))
}

// speakerOf returns whom the tag just after or just before a quotation names, or nil.
func speakerOf(tokens []token, span [2]int) *Person {
	const reach = 4
	isName := func(t token) bool { return t.who() != nil && t.who().Proper && !t.owns }
	tagged := func(words []token) *Person {
		verb := slices.IndexFunc(words, func(t token) bool { return speechVerbs.holds(t.word) })
		switch {
		case verb < 0 || slices.ContainsFunc(words[:verb+1], func(t token) bool { return t.quote != 0 }):
		case verb > 0 && isName(words[verb-1]):
			return words[verb-1].who()
		case verb == 0 && !strings.HasPrefix(words[0].word, "t"):
			// "Said Brother Odo" has the speaker after the verb, but "told Odo" the hearer.
			if at := slices.IndexFunc(words[1:], func(t token) bool { return !t.hint && t.word != "the" || t.pauses }); at >= 0 && isName(words[at+1]) && !words[at+1].pauses {
				return words[at+1].who()
			}
		}
		return nil
	}
	after, before := tokens[span[1]:min(span[1]+reach, len(tokens))], tokens[max(span[0]-2, 0):span[0]]
	if len(before) == 2 && before[1].quote == 0 && before[1].sentence == tokens[span[0]].sentence && tagged(before) != nil {
		return tagged(before)
	}
	// After a full stop, a name and "said" may lead into the next speech.
	if len(after) > 0 && (after[0].sentence == tokens[span[1]-1].sentence || !after[0].isCapitalised()) {
		return tagged(after)
	}
	return nil
}
