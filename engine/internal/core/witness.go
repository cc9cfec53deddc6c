package core

import (
	"slices"
	"time"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// WitnessWait is how long a declared roll waits for its witness.
const WitnessWait = 2 * time.Second

var witnessCommands = []decide.Spec{
	decide.Define[witnessRoll]("roll.witness", decide.Players, "Give the last nonce for a declared roll. A player's page does this by itself.").Settling(),
	decide.Define[timeOut]("roll.timeout", decide.HostOnly, "Carry out a declared roll whose witness gave no answer.").Settling(),
}

// NeedsWitness reports whether what d decided has an open draw that the seat should give a fresh nonce for:
// a GM's, or a player's whose own nonce came before the game last moved. The answer must not depend on
// how the dice fell, or only some outcomes would be rolled again for the witness.
func NeedsWitness(d *decide.Decision, witness projections.Seat) bool {
	if witness.Role != events.Player || witness.Revoked || d.Before.Pending != nil || d.SecretInput && d.Rules >= decide.RulesWithSaw {
		return false
	}
	return slices.ContainsFunc(d.Events, func(e *events.Event) bool {
		roll := e.Roll()
		return roll != nil && roll.Draw != nil && roll.Draw.Chain == events.OpenChain && (d.IsGM() || roll.Draw.Unwitnessed == events.GameMoved)
	})
}

// Declare holds the command for the witness to answer.
func Declare(d *decide.Decision, witness projections.Seat) {
	d.Emit(&events.RollDeclared{Witness: witness.ID, Commitment: d.Seat.Open.Hash, Again: !d.IsGM()})
}

type witnessRoll struct {
	Declaration string  `json:"declaration" max:"100" doc:"The id of the roll.declared event."`
	Nonce       string  `json:"nonce" max:"200"`
	Saw         *uint64 `json:"saw,omitempty" doc:"The last seq that the witness had seen and checked. The declaration's, if absent."`
}

func (c *witnessRoll) Decide(d *decide.Decision) error {
	pending := d.State.Pending
	if pending == nil || pending.ID != c.Declaration {
		return problem.Conflict.New("not_pending", "That roll is not waiting for a witness: it has gone ahead already.")
	}
	if pending.Witness != d.Seat.ID {
		return problem.Forbidden.New("not_the_witness", "That roll names another seat as its witness.")
	}
	d.Emit(&events.RollWitnessed{Declaration: pending.ID})
	d.Witness = &decide.Witness{Nonce: events.Nonce{Seat: d.Seat.ID, Value: c.Nonce}, Saw: c.Saw}
	return carryOut(d, pending)
}

type timeOut struct{}

func (*timeOut) Decide(d *decide.Decision) error {
	pending := d.State.Pending
	if pending == nil {
		return problem.Conflict.New("not_pending", "No roll is waiting for a witness.")
	}
	// A clock that was set back must not hold the table up.
	if waited := d.Now.Sub(pending.At); waited.Abs() < WitnessWait {
		return problem.Conflict.New("roll_pending", "The witness still has time to answer.")
	}
	d.Emit(&events.WitnessMissed{Declaration: pending.ID, Witness: pending.Witness})
	return carryOut(d, pending)
}

// carryOut decides the declared command as its sender. Nothing has changed since it was found to be legal.
func carryOut(d *decide.Decision, pending *projections.Pending) error {
	d.Seat, _ = d.State.FindSeat(pending.Seat)
	return d.Run(pending.Input)
}
