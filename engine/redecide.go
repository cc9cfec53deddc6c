package engine

import (
	"errors"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/projections"
)

// Redecide decides one stored command again, in the state before it, with the
// time, ids, salts, secrets and commitments that its events hold. If the host
// was honest, the events returned have the same bytes.
func Redecide(past projections.Past, state *projections.State, stored []*events.Event) ([]*events.Event, error) {
	if len(stored) == 0 || stored[len(stored)-1].Command == nil {
		return nil, errors.New("the events hold no command")
	}
	first, command := stored[0], stored[len(stored)-1].Command
	r := Request{Seat: first.Seat, Input: command.Input, Key: command.Key}
	if declared, ok := first.Data.(*events.RollDeclared); ok {
		r.Witness = declared.Witness
	}
	return Decide(past, state, r, first.At, &recorded{stored: stored})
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
