package retelling

import (
	"iter"
	"slices"
	"strings"
)

// capitals are everyday words that are written with one.
var capitals = setOf(`i im ive god gods heaven hell death fate fortune providence majesty highness grace excellency lordship ladyship holiness eminence reverence
	north south east west monday tuesday wednesday thursday friday saturday sunday january february march april june july august september october
	november december uncle aunt gran`)

// checkNames finds words with a capital that the journal nowhere has.
func (c *checker) checkNames(journal iter.Seq2[string, error]) error {
	// A word that the writer also uses in lower case is no name at the start of a sentence.
	lower, strange := set{}, set{}
	for _, tokens := range c.drafted {
		for _, t := range tokens {
			lower[t.word] = lower[t.word] || !t.isCapitalised()
		}
	}
	for _, tokens := range c.drafted {
		for i, t := range tokens {
			if looksLikeName(tokens, i, lower) {
				strange[t.word] = true
			}
		}
	}
	learn := func(tokens []token) {
		for _, t := range tokens {
			for _, form := range []string{t.word, t.word + "s", strings.TrimSuffix(t.word, "s")} {
				delete(strange, form)
			}
		}
	}
	for _, tokens := range c.beats {
		learn(tokens)
	}
	for _, p := range c.Cast {
		learn(tokensOf(p.Name + " " + p.About))
	}
	if learn(tokensOf(c.Campaign + " " + c.Title + " " + strings.Join(c.Scenes, " "))); len(strange) == 0 {
		return nil
	}
	for text, err := range journal {
		if err != nil {
			return err
		}
		learn(tokensOf(text))
	}
	for i, tokens := range c.drafted {
		reported := set{}
		for j := 0; j < len(tokens); j++ {
			if !strange[tokens[j].word] || reported[tokens[j].word] || !looksLikeName(tokens, j, lower) {
				continue
			}
			first := j
			for ; j+1 < len(tokens) && strange[tokens[j+1].word] && tokens[j+1].isCapitalised() && !tokens[j+1].pauses; j++ {
				reported[tokens[j+1].word] = true
			}
			reported[tokens[first].word] = true
			c.find("unknown_name", i, "", "The journal has no “%s”.", c.passage(i, tokens[first:j+1]))
		}
	}
	return nil
}

func looksLikeName(tokens []token, i int, lower set) bool {
	t := tokens[i]
	switch {
	case !t.isCapitalised() || len([]rune(t.word)) < 2 || capitals[t.word] || titles[t.word] || isSmall(t.word):
		return false
	case !t.opens:
		// Capitals throughout are a shout.
		return t.text != strings.ToUpper(t.text) || !dictionary().holds(t.word)
	case i+1 < len(tokens) && !tokens[i+1].pauses && speechVerbs.holds(tokens[i+1].word) && t.quote == 0 && !numbers[t.word] && !isIndefinite(t.word) &&
		(i > 0 && tokens[i-1].quote != 0 && strings.HasPrefix(tokens[i+1].word, "sa") || i+2 < len(tokens) && tokens[i+2].quote != 0 && tokens[i+2].sentence == t.sentence):
		// Whoever has a speech is someone, however everyday the word.
		return true
	}
	isParticiple := isDeed(t.word) && i+1 < len(tokens) && (tokens[i+1].pauses || prepositions[tokens[i+1].word])
	return !lower[t.word] && !dictionary().holds(t.word) && !isDerived(t.word) && !isParticiple
}

func isIndefinite(word string) bool {
	return slices.ContainsFunc([]string{"one", "body", "thing", "s"}, func(ending string) bool { return strings.HasSuffix(word, ending) }) || word == "people"
}

// isDerived reports whether a word that the dictionary lacks is made of those that it has: "lamplight", "unbarred", "wordless".
func isDerived(word string) bool {
	const shortest, longest = 4, 30
	if len(word) > longest {
		return false
	}
	for _, ending := range []string{"less", "lessly", "ful", "ish", "ward", "wards", "men", "like"} {
		if rest, has := strings.CutSuffix(word, ending); has && dictionary().holds(rest) {
			return true
		}
	}
	for _, prefix := range []string{"un", "re", "mid", "sun", "out"} {
		if rest, has := strings.CutPrefix(word, prefix); has && len(rest) >= shortest && dictionary().holds(rest) {
			return true
		}
	}
	if rest, has := strings.CutPrefix(word, "a"); has && len(rest) > shortest && dictionary()[rest] {
		return true
	}
	for at := shortest; at <= len(word)-shortest; at++ {
		if dictionary()[word[:at]] && dictionary().holds(word[at:]) {
			return true
		}
	}
	return len(word) > 6 && (strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ly"))
}
