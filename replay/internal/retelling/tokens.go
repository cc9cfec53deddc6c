package retelling

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skald-journal/skald/replay/internal/english"
)

// A token is one word of a text.
type token struct {
	// text is as it was written, without any 's. word is that in lower case, without accents or apostrophes.
	text, word string
	// root is "slay" for "slew".
	root string
	// start and end are its place in the text, with any 's.
	start, end int
	// owns is set if it ends in 's or s'. opens is set where any word would have a capital, and pauses after any punctuation.
	owns, opens, pauses bool
	// isJoined is set after a hyphen within a word.
	isJoined bool
	// sentence counts from 0, and quote from 1: it is 0 outside quotation marks.
	sentence, quote int
	// people are those whom it may name. If hint is set it only describes them, as "the priest" may.
	people []*Person
	hint   bool
	// The rest is set by readingOf. means is whom it stands for, by name, calling or pronoun.
	means *Person
	// subject is the place of the last word of its clause's subject, or -1.
	subject int
	// isSomeone is set if it stands for a person or a beast, or for several.
	isVerb, isSomeone bool
}

func (t token) isCapitalised() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsUpper(first)
}

// who returns the one person that the token names, or nil.
func (t token) who() *Person {
	if len(t.people) != 1 || t.hint {
		return nil
	}
	return t.people[0]
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r == '\'' || r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		if r == '\'' || r == '’' || unicode.IsMark(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// wordEnd returns where the word that begins at a place ends. An apostrophe between letters is part of it.
func wordEnd(text string, at int) int {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if next, _ := utf8.DecodeRuneInString(text[at+size:]); !isWordRune(r) && (r != '\'' && r != '’' || !unicode.IsLetter(next)) {
			break
		}
		at += size
	}
	return at
}

var (
	closers       = map[rune]string{'“': `”"`, '"': `"”`, '„': `“”"`, '«': "»", '‘': "’'", '\'': "'’"}
	abbreviations = setOf("mr mrs ms dr st mt sgt capt lt")
)

// tokensOf reads a text once, and marks its sentences and quotations.
func tokensOf(text string) []token {
	tokens := make([]token, 0, strings.Count(text, " ")+1)
	next, closer, quotes, lastSingle := token{opens: true, pauses: true}, "", 0, strings.LastIndexAny(text, "’'")
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if isWordRune(r) {
			next.start, next.end = at, wordEnd(text, at)
			next.text = text[at:next.end]
			for _, ending := range []string{"'s", "’s", "'d", "’d", "'ll", "’ll"} {
				if rest, has := strings.CutSuffix(next.text, ending); has {
					next.text, next.owns = rest, strings.HasSuffix(ending, "s")
				}
			}
			next.word, at = fold(next.text), next.end
			next.root = english.Root(next.word)
			tokens, next = append(tokens, next), token{sentence: next.sentence, quote: next.quote}
			continue
		}
		var last *token
		if len(tokens) > 0 && tokens[len(tokens)-1].end == at {
			last = &tokens[len(tokens)-1]
		}
		after, _ := utf8.DecodeRuneInString(text[at+size:])
		isSingle := strings.ContainsRune("‘’'", r)
		switch {
		case isSingle && last != nil && strings.HasSuffix(last.word, "s") && (closer == "" || after == ' '):
			last.owns = true
		case closer != "" && strings.ContainsRune(closer, r):
			closer, next.quote, next.pauses = "", 0, true
		case closer == "" && closers[r] != "" && last == nil && (!isSingle || isWordRune(after) && at < lastSingle):
			quotes++
			closer, next.quote, next.opens, next.pauses = closers[r], quotes, true, true
		case r == '.' && last != nil && (abbreviations[last.word] || unicode.IsDigit(after)):
		case strings.ContainsRune(".!?…\n", r):
			if next.opens, next.pauses = true, true; len(tokens) > 0 {
				next.sentence = tokens[len(tokens)-1].sentence + 1
			}
		case strings.ContainsRune(":—–*_(“‘\"", r):
			next.opens, next.pauses = true, true
		case r == '-':
			next.isJoined = last != nil && isWordRune(after)
		case strings.ContainsRune(",;)", r):
			next.pauses = true
		}
		at += size
	}
	return tokens
}
