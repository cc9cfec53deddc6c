package chatlog

import (
	"fmt"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
)

// The codes of refusals.
const (
	Unknown   = "unknown_format"
	Truncated = "truncated_file"
	Damaged   = "damaged_file"
	Ambiguous = "ambiguous_file"
	TooLarge  = "too_large"
)

// Refuse says why a file cannot be imported, and what to do about it. It makes a sentence of the words.
func Refuse(code, format string, args ...any) error {
	kind, detail := problem.Malformed, fmt.Sprintf(format, args...)
	if code == TooLarge {
		kind = problem.TooLarge
	}
	return kind.New(code, "%s.", prose.Capitalise(detail))
}

// CutShort refuses a truncated file; where finishes "it ends ...".
func CutShort(where string, args ...any) error {
	return Refuse(Truncated, "the file is truncated: it ends %s; save or copy it again", fmt.Sprintf(where, args...))
}

// TooBig refuses what is over MaxBytes; subject ends in a verb, as in "the file is".
func TooBig(subject string) error {
	return Refuse(TooLarge, "%s over the limit of %d MiB; export the game in parts, and add each to the first", subject, MaxBytes>>20)
}

// TooMany refuses a log of more than MaxMessages.
func TooMany() error {
	return Refuse(TooLarge, "the file holds over %d messages or rows; export the game in parts, and add each to the first", MaxMessages)
}

// TooLong refuses a message or row of more than MaxMessageBytes.
func TooLong() error {
	return Refuse(TooLarge, "one message or line of the file is over the limit of %d MiB", MaxMessageBytes>>20)
}
