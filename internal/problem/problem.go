// Package problem is Skald's one error type for things a person can act on.
package problem

import (
	"errors"
	"fmt"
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
}

func (e *Error) Error() string { return e.Detail }

// New returns a problem of this kind.
func (k Kind) New(code, format string, args ...any) error {
	return &Error{Kind: k, Code: code, Detail: fmt.Sprintf(format, args...)}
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
	if found := From(err); found != nil {
		return &Error{Kind: found.Kind, Code: found.Code, Detail: place + ": " + found.Detail}
	}
	return fmt.Errorf("%s: %w", place, err)
}
