// Package events is Skald's vocabulary, which is also its storage format, and
// the rule for who may see an event.
//
// Events record outcomes. A stored event is never edited: fields may be added
// to a payload, but none may be renamed, removed or given a new meaning.
package events

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"golang.org/x/mod/sumdb/tlog"
)

// Format is the version of the stored form that this Skald writes.
const Format = 1

// TypeSealed is the type of the stand-in for an event that a reader may not see.
const TypeSealed = "sealed"

// An Event is one immutable entry in a campaign's journal. Once encoded or
// decoded it is shared between goroutines and must not be changed.
type Event struct {
	Seq  uint64    `json:"seq"`
	Type string    `json:"type"`
	ID   string    `json:"id"`
	At   time.Time `json:"at"`
	// Seat is the seat that acted. That of a command's first event sent the command.
	Seat string `json:"seat,omitempty"`
	// First and Last are the seqs of the first and last events of this event's command.
	First uint64 `json:"first"`
	Last  uint64 `json:"last"`
	// Audience is empty for an open event.
	Audience Audience `json:"audience,omitempty"`
	// Source names the message in another tool's log that this event came from.
	Source string `json:"source,omitempty"`
	// Salt keeps the leaf hash of a sealed event from giving anything away.
	Salt string `json:"salt"`
	// Data points to one of this package's payload types. It is nil if the event is sealed.
	Data any `json:"data"`
	// Command is set on the last event of a command that was decided by the rules.
	Command *Command `json:"command,omitempty"`

	stored []byte
	leaf   tlog.Hash
}

// A Command is what an audit needs to decide a command again.
type Command struct {
	Input json.RawMessage `json:"input"`
	// Rules is the version of the rules that decided it.
	Rules int `json:"rules"`
	// Key is a digest of the sender's seat and idempotency key.
	Key string `json:"key,omitempty"`
}

// Stored returns the exact bytes that are journalled and hashed.
func (e *Event) Stored() []byte { return e.stored }

// Leaf returns the event's RFC 6962 leaf hash.
func (e *Event) Leaf() tlog.Hash { return e.leaf }

// IsSealed reports whether e only stands in for an event.
func (e *Event) IsSealed() bool { return e.Type == TypeSealed }

// Encode fixes e's stored bytes and leaf hash. It is called once, when every field is final.
func (e *Event) Encode() error {
	stored, err := json.Marshal(e)
	if err != nil {
		return fmt.Errorf("encoding event %d (%s): %w", e.Seq, e.Type, err)
	}
	e.stored, e.leaf = stored, tlog.RecordHash(stored)
	return nil
}

// Sealed returns the stand-in for e, which shows its seq and leaf hash alone.
func (e *Event) Sealed() *Event { return sealed(e.Seq, e.leaf) }

func sealed(seq uint64, leaf tlog.Hash) *Event {
	stored := fmt.Appendf(nil, `{"seq":%d,"type":"sealed","leaf":"%s"}`, seq, leaf)
	return &Event{Seq: seq, Type: TypeSealed, First: seq, Last: seq, stored: stored, leaf: leaf}
}

// Decode reads stored bytes, or a sealed stand-in. The event keeps stored, which must not change afterwards.
func Decode(stored []byte) (*Event, error) {
	name, err := peekType(stored)
	if err != nil {
		return nil, err
	}
	if string(name) == TypeSealed {
		return decodeSealed(stored)
	}
	kind, known := kindsByName[string(name)]
	if !known {
		return nil, fmt.Errorf("unknown event type %.60q: it is damaged, or a newer Skald wrote it", name)
	}
	data := reflect.New(kind.payload).Interface()
	e := &Event{Data: data, stored: stored, leaf: tlog.RecordHash(stored)}
	if err := json.Unmarshal(stored, e); err != nil {
		return nil, fmt.Errorf("malformed %s event: %w", kind.name, err)
	}
	if e.Type != kind.name || e.Data != data || e.First == 0 || e.First > e.Seq || e.Seq > e.Last {
		return nil, fmt.Errorf("malformed %s event: its type, data or place in its command is wrong", kind.name)
	}
	return e, nil
}

// peekType finds the type ahead of decoding, so that one pass reads the payload too.
func peekType(stored []byte) ([]byte, error) {
	rest, isEvent := bytes.CutPrefix(stored, []byte(`{"seq":`))
	rest, hasType := bytes.CutPrefix(bytes.TrimLeft(rest, "0123456789"), []byte(`,"type":"`))
	name, _, closed := bytes.Cut(rest, []byte(`"`))
	if !isEvent || !hasType || !closed {
		return nil, errors.New("not an event: it must begin with its seq and type")
	}
	return name, nil
}

func decodeSealed(stored []byte) (*Event, error) {
	var stub struct {
		Seq  uint64    `json:"seq"`
		Leaf tlog.Hash `json:"leaf"`
	}
	if err := json.Unmarshal(stored, &stub); err != nil {
		return nil, fmt.Errorf("malformed sealed event: %w", err)
	}
	// No hash covers a stand-in's own bytes, so only one spelling is accepted.
	e := sealed(stub.Seq, stub.Leaf)
	if stub.Seq == 0 || !bytes.Equal(e.stored, stored) {
		return nil, errors.New("malformed sealed event: it is not in canonical form")
	}
	return e, nil
}
