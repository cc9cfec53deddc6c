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
		if word := names.Fold(w.typed); word != "" {
			terms = append(terms, newTerm(word))
		}
	}
	return terms
}

func newTerm(word string) *term {
	root := english.Root(word)
	return &term{word: word, root: root, stem: snowball.Stem(root, true), letters: []rune(word), isEveryday: english.IsEveryday(word)}
}

// shortestPart is the least of a word that will do for it in a near match.
const shortestPart = 3

func (t *term) isFormOf(word string) bool {
	// Stemming is slow, and no form has another first letter.
	if word == "" || word[0] != t.word[0] {
		return false
	}
	root := english.Root(word)
	return root == t.root || strings.HasPrefix(root, t.stem[:len(t.stem)*2/3]) && snowball.Stem(root, true) == t.stem
}

// isSlipFor reports whether one of the two could be the other, mistyped. Two everyday words are not, nor are two names.
func (t *term) isSlipFor(word string, isName func(string) bool) bool {
	// One slip leaves the first letter or the last as it was.
	if word == "" || len(t.letters) < 3 || word[0] != t.word[0] && word[len(word)-1] != t.word[len(t.word)-1] || !differByOne(t.letters, word) || strings.ContainsFunc(t.word+word, unicode.IsDigit) {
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
		bit, isSmall := termSet(1)<<place, english.IsSmall(t.word)
		each(func(word string, f *fit) {
			if strings.Contains(word, t.word) {
				f.exact |= bit
			}
			if f.exact&bit != 0 && (word == t.word || len(t.word) >= shortestPart) || !isSmall && t.isFormOf(word) {
				f.near, t.isKnown = f.near|bit, true
			}
		})
		if isSmall {
			continue
		}
		each(func(word string, f *fit) {
			if f.near&bit == 0 && t.isSlipFor(word, isName) {
				f.near, t.slips = f.near|bit, append(t.slips, word)
			}
		})
		slices.Sort(t.slips)
		t.slips = slices.Compact(t.slips)
		if t.isKnown || len(t.slips) != 1 {
			continue
		}
		meant := newTerm(t.slips[0])
		each(func(word string, f *fit) {
			if meant.isFormOf(word) {
				f.near |= bit
			}
		})
	}
	return all
}
