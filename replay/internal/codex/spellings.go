package codex

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A rank says how surely some words mean their subject. The lowest wins.
type rank uint8

const (
	whole rank = iota
	// own is a word that is one person's: "Odo", of "Brother Odo".
	own
	// slipped is either, typed in a hurry.
	slipped
	// loose words, such as "the tooth", mean it only in a session that has surely had it already.
	loose
)

// A spelling is one way to type a name.
type spelling struct {
	words []string
	rank  rank
	// Its first word must have the shape that it needs. One that isSmall must be a subject if it begins a sentence, and one that is asSubject always.
	needs                        shape
	isSmall, asSubject, afterThe bool
	// hasPauses is set for "Lt. Keria".
	hasPauses bool
	// isUnfindable is set for a name that may be asked for, but is too plain to look for.
	isUnfindable bool
}

var spellingsOf = remembering(spell)

func spell(name english.Name) (all []spelling) {
	full := spellingOf(name.Text, whole)
	if len(full.words) == 0 {
		return nil
	}
	last := len(full.words) - 1
	isEveryday := last == 0 && english.IsEveryday(full.words[0])
	takesThe := english.HasDeterminer(name.Text) || !name.Proper
	addLoose := func(word string) {
		for _, form := range slices.Compact([]string{word, otherNumber(word, name)}) {
			all = append(all, spelling{words: []string{form}, rank: loose, afterThe: !name.Person || name.Proper})
		}
	}
	switch {
	case !name.Proper && name.Person && last == 0 && (isEveryday || english.HasDeterminer(name.Text)):
		// "guard" is anyone's word, with a capital or without.
		full.isUnfindable = true
		addLoose(full.words[0])
	case !name.Proper && (name.Person || isEveryday):
		full.needs = 0
		all = append(all, spelling{words: append(slices.Clone(full.words[:last]), otherNumber(full.words[last], english.Name{Person: true})), rank: own})
	case isEveryday && takesThe:
		addLoose(full.words[0])
	}
	all = append(all, full)
	words, head := english.ShortForms(name)
	for _, word := range words {
		all = append(all, spellingOf(word, own))
	}
	for _, s := range all {
		if s.rank != loose && len(s.words) > 0 && name.Proper {
			all = append(all, hurried(s, name)...)
		}
	}
	if head != "" && (takesThe || !name.Person) {
		addLoose(names.Fold(head))
	}
	return slices.DeleteFunc(all, func(s spelling) bool { return len(s.words) == 0 })
}

// hurried returns a spelling as thumbs type it: "rose" for Rose, "Odos" for Odo's, "darcy" for D'Arcy and "Eowa" for Éowa.
func hurried(s spelling, name english.Name) (all []spelling) {
	add := func(words ...string) {
		if len(words) > 0 && !slices.Equal(words, s.words) && (len(words) > 1 || len(words[0]) > 2 && !english.IsEveryday(words[0])) {
			all = append(all, spelling{words: words, rank: slipped, hasPauses: s.hasPauses})
		}
	}
	if len(s.words) == 1 && s.needs == 0 {
		add(s.words[0] + "s")
	} else if len(s.words) == 1 && name.Person && len(s.words[0]) > 2 {
		all = append(all, spelling{words: s.words, rank: slipped, asSubject: true})
	}
	if len(s.words) == 2 && strings.ContainsAny(name.Text, "'’") && strings.Contains(names.Fold(name.Text), s.words[0]+"'"+s.words[1]) {
		add(s.words[0] + s.words[1])
	}
	add(strings.Fields(unaccented(strings.Join(s.words, " ")))...)
	return all
}

// unaccented leaves the marks of other scripts, which make other letters.
func unaccented(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36f {
			return -1
		}
		return r
	}, norm.NFD.String(text)))
}

func spellingOf(text string, r rank) spelling {
	s := spelling{words: foldedWords(text), rank: r, hasPauses: strings.ContainsAny(text, `.,:;"“()!?/&+`)}
	switch {
	case len(s.words) == 0:
	case !slices.ContainsFunc(s.words, func(word string) bool { return !english.IsSmall(word) }), len(s.words) == 1 && len(s.words[0]) == 1:
		// "Will you come?" names nobody.
		s.needs, s.isSmall = capital, true
	case len(s.words) == 1 && english.IsEveryday(s.words[0]):
		s.needs = capital
	}
	return s
}

// otherNumber is "ape" for the "apes" of a common name, and "apes" for its "ape".
func otherNumber(word string, name english.Name) string {
	switch {
	case name.Proper || !name.Person:
		return word
	case english.IsPlural(word):
		return english.Singular(word)
	}
	return english.Plural(word)
}

// A trie finds the spellings that begin at a word. Its nodes are numbered from the root, which is 0.
type trie struct {
	next map[edge]int32
	ends [][]meaning
	// goesOn is set for the nodes that have a next.
	goesOn []bool
}

type edge struct {
	from int32
	word string
}

// A meaning is a spelling that ends at a node, and whose it is.
type meaning struct {
	*spelling
	*subject
}

func newTrie(names int) trie {
	return trie{next: make(map[edge]int32, 3*names), ends: make([][]meaning, 1, 3*names+1), goesOn: make([]bool, 1, 3*names+1)}
}

func (t *trie) add(s *subject, spellings []spelling) {
	// Words that more share than this are the latest ones'.
	const mostAlike = 16
	for i := range spellings {
		var node int32
		for _, word := range spellings[i].words {
			next := t.next[edge{node, word}]
			if next == 0 {
				next, t.ends = int32(len(t.ends)), append(t.ends, nil)
				t.goesOn = append(t.goesOn, false)
				t.next[edge{node, word}], t.goesOn[node] = next, true
			}
			node = next
		}
		if len(t.ends[node]) == mostAlike {
			t.ends[node] = slices.Delete(t.ends[node], 0, 1)
		}
		t.ends[node] = append(t.ends[node], meaning{&spellings[i], s})
	}
}

// meant returns the one subject that all of some words mean, however they were typed, or nil.
func (t *trie) meant(words []string, worst rank) *subject {
	var node int32
	for _, word := range words {
		if node = t.next[edge{node, word}]; node == 0 {
			return nil
		}
	}
	s, _ := likeliest(t.ends[node], ^uint64(0), func(m meaning) bool { return m.rank <= worst })
	return s
}

// likeliest picks among the meanings that fit. Of two with one whole name it is the later made by a seq. A shorter form
// that two share is nobody's, unless only one had been made.
func likeliest(meanings []meaning, seq uint64, fits func(meaning) bool) (_ *subject, anyFits bool) {
	var best meaning
	isShared := false
	for _, m := range meanings {
		if !fits(m) {
			continue
		}
		switch {
		case best.subject == nil || m.rank < best.rank:
			best, isShared = m, false
		case m.rank > best.rank || m.subject == best.subject:
		case m.since <= seq && best.since > seq, m.rank == whole && best.since < m.since && m.since <= seq:
			best, isShared = m, false
		case m.rank != whole && (m.since <= seq || best.since > seq):
			isShared = true
		}
	}
	if isShared {
		return nil, true
	}
	return best.subject, best.subject != nil
}
