// Package names compares and tidies what people type as names.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Clean returns name in NFC, with single spaces between its words.
func Clean(name string) string {
	return norm.NFC.String(strings.Join(strings.Fields(name), " "))
}

// Phones curl the apostrophes and quotes that keyboards leave straight, and
// the dotted capital I folds to an i with a dot of its own.
var lookalikes = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "i̇", "i")

// Fold returns the form of text in which letter case, normal form and spacing make no difference.
func Fold(text string) string {
	if !isPlain(text) {
		text = strings.Join(strings.Fields(text), " ")
		return lookalikes.Replace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text))))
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

// Same reports whether two names are the same to a person.
func Same(a, b string) bool {
	if isPlain(a) && isPlain(b) {
		return strings.EqualFold(a, b)
	}
	return Fold(a) == Fold(b)
}

// LooksProper guesses whether name is someone's own ("Chuul", "the Pale Eel") or a description ("the priest").
func LooksProper(name string) bool {
	words := strings.Fields(name)
	if len(words) > 1 && (Same(words[0], "the") || Same(words[0], "a") || Same(words[0], "an")) {
		words = words[1:]
	}
	first, _ := utf8.DecodeRuneInString(strings.Join(words, " "))
	return !unicode.IsLower(first) && !unicode.IsDigit(first)
}

// Nearest returns the candidate that typed was most likely meant to be, or "" if none is close.
func Nearest(typed string, candidates []string) string {
	folded := Fold(typed)
	wanted := []rune(folded)
	best, bestDistance := "", len(wanted)/3+2
	for _, candidate := range candidates {
		other := Fold(candidate)
		distance := editDistance(wanted, []rune(other))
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
