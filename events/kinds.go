package events

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// A Class says what retraction does with an event.
type Class int

const (
	// Lasting events are never undone: seats, commitments, reveals, disputes.
	Lasting Class = iota
	// Wording events name and describe things. They are never struck out, and
	// are applied again after a retraction has rewound the game.
	Wording
	// Entry events, text and free rolls, change no state and are retracted alone.
	Entry
	// Change events change the game. Retracting one takes all later ones with it.
	Change
)

type kind struct {
	name    string
	class   Class
	payload reflect.Type
	texts   []textField
}

var (
	kindsByName    = map[string]*kind{}
	kindsByPayload = map[reflect.Type]*kind{}
)

// register adds payload type T to the vocabulary.
func register[T any](name string, class Class) {
	payload := reflect.TypeFor[T]()
	added := &kind{name: name, class: class, payload: payload, texts: textFields(payload)}
	kindsByName[name] = added
	kindsByPayload[reflect.PointerTo(payload)] = added
}

// TypeOf returns the event type of a pointer to a payload. It panics on anything else.
func TypeOf(payload any) string {
	found, known := kindsByPayload[reflect.TypeOf(payload)]
	if !known {
		panic(fmt.Sprintf("events: %T is not a pointer to a payload", payload))
	}
	return found.name
}

// Types lists every event type, in alphabetical order.
func Types() []string { return slices.Sorted(maps.Keys(kindsByName)) }

// NewPayload returns a pointer to an empty payload of the given type, or nil if there is no such type.
func NewPayload(eventType string) any {
	found, known := kindsByName[eventType]
	if !known {
		return nil
	}
	return reflect.New(found.payload).Interface()
}

// Class returns e's class. A sealed event counts as Lasting.
func (e *Event) Class() Class {
	if found, known := kindsByName[e.Type]; known {
		return found.class
	}
	return Lasting
}
