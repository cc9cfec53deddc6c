package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/projections"
)

// Redecide decides one stored command again, in the state before it, under its own version of the rules, and with the
// time, ids, salts, secrets and commitments that its events hold. If the host was honest, the events returned have the same bytes.
func Redecide(past projections.Past, state *projections.State, stored []*events.Event) ([]*events.Event, error) {
	start, r, err := asStored(past, state, stored)
	if err != nil {
		return nil, err
	}
	d, err := run(start, r)
	if err != nil {
		return nil, err
	}
	return encode(d, r)
}

// RedecideInPart is Redecide for a state that may lack its secrets. Its events are not encoded. If they are not whole, the command
// used a secret: they are then those that no secret could have changed, with only Type and Data, and a roll has only the start of each list.
func RedecideInPart(past projections.Past, state *projections.State, stored []*events.Event) (decided []*events.Event, whole bool, err error) {
	start, r, err := asStored(past, state, stored)
	if err != nil {
		return nil, true, err
	}
	start.LacksSecrets = true
	d, err := run(start, r)
	if d.Unaffected == nil {
		return d.Events, true, err
	}
	// A secret may be why a declared command has dice at all.
	if _, isDeclared := stored[0].Data.(*events.RollDeclared); isDeclared {
		return stored[:1], true, nil
	}
	for _, payload := range *d.Unaffected {
		decided = append(decided, &events.Event{Type: events.TypeOf(payload), Data: payload})
	}
	return decided, false, nil
}

// asStored returns the start of a stored command's decision, and its request.
func asStored(past projections.Past, state *projections.State, stored []*events.Event) (*decide.Decision, Request, error) {
	if len(stored) == 0 || stored[len(stored)-1].Command == nil {
		return nil, Request{}, errors.New("the events hold no command")
	}
	first, command := stored[0], stored[len(stored)-1].Command
	r := Request{Seat: first.Seat, Input: command.Input, Key: command.Key}
	if command.Rules < 1 || command.Rules > RulesVersion {
		return nil, r, fmt.Errorf("this Skald has no version %d of the rules", command.Rules)
	}
	if declared, ok := first.Data.(*events.RollDeclared); ok {
		r.Witness = declared.Witness
	}
	start, err := newDecision(past, state, r.Seat)
	if err != nil {
		return nil, r, err
	}
	start.Now, start.Chance, start.Rules = first.At, &recorded{stored: stored}, command.Rules
	return start, r, nil
}

// recorded is the Chance that a stored command had.
type recorded struct {
	stored []*events.Event
	// unread is the index of the first event whose commitment has not been given out.
	unread int
}

func (r *recorded) Event(n int) (id, salt string) {
	if n >= len(r.stored) {
		return "missing", ""
	}
	return r.stored[n].ID, r.stored[n].Salt
}

func (r *recorded) Commit(number uint64) events.Commitment {
	for r.unread < len(r.stored) {
		made, found := draw.Made(r.stored[r.unread])
		if r.unread++; found {
			made.Number = number
			return made.Commitment
		}
	}
	return events.Commitment{Number: number}
}

// Secret gives zeros if no event opens the commitment, as for a roll that was only declared.
func (r *recorded) Secret(commitment events.Commitment) string {
	for _, e := range r.stored {
		var secret string
		if roll := e.Roll(); roll != nil && roll.Draw != nil {
			secret = roll.Draw.Secret
		} else if made, ok := e.Data.(*events.CommitmentMade); ok {
			secret = made.Retired
		}
		if secret != "" && draw.Hash(secret) == commitment.Hash {
			return secret
		}
	}
	return strings.Repeat("0", 64)
}

func (r *recorded) Identity() (origin, key string) {
	switch data := r.stored[0].Data.(type) {
	case *events.CampaignCreated:
		return data.Origin, data.Key
	case *events.CampaignArrived:
		return "", data.Key
	}
	return "", ""
}
