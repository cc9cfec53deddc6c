package codex

import (
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/english"
)

// remembering spares working out, at every request, what never changes of a name. Its results must not be changed.
func remembering[K comparable, V any](work func(K) V) func(K) V {
	known, _ := lru.New[K, V](1 << 14) // Only a size below 1 fails.
	return func(key K) V {
		value, found := known.Get(key)
		if !found {
			value = work(key)
			known.Add(key, value)
		}
		return value
	}
}

// A name is what some words show by themselves.
type name struct {
	// words are folded, and lack any article. Key is the same for any two ways to type them, and is safe in an address.
	words []string
	key   string
	// kind is a guess.
	kind                              string
	isProper, isNarrator, isPlausible bool
}

var nameOf = remembering(func(text string) *name {
	n := &name{words: foldedWords(text), kind: thing, isProper: names.LooksProper(text), isNarrator: names.IsNarrator(text), isPlausible: english.CouldBeName(text)}
	n.key = strings.Join(n.words, "-")
	if english.NamesSomewhere(text) {
		n.kind = place
	} else if english.NamesSomeone(text) {
		n.kind = person
	}
	return n
})

func foldedWords(text string) (folded []string) {
	for w := range wordsOf(text) {
		folded = append(folded, names.Fold(w.typed))
	}
	if len(folded) > 1 && slices.Contains([]string{"the", "a", "an"}, folded[0]) {
		return folded[1:]
	}
	return folded
}
