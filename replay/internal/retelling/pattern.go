package retelling

import (
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A pattern is a turn of phrase, written as its words:
//
//	a|b   either word; a verb in the past tense stands for all its forms
//	a?    a word that may be absent
//	..    up to five words of the same sentence
//	X     a noun phrase, and X's an owner: whom the pattern is about. If it has neither, it is about its clause's subject.
//	's    any owner
//	$     the end of a phrase
//	.     punctuation
//
// X's may come first. Otherwise it begins with a word. "Found X hanging" stands for "X was found hanging" too, and "did not" for "didn't".
type pattern struct {
	steps []step
	// isOwned is set if X's comes first.
	isOwned bool
}

type step struct {
	sign string
	// words must be just as they are, and roots may be in any form.
	words, roots set
	isOptional   bool
}

func (s step) takes(t *token) bool { return s.words[t.word] || s.roots[t.root] }

// A phrasebook has patterns by the roots of their first words.
type phrasebook map[string][]pattern

var contracted = strings.NewReplacer("did not", "didnt", "did|had not", "didnt|hadnt", "would not|never", "wouldnt")

// phrasebookOf takes patterns with semicolons or line ends between them.
func phrasebookOf(text string) phrasebook {
	book, seen := phrasebook{}, set{}
	for line := range strings.FieldsFuncSeq(text+";"+contracted.Replace(text), func(r rune) bool { return r == ';' || r == '\n' }) {
		if line = strings.TrimSpace(line); seen[line] {
			continue
		}
		seen[line] = true
		var p pattern
		line, p.isOwned = strings.CutPrefix(line, "X's ")
		for word := range strings.FieldsSeq(line) {
			word, isOptional := strings.CutSuffix(word, "?")
			s := step{sign: word, words: setOf(strings.ReplaceAll(word, "|", " ")), roots: set{}, isOptional: isOptional}
			for word := range s.words {
				s.roots[english.Root(word)] = s.roots[english.Root(word)] || isPast(word) || word == "was"
			}
			p.steps = append(p.steps, s)
		}
		if len(p.steps) > 0 {
			for root := range p.steps[0].roots {
				book[root] = append(book[root], p)
			}
		}
	}
	return book
}

// about returns the places of those whom the patterns that begin at a place are about. One is -1 if the text does not say.
func (b phrasebook) about(r reading, i int) (places []int) {
	for _, p := range b[r[i].root] {
		if !p.steps[0].takes(&r[i]) {
			continue
		}
		who := r[i].subject
		if isAdverb(r[i].word) || negations[r[i].word] && !r[i].isVerb {
			who = r.at(i + 1).subject
		}
		if p.isOwned {
			// An adjective may come between: "Odo's cold corpse".
			if who = i - 1; !r.isOwner(who) && !isSmall(r.before(i).word) && !r.before(i).isVerb && !r.at(who).pauses {
				who--
			}
			if r[i].pauses || !r.isOwner(who) {
				continue
			}
		}
		if who, matches := r.match(p.steps[1:], i+1, who, false); matches {
			places = append(places, who)
		} else if len(p.steps) > 2 && p.steps[1].sign == "X" && r.isPassive(i) {
			if who, matches := r.match(p.steps[2:], i+1, r[i].subject, false); matches {
				places = append(places, who)
			}
		}
	}
	return places
}

// timing words begin a phrase that says when, and is no object: "drowned long before", "hanged next day".
var timing = setOf("long later overnight next minutes hours days")

// isPassive spots the last verb of "was soon found".
func (r reading) isPassive(verb int) bool {
	before := r.before(verb).word
	return !isGerund(r[verb].word) && (passives[before] || isAdverb(before) && passives[r.before(verb-1).word])
}

// match takes the place of whom the pattern is about so far. Only after a gap may it go on past a comma.
func (r reading) match(steps []step, i, who int, afterGap bool) (int, bool) {
	const gap, longestOwner = 5, 3
	if len(steps) == 0 {
		return who, true
	}
	s, t, rest := steps[0], r.at(i), steps[1:]
	switch {
	case s.sign == "$":
		return who, t.pauses || prepositions[t.word] && t.word != "of" || conjunctions[t.word] || isAdverb(t.word) || timing[t.word] && !r.isSomeone(r.phraseEnd(i))
	case s.sign == ".":
		return who, t.pauses
	case s.sign == "..":
		for j := i; j <= i+gap && r.at(j).sentence == r[i-1].sentence; j++ {
			if found, matches := r.match(rest, j, who, true); matches {
				return found, true
			}
		}
	case t.pauses && !afterGap:
	case s.sign == "X":
		if end := r.phraseEnd(i); end >= 0 {
			if found, matches := r.match(rest, end+1, end, false); matches {
				return found, true
			}
		}
	case s.sign == "X's", s.sign == "'s":
		j := i
		for j < i+longestOwner && !r.isOwner(j) && !r.at(j+1).pauses && (r[j].word == "the" || !isSmall(r[j].word)) {
			j++
		}
		if s.sign == "X's" {
			who = j
		}
		if r.isOwner(j) {
			return r.match(rest, j+1, who, false)
		}
	case s.takes(t):
		if found, matches := r.match(rest, i+1, who, false); matches {
			return found, true
		}
	case t.word == "had" && r[i-1].word != "had":
		return r.match(steps, i+1, who, false)
	}
	if s.isOptional {
		return r.match(rest, i, who, afterGap)
	}
	return who, false
}
