package codex

import (
	"slices"
	"strings"
	"unicode"

	snowball "github.com/kljensen/snowball/english"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A termSet has a bit for each of a search's words.
type termSet uint32

// mostTerms is how many words a search can forgive. One with more is exact.
const mostTerms = 32

// A term is one of a search's words.
type term struct {
	word, root, stem string
	letters          []rune
	isEveryday       bool
	// isKnown is set if the journal has it in some form. Slips are the journal's words that differ from it by one slip.
	isKnown bool
	slips   []string
}

func termsOf(text string) (terms []*term) {
	for w := range wordsOf(text) {
		word := names.Fold(w.typed)
		root := english.Root(word)
		terms = append(terms, &term{word: word, root: root, stem: snowball.Stem(root, true), letters: []rune(word), isEveryday: english.IsEveryday(word)})
	}
	return terms
}

// isFormOf reports whether a word holds the term, or is another form of it.
func (t *term) isFormOf(word string) bool {
	const shortestPart = 3
	if word == t.word || len(t.word) >= shortestPart && strings.Contains(word, t.word) {
		return true
	}
	// Stemming is slow, and no form has another first letter.
	if word[0] != t.word[0] {
		return false
	}
	root := english.Root(word)
	return root == t.root || strings.HasPrefix(root, t.stem[:len(t.stem)*2/3]) && snowball.Stem(root, true) == t.stem
}

// isSlipFor reports whether one of the two could be the other, mistyped. Two everyday words are not, nor are two names.
func (t *term) isSlipFor(word string, isName func(string) bool) bool {
	if longer := len(word) - len(t.word); longer < -4 || longer > 4 || len(t.letters) < 3 || !differByOne(t.letters, word) || strings.ContainsFunc(t.word+word, unicode.IsDigit) {
		return false
	}
	switch {
	case isName(word):
		return !t.isKnown && !t.isEveryday
	case len(t.letters) < 4:
		return false
	case english.IsEveryday(word):
		return !t.isKnown && !t.isEveryday
	}
	return true
}

// differByOne reports whether a letter was added, left out or changed, or two were swapped.
func differByOne(a []rune, word string) bool {
	b := append(make([]rune, 0, 32), []rune(word)...)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// A fit says which terms a word holds as they were typed, and which it will do for.
type fit struct{ exact, near termSet }

// fitsOf returns those of each index's words, by their numbers. The last index is of the codex's names.
func fitsOf(terms []*term, indexes []*index) [][]fit {
	all := make([][]fit, len(indexes))
	for i, x := range indexes {
		all[i] = make([]fit, len(x.words.all))
	}
	isName := func(word string) bool {
		_, is := indexes[len(indexes)-1].words.places[word]
		return is
	}
	each := func(use func(word string, f *fit)) {
		for i, x := range indexes {
			for j, word := range x.words.all {
				use(word, &all[i][j])
			}
		}
	}
	for place, t := range terms {
		bit := termSet(1) << place
		each(func(word string, f *fit) {
			if strings.Contains(word, t.word) {
				f.exact |= bit
			}
			if word != "" && t.isFormOf(word) {
				f.near, t.isKnown = f.near|bit, true
			}
		})
		each(func(word string, f *fit) {
			if f.near&bit == 0 && t.isSlipFor(word, isName) {
				f.near, t.slips = f.near|bit, append(t.slips, word)
			}
		})
		slices.Sort(t.slips)
		t.slips = slices.Compact(t.slips)
	}
	return all
}
