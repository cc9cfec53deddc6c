package codex

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skald-journal/skald/internal/text/names"
)

// A shape is what a word's place and letters show, besides which word it is.
type shape uint32

const (
	capital shape = 1 << iota
	shouted
	// opens is set for the first word of a sentence. Paused is set for that too, and after any other punctuation.
	opens
	paused
	// owns is set for the "Odo" of "Odo's", and clipped for the "don" of "don't". Glued is set for what follows the apostrophe.
	owns
	clipped
	glued

	shapeBits = iota
)

// A word is a run of letters and digits, or one character of a script that has no spaces.
type word struct {
	// gap is what was typed between it and the word before.
	gap, typed string
	shape
}

func (s shape) has(any shape) bool { return s&any != 0 }

func isInWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.Cf) && !isUnspaced(r)
}

func isUnspaced(r rune) bool {
	return r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func wordsOf(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		rest := norm.NFKC.String(text)
		for isFirst := true; ; isFirst = false {
			start := strings.IndexFunc(rest, func(r rune) bool { return (isInWord(r) || isUnspaced(r)) && !names.IsBlank(string(r)) })
			if start < 0 {
				return
			}
			first, length := utf8.DecodeRuneInString(rest[start:])
			if !isUnspaced(first) {
				if length = strings.IndexFunc(rest[start:], func(r rune) bool { return !isInWord(r) }); length < 0 {
					length = len(rest) - start
				}
			}
			w := word{gap: rest[:start], typed: rest[start : start+length]}
			rest = rest[start+length:]
			if w.shape = shapeOf(w, first, rest); isFirst {
				w.shape = w.shape&^glued | opens | paused
			}
			if !yield(w) {
				return
			}
		}
	}
}

func shapeOf(w word, first rune, after string) (s shape) {
	if unicode.IsUpper(first) {
		if s = capital; len(w.typed) > 1 && !strings.ContainsFunc(w.typed, unicode.IsLower) {
			s |= shouted
		}
	}
	switch gap := strings.Trim(w.gap, "[]*_"); {
	case gap == "'" || gap == "’":
		s |= glued
	case gap == " " || gap == "" || gap == "-":
	case strings.ContainsAny(gap, ".!?:\n\"“…。"):
		s |= opens | paused
	case strings.TrimSpace(gap) != "":
		s |= paused
	}
	ending, hasEnding := strings.CutPrefix(after, "'")
	if !hasEnding {
		ending, hasEnding = strings.CutPrefix(after, "’")
	}
	if !hasEnding {
		return s
	}
	if end := strings.IndexFunc(ending, func(r rune) bool { return !isInWord(r) }); end >= 0 {
		ending = ending[:end]
	}
	switch strings.ToLower(ending) {
	case "s":
		s |= owns
	case "", "d", "ll":
	default:
		s |= clipped
	}
	return s
}
