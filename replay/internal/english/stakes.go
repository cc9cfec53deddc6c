package english

import (
	"slices"
	"strings"
)

// Alternatives cuts stakes such as "Does Odo get the key, or does the clerk wake?" into the two things that may happen, as statements.
// Subject is that of the first, which is returned without it.
func Alternatives(stakes string, names Names) (subject, first, second string) {
	p := parse(strings.TrimRight(stakes, "?. "))
	if !p.isOneSentence() {
		return "", "", ""
	}
	halves := []phrase{p}
	if or := slices.IndexFunc(p.tokens, func(t token) bool { return t.word == "or" }); or > 0 && or < len(p.tokens)-1 {
		halves = []phrase{{tokens: p.tokens[:or]}, {tokens: p.tokens[or+1:]}}
	}
	subject, first = halves[0].unasked(names)
	if len(halves) == 1 {
		return subject, first, ""
	}
	other, second := halves[1].unasked(names)
	if other == "" || second == "" {
		return subject, first, second
	}
	errand, ok := ErrandOf(second, Setting{Tense: Present, Names: names})
	return subject, first, prefer(ok, other+" "+errand.Done(IsPlural(other) && other == strings.ToLower(other) || parse(other).at(0).among(" i we you they ")))
}

// unasked cuts "does the guard wake" into its subject and the rest. Words that ask nothing are all rest.
func (p phrase) unasked(names Names) (subject, rest string) {
	p.tokens = slices.Clone(p.tokens)
	p.tokens[0].gap = ""
	if !p.at(0).among(" do does did can could will ") {
		return "", prefer(!Asks(p.from(0)), p.from(0))
	}
	reader := newParser(wordsOf(p, names), Setting{}, true)
	for _, n := range reader.nouns(1) {
		if verb := reader.at(n.end).verb; verb.forms&bareForm != 0 && !verb.guessed {
			return phrase{tokens: p.tokens[:n.end]}.from(1), p.from(n.end)
		}
	}
	return "", ""
}

// Befallen is a risk as it is told once it has come about: "the noise would carry" gives "the noise carries".
func Befallen(risk string, tense Tense) string {
	p := parse(risk)
	for i, t := range p.tokens {
		if before, next := p.at(i-1), p.at(i+1); t.among(" would will might could may ") && i > 0 && inflections()[next.word].forms&bareForm != 0 {
			p.tokens[i+1].text = Conjugate(next.word, tense, IsPlural(before.word) && !before.isCapitalised() || before.among(" i we you they "))
			p.tokens = slices.Delete(p.tokens, i, i+1)
			return p.from(0)
		}
	}
	return risk
}

// MayKill reports whether text tells a death, or what is likely to be one.
func MayKill(text string) bool {
	return slices.ContainsFunc(parse(text).tokens, func(t token) bool {
		verb := inflections()[t.word].base
		return t.is(deaths) || senses[verb]&slaughter != 0 || (token{word: verb}).among(" starve suffocate splat perish ") || t.word == "doom"
	})
}

// Would turns a clause about what may happen into one about what would: "he would fall". It reports false if it is not sure of the verb.
func Would(text string, names Names) (string, bool) {
	p := parse(text)
	words := wordsOf(p, names)
	c := newParser(words, Setting{}, false).likeliest()
	verb := c.mainVerb()
	if c.kind != Whole || verb.verb == nil || verb.supplied || verb.verb.base == "" || verb.verb.denied || slices.ContainsFunc(c.edits, func(e edit) bool { return e.verb != nil && e.at != verb.at }) {
		return "", false
	}
	p.tokens[verb.at].text = "would " + verb.verb.base
	return p.from(0), true
}
