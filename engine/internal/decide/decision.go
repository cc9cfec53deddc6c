// Package decide is the frame in which every ruleset turns a command into events.
package decide

import (
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Chance is everything unpredictable that a decision uses. The server's is
// random; an audit's repeats what the journal holds.
type Chance interface {
	// Event returns the id and salt of the command's nth event, from 0.
	Event(n int) (id, salt string)
	// Commit returns a fresh commitment with the given number.
	Commit(number uint64) events.Commitment
	// Secret returns the secret behind one of this server's commitments.
	Secret(events.Commitment) string
	// Identity returns an origin for a new campaign, and the server's verifier key.
	Identity() (origin, key string)
}

// The versions of the rules from which things changed.
const (
	// RulesWithSaw has a nonce name what its sender saw.
	RulesWithSaw = 2
	// RulesWithCrowdLimit limits how many characters one command may concern.
	RulesWithCrowdLimit = 2
	// RulesWithEnvelope lets any command have the fields of an Envelope.
	RulesWithEnvelope = 2
	// RulesWithLateEntries lets words be added to the past.
	RulesWithLateEntries = 2
	// RulesWithRevealedRewrites opens a secret's rewrite along with the secret.
	RulesWithRevealedRewrites = 3
)

// A Decision is one command being decided. If the command returns an error, all that it emitted is thrown away.
type Decision struct {
	// State follows each emitted event. It must not be written to.
	State   *projections.State
	Past    projections.Past
	Library *Library
	Ruleset *Ruleset
	// Seat is who acts. It is the zero Seat for the host's own commands.
	Seat   projections.Seat
	Now    time.Time
	Chance Chance
	// Rules is the version of the rules to decide by. Only a stored command is decided by an older one.
	Rules int
	// Before is the state that the command found.
	Before *projections.State
	// Witness is a player's answer to a declared roll. Its nonce goes in last.
	Witness *Witness
	// SecretInput is set if the input must not be held in an open declaration.
	SecretInput bool
	// LacksSecrets is set if the state may have been folded without its secret events.
	LacksSecrets bool
	// Unaffected is then set by the ruleset, as soon as the decision would use a secret. It holds the payloads
	// that no secret could have changed, in order. A roll among them has only its first dice and steps.
	Unaffected *[]any
	// AsPlayed is set if gaps are to be let pass, and slips recorded.
	AsPlayed bool
	// Events are those emitted so far.
	Events []*events.Event

	nextID, nextSalt string
	// knownNames is set if a new name must not make a character.
	knownNames bool
	bent       []events.RuleBent
}

// NextID returns the id that the next event will have, which is also the id of anything that it makes.
func (d *Decision) NextID() string {
	if d.nextID == "" {
		d.nextID, d.nextSalt = d.Chance.Event(len(d.Events))
	}
	return d.nextID
}

// Emit adds an open event, given a pointer to its payload, which must not change afterwards.
func (d *Decision) Emit(payload any) *events.Event { return d.EmitTo(nil, payload) }

// EmitTo adds an event that only the audience sees. A wholly secret command
// must emit just one. The command's input is stored on its last event, so that
// one must be the most secret.
func (d *Decision) EmitTo(audience events.Audience, payload any) *events.Event {
	id := d.NextID()
	e := &events.Event{
		Seq: d.State.Seq + 1, Type: events.TypeOf(payload), ID: id, At: d.Now,
		Seat: d.Seat.ID, Audience: audience, Salt: d.nextSalt, Data: payload,
	}
	d.Events, d.State, d.nextID = append(d.Events, e), d.State.Apply(e), ""
	return e
}

// Audience returns the GMs and the acting seat if secret is set, and otherwise everyone.
func (d *Decision) Audience(secret bool) events.Audience {
	if !secret {
		return nil
	}
	return events.Secret(d.Seat.ID)
}

// IsGM reports whether a GM is acting.
func (d *Decision) IsGM() bool { return d.Seat.Role == events.GM }

// Holds reports whether the acting seat may act for the character.
func (d *Decision) Holds(c *projections.Character) bool { return d.IsGM() || c.Seat == d.Seat.ID }
