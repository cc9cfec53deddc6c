package chatlog

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Lengths, in characters, beyond which short fields end in an ellipsis.
const (
	maxName    = 80
	maxLabel   = 160
	maxFormula = 500
)

// RollMark stands in a text for a roll until PlaceRolls replaces it.
const RollMark = "\uFFFC"

var terminalColour = regexp.MustCompile(`\x1b\[[\d;]*m`)

// Clean trims a text, and removes control characters but for line breaks.
func Clean(text string) string {
	if strings.Contains(text, "\x1b[") {
		text = terminalColour.ReplaceAllString(text, "")
	}
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case r == '\t' || r == '\u00A0':
			return ' '
		case unicode.IsControl(r) || r == '\uFEFF' || r == '\uFFFC':
			return -1
		}
		return r
	}, text)
	return norm.NFC.String(strings.TrimSpace(text))
}

// OneLine cleans a text and joins its words with single spaces.
func OneLine(text string) string {
	return strings.Join(strings.Fields(Clean(text)), " ")
}

// Name makes a text fit to be a speaker's name.
func Name(text string) string { return Shorten(OneLine(text), maxName) }

// Label makes a text fit to be a title, or to say what a roll was for.
func Label(text string) string { return Shorten(OneLine(text), maxLabel) }

// Shorten cuts a text to at most limit characters, the last an ellipsis.
func Shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return strings.TrimSpace(string([]rune(text)[:limit-1])) + "…"
}

// Purpose joins the parts of what a roll was for, as in "Spear: Damage".
func Purpose(title, part string) string {
	title, part = OneLine(title), strings.Trim(OneLine(part), ": ")
	switch {
	case part == "" || strings.Contains(strings.ToLower(title), strings.ToLower(part)):
		return title
	case title == "" || strings.Contains(strings.ToLower(part), strings.ToLower(title)):
		return part
	}
	return title + ": " + part
}

// PlaceRolls finishes a text that holds one RollMark for each of rolls. A
// mark inside a sentence becomes the roll's total, and one that follows the
// last sentence goes. A roll with no purpose takes it from the words around it.
func PlaceRolls(text string, rolls []Roll) string {
	pieces := strings.Split(text, RollMark)
	if len(rolls) == 0 || len(pieces) != len(rolls)+1 {
		return strings.Join(pieces, "")
	}
	last := len(pieces) - 1
	for last > 0 && strings.TrimSpace(pieces[last]) == "" {
		last--
	}
	ending, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(pieces[last]))
	afterSentence := ending == utf8.RuneError || strings.ContainsRune(".!?…", ending)

	var placed strings.Builder
	for i := range rolls {
		if rolls[i].For == "" {
			rolls[i].For = wordsAround(pieces[i], pieces[i+1], len(rolls) == 1)
		}
		placed.WriteString(pieces[i])
		if i < last || !afterSentence {
			placed.WriteString(ShowTotal(rolls[i].Total))
		}
	}
	return placed.String() + pieces[len(rolls)]
}

func wordsAround(before, after string, onlyRoll bool) string {
	const joints = " ,;:.=-+()"
	before = strings.Trim(before[strings.LastIndexByte(before, '\n')+1:], joints)
	after, _, _ = strings.Cut(after, "\n")
	after = strings.Trim(after, joints)
	switch {
	case before == "":
		return after
	case after != "" && onlyRoll:
		return before + " … " + after
	}
	return before
}

// Fingerprints makes ids for the messages of a file that has none.
type Fingerprints map[[12]byte]int

// Next returns an id made from a message's content. Repeats of the same
// content are numbered, so a longer export of the same game gives the same ids.
func (seen Fingerprints) Next(content ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(content, "\x00")))
	key := [12]byte(sum[:12])
	seen[key]++
	return hex.EncodeToString(key[:]) + "." + strconv.Itoa(seen[key])
}
