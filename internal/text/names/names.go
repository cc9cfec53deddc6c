// Package names compares and tidies what people type as names.
package names

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Clean returns name in NFC, with single spaces between its words, and without the unseen
// characters that come along when text is pasted. It returns "" if nothing would show.
func Clean(name string) string {
	if IsBlank(name) {
		return ""
	}
	return norm.NFC.String(spaced(name, func(r rune) bool { return isUnseen(r) && !unicode.Is(shaping, r) }))
}

// IsBlank reports whether nothing of text would show.
func IsBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !isSpace(r) && !isUnseen(r) })
}

const brailleBlank = '\u2800'

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == brailleBlank }

func isUnseen(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// shaping holds the unseen characters that choose how their neighbours are drawn: in Mongolian,
// Persian and the scripts of India, and in emoji and flags.
var shaping = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x180b, Hi: 0x180f, Stride: 1}, {Lo: 0x200c, Hi: 0x200d, Stride: 1}, {Lo: 0xfe00, Hi: 0xfe0f, Stride: 1}},
	R32: []unicode.Range32{{Lo: 0xe0020, Hi: 0xe007f, Stride: 1}, {Lo: 0xe0100, Hi: 0xe01ef, Stride: 1}},
}

// spaced returns text without the characters to drop, and with single spaces between its words.
func spaced(text string, drop func(rune) bool) string {
	kept := strings.Map(func(r rune) rune {
		if drop(r) {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.FieldsFunc(kept, isSpace), " ")
}

// Phones curl the apostrophes and quotes that keyboards leave straight, and
// the dotted capital I folds to an i with a dot of its own.
var lookalikes = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "i̇", "i")

// Fold returns the form of text in which letter case, normal form, spacing and unseen characters make no difference.
func Fold(text string) string {
	if !isPlain(text) {
		return lookalikes.Replace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(spaced(text, isUnseen)))))
	}
	return strings.ToLower(text)
}

// isPlain reports whether text is ASCII with nothing but single spaces between words.
func isPlain(text string) bool {
	afterSpace := true
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf || text[i] == ' ' && afterSpace {
			return false
		}
		afterSpace = text[i] == ' '
	}
	return !afterSpace
}

// LooksProper guesses whether name is someone's own ("Chuul", "the Pale Eel") or a description ("the priest").
func LooksProper(name string) bool {
	words := strings.Fields(Clean(name))
	if len(words) > 1 && (Same(words[0], "the") || Same(words[0], "a") || Same(words[0], "an")) {
		words = words[1:]
	}
	first, _ := utf8.DecodeRuneInString(strings.Join(words, " "))
	return !unicode.IsLower(first) && !unicode.IsDigit(first)
}

// A guess is only a courtesy, so it is made for no more than a title's characters, among no more than so many bytes. Both are as folded.
const maxGuessed, maxGuessedAmong = 200, 256 << 10

// Nearest returns the candidate that typed was most likely meant to be, or "" if none is close.
func Nearest(typed string, candidates []string) string {
	if utf8.RuneCountInString(typed) > maxGuessed {
		return ""
	}
	folded := Fold(typed)
	wanted := []rune(folded)
	if len(wanted) > maxGuessed {
		return ""
	}
	best, bestDistance, read := "", len(wanted)/3+2, 0
	for _, candidate := range candidates {
		other := Fold(candidate)
		if read += len(other); read > maxGuessedAmong {
			break
		}
		distance := bestDistance
		if longer := utf8.RuneCountInString(other) - len(wanted); max(longer, -longer) < bestDistance {
			distance = editDistance(wanted, []rune(other))
		}
		if len(wanted) > 2 && strings.Contains(other, folded) {
			distance = min(distance, 1)
		}
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// Suggest returns ` Did you mean "X"?` for the nearest candidate, or "".
func Suggest(typed string, candidates []string) string {
	if nearest := Nearest(typed, candidates); nearest != "" {
		return ` Did you mean "` + nearest + `"?`
	}
	return ""
}

// List joins items as a sentence does: "a, b and c" if the conjunction is "and".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

var narrator = regexp.MustCompile(`(?i)[(\[](?:GM|DM)[)\]]$|^\[(?:GM|DM)\]|^(?:the )?(?:narrator|game ?master|dungeon ?master|storyteller|referee|keeper|gm|dm)$`)

// IsNarrator reports whether a name is one under which a GM describes things, and is nobody in the game.
func IsNarrator(name string) bool { return narrator.MatchString(name) }
