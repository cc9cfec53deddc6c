package decide

import (
	"cmp"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

// Entropy is embedded in every command that can draw dice.
type Entropy struct {
	Nonce      string  `json:"nonce,omitempty" max:"200" doc:"Fresh random text from the roller's device."`
	Commitment string  `json:"commitment,omitempty" max:"64" doc:"The hash of the seat's commitment, as the roller saw it. The roll is refused if it has moved on."`
	Saw        *uint64 `json:"saw,omitempty" doc:"The last seq that the roller had seen and checked when it first sent this nonce."`
}

// A Witness is the answer to a declared roll.
type Witness struct {
	events.Nonce
	Saw *uint64
}

// Nonce returns the acting seat's nonce, or nil if it gave none.
func (d *Decision) Nonce(entropy Entropy) *events.Nonce {
	if entropy.Nonce == "" {
		return nil
	}
	return &events.Nonce{Seat: d.Seat.ID, Value: entropy.Nonce}
}

// takeNonces adds the command's nonces to a draw, and says whether the last is a witness.
func (d *Decision) takeNonces(draw *events.Draw, entropy Entropy) error {
	var witness string
	if nonce := d.Nonce(entropy); nonce != nil {
		if draw.Nonces = append(draw.Nonces, *nonce); d.Seat.Role == events.Player {
			witness = d.Seat.ID
		}
	}
	saw, knewCommitment := entropy.Saw, entropy.Commitment != ""
	if answer := d.Witness; answer != nil {
		// An answer names its declaration, which is the last event.
		draw.Nonces, witness, saw, knewCommitment = append(draw.Nonces, answer.Nonce), answer.Seat, cmp.Or(answer.Saw, &d.Before.Seq), false
	}
	if draw.Witness = witness; witness == "" || saw == nil || d.Rules < RulesWithSaw {
		return nil
	}
	if draw.Saw = *saw; draw.Saw > d.Before.Seq {
		return problem.Conflict.New("ahead_of_journal", "You have seen [[event|entry]] %d, but the journal ends at %d. The host has lost or rewritten its end.", draw.Saw, d.Before.Seq)
	}
	if d.lastMove(draw.Chain, knewCommitment) > draw.Saw {
		draw.Witness, draw.Unwitnessed = "", events.GameMoved
	}
	return nil
}

// lastMove returns the seq of the last event by which the host could have steered a draw.
// Every secret event counts alike, or the answer would tell a player which kind it was.
func (d *Decision) lastMove(chain events.Chain, knewCommitment bool) uint64 {
	last := d.Before.Moved
	if d.Ruleset.SecretsMatter || chain == events.SecretChain && !knewCommitment {
		last = max(last, d.Before.LastSecret)
	}
	if chain == events.OpenChain && !knewCommitment {
		last = max(last, d.Seat.OpenSince)
	}
	return last
}
