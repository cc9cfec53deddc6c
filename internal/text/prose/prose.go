// Package prose has the small turns of English that every layer's messages need.
package prose

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// Capitalise makes the first letter a capital.
func Capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if capital := unicode.ToTitle(first); capital != first {
		return string(capital) + text[size:]
	}
	return text
}

// Count gives a number with its noun, whose plural adds an s.
func Count[Number int | uint64](count Number, noun string) string {
	return fmt.Sprint(count, " ", noun, When(count != 1, "s"))
}

// When returns the text if the condition holds, and otherwise "".
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
