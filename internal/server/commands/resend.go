package commands

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"reflect"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// digest keeps seats' keys apart, and of one length.
func digest(seat, idempotencyKey string) string {
	if idempotencyKey == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(seat + "\n" + idempotencyKey))
	return base64.RawURLEncoding.EncodeToString(sum[:18])
}

// sentBefore returns the events of the command that has the request's key, or nil.
func sentBefore(store *projections.Store, id string, past projections.Past, request engine.Request) ([]*events.Event, error) {
	if request.Key == "" {
		return nil, nil
	}
	seq, err := store.Keyed(id, request.Key)
	if err != nil || seq == 0 {
		return nil, err
	}
	command, err := commandAt(past, seq)
	if err != nil {
		return nil, err
	}
	if !sameJSON(command[len(command)-1].Command.Input, request.Input) {
		return nil, keyReused(seq)
	}
	return command, nil
}

// commandAt returns the events of the command that holds seq.
func commandAt(past projections.Past, seq uint64) (command []*events.Event, err error) {
	held, err := past.Event(seq)
	if err != nil {
		return nil, err
	}
	for e, err := range projections.Range(past, held.First, held.Last) {
		if err != nil {
			return nil, err
		}
		command = append(command, e)
	}
	return command, nil
}

func sameJSON(a, b []byte) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}
