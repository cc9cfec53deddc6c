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
	decide.Define[witnessRoll]("roll.witness", decide.Players, "Give the last nonce for a roll that the GM declared. A player's page does this by itself.").Settling(),
	decide.Define[timeOut]("roll.timeout", decide.HostOnly, "Carry out a declared roll whose witness gave no answer.").Settling(),
}

// NeedsWitness reports whether what d decided is a GM's open draw, which the seat could witness.
// A command with a secret input draws on the secret chain, and so is not declared. The answer must
// not depend on how the dice fell, or only some outcomes would be rolled again for the witness.
func NeedsWitness(d *decide.Decision, witness projections.Seat) bool {
	// A command that carries out a declaration begins in another seat than the GM's.
	if !d.IsGM() || witness.Role != events.Player || witness.Revoked || len(d.Events) == 0 || d.Events[0].Seat != d.Seat.ID {
		return false
	}
	return slices.ContainsFunc(d.Events, func(e *events.Event) bool {
		roll := e.Roll()
		return roll != nil && roll.Draw != nil && roll.Draw.Chain == events.OpenChain
	})
}

// Declare holds the GM's command for the witness to answer.
func Declare(d *decide.Decision, witness projections.Seat) {
	d.Emit(&events.RollDeclared{Witness: witness.ID, Commitment: d.Seat.Open.Hash})
}

type witnessRoll struct {
	Declaration string `json:"declaration" max:"100" doc:"The id of the roll.declared event."`
	Nonce       string `json:"nonce" max:"200"`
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
	d.Witness = &events.Nonce{Seat: d.Seat.ID, Value: c.Nonce}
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

// carryOut decides the declared command as its GM. Nothing has changed since it was found to be legal.
func carryOut(d *decide.Decision, pending *projections.Pending) error {
	d.Seat, _ = d.State.FindSeat(pending.Seat)
	return d.Run(pending.Input)
}
