// Package problem is Skald's one error type for things a person can act on.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Kind is the broad cause of a problem. The API maps each to a status.
type Kind int

// The kinds.
const (
	Malformed Kind = iota + 1
	Unauthorized
	Forbidden
	NotFound
	Conflict
	TooLarge
	Refused
	TooMany
	Unavailable
)

// An Error has a stable code for programs and a sentence for people.
type Error struct {
	Kind   Kind
	Code   string
	Detail string
	// Plain is Detail for a person at a form, if that differs: it names no field, command or id.
	Plain string
	// Field is the path of the one field at fault, if there is one. Plain then reads well after that field's label.
	Field    string
	Remedies []Remedy
	// Lines are the problems of a text, line by line, and MoreLines counts those that are not listed.
	Lines     []Line
	MoreLines int
}

// A Line is the problem of one line of a text.
type Line struct {
	Line   int    `json:"line" doc:"Counted from 1."`
	Code   string `json:"code"`
	Detail string `json:"detail"`
}

// A Remedy is a way past a refusal, which a page offers as a button.
type Remedy struct {
	Label   string         `json:"label"`
	Command map[string]any `json:"command" doc:"With a type, a command to send first. Without one, fields to set in the refused command, or with null to take out."`
}

func (e *Error) Error() string { return e.Detail }

// New returns a problem of this kind. In its format, [[words]] are for programmers alone,
// and [[these|those]] has words for a person at a form too.
func (k Kind) New(code, format string, args ...any) error {
	if strings.Contains(format, "[[") {
		return k.twoWays(code, format, args)
	}
	return &Error{Kind: k, Code: code, Detail: fmt.Sprintf(format, args...)}
}

var (
	marked = regexp.MustCompile(`\[\[([^|]*?)(?:\|(.*?))?\]\]`)
	// Arguments are filled in between control characters, which the table's own words cannot hold.
	filled = regexp.MustCompile("(?s)\x01(.*?)\x02(.*?)\x03")
)

func (k Kind) twoWays(code, format string, args []any) error {
	both := fmt.Sprintf(marked.ReplaceAllString(format, "\x01${1}\x02${2}\x03"), args...)
	return &Error{Kind: k, Code: code, Detail: filled.ReplaceAllString(both, "$1"), Plain: filled.ReplaceAllString(both, "$2")}
}

// amended returns a changed copy of the problem in err, or err if it is none.
func amended(err error, change func(*Error)) error {
	found := From(err)
	if found == nil {
		return err
	}
	changed := *found
	change(&changed)
	return &changed
}

// In says which field a problem is about.
func In(field string, err error) error { return amended(err, func(e *Error) { e.Field = field }) }

// Offer adds a Remedy to a problem.
func Offer(err error, label string, command map[string]any) error {
	return amended(err, func(e *Error) { e.Remedies = append(slices.Clip(e.Remedies), Remedy{label, command}) })
}

// Refuse returns the problem of a command that is against the rules.
func Refuse(code, format string, args ...any) error { return Refused.New(code, format, args...) }

// From returns the problem in err's chain, or nil.
func From(err error) *Error {
	found, _ := errors.AsType[*Error](err)
	return found
}

// Is reports whether err is a problem with the given code.
func Is(err error, code string) bool {
	found := From(err)
	return found != nil && found.Code == code
}

// Within says where err happened, such as "Line 12", and keeps its kind and code.
func Within(place string, err error) error {
	if From(err) == nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	return amended(err, func(e *Error) {
		if e.Detail = place + ": " + e.Detail; e.Plain != "" {
			e.Plain = place + ": " + e.Plain
		}
	})
}

// OfCommand is Within for a type of command, which a person at a form is not told.
func OfCommand(commandType string, err error) error {
	return amended(err, func(e *Error) { e.Detail, e.Plain = commandType+": "+e.Detail, cmp.Or(e.Plain, e.Detail) })
}
