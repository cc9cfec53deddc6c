package verify

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/projections"
)

// A secretLedger holds, for each commitment's hash, the seq of the event that first spoke of it.
type secretLedger map[[sha256.Size / 2]byte]uint64

// note records a commitment, and refuses one that was made before: its secret is known, or will serve twice.
func (l secretLedger) note(e *events.Event, hash string) error {
	sum := sha256.Sum256([]byte(hash))
	key := [sha256.Size / 2]byte(sum[:])
	if earlier, seen := l[key]; seen {
		return fault(e.Seq, reusedSecret, "it reuses the secret that event %d committed to, and a secret may serve only once", earlier)
	}
	l[key] = e.Seq
	return nil
}

// checkDraws checks a command's dice and commitments. It returns the state before the
// command, with any secret chain moved on as far as sealed rolls must have taken it.
func (r *referee) checkDraws(stored []*events.Event) (*projections.State, error) {
	state, drawn := r.past.state, false
	for _, e := range stored {
		var err error
		if made, isCommitment := e.Data.(*events.CommitmentMade); isCommitment {
			state, err = r.checkReplacement(state, e, made)
		}
		if roll := e.Roll(); roll != nil {
			if roll.Draw != nil && drawn {
				return nil, fault(e.Seq, badCommitment, "it is the second draw of one command")
			}
			drawn = drawn || roll.Draw != nil
			state, err = r.checkRoll(state, e)
		}
		if made, commits := draw.Made(e); commits && err == nil {
			err = r.secrets.note(e, made.Hash)
		}
		if err != nil {
			return nil, err
		}
	}
	return state, nil
}

func (r *referee) checkRoll(state *projections.State, e *events.Event) (*projections.State, error) {
	roll := e.Roll()
	if roll.Grade == events.GradeEntered {
		r.report.skip(gapEntered, e.Seq)
	}
	if used := roll.Draw; used != nil {
		hash := draw.Hash(used.Secret)
		if r.sealedRollsUsed(state, used.Seat, used.Chain, used.Number) {
			r.report.skip(gapPromise, e.Seq)
			state = withSecretCommitment(state, used.Seat, events.Commitment{Number: used.Number, Hash: hash})
			if err := r.secrets.note(e, hash); err != nil {
				return nil, err
			}
		}
		seat, _ := state.FindSeat(used.Seat)
		if err := checkOpens(e, seat.Commitment(used.Chain)); err != nil {
			return nil, cmp.Or(r.secrets.note(e, hash), err)
		}
		r.report.Draws++
	}
	if err := checkDice(state, e); err != nil || roll.Draw == nil {
		return state, err
	}
	if used := roll.Draw; used.Witness != "" && used.Saw != 0 && used.Saw+1 < e.First && secretsMatter(state) {
		r.unseen = append(r.unseen, unseenGap{saw: used.Saw, first: e.First, roll: e.Seq})
	}
	return state, checkUnmoved(r.report, state, e)
}

// checkReplacement checks that a commitment made without a roll is the next in its chain, and that a retired secret is the right one.
func (r *referee) checkReplacement(state *projections.State, e *events.Event, made *events.CommitmentMade) (*projections.State, error) {
	if made.Number > 0 && r.sealedRollsUsed(state, made.Seat, made.Chain, made.Number-1) {
		state = withSecretCommitment(state, made.Seat, events.Commitment{Number: made.Number - 1, Hash: draw.Hash(made.Retired)})
	}
	seat, _ := state.FindSeat(made.Seat)
	switch replaced := seat.Commitment(made.Chain); {
	case made.Number != replaced.Number+1:
		return nil, fault(e.Seq, badCommitment, "this is commitment %d of its chain, where %d was due", made.Number, replaced.Number+1)
	case made.Retired != "" && draw.Hash(made.Retired) != replaced.Hash:
		return nil, fault(e.Seq, badCommitment, "the retired secret is not the one that the host committed to")
	}
	return state, nil
}

// sealedRollsUsed reports whether a chain is further on than the state knows, by no more than sealed events can account for.
func (r *referee) sealedRollsUsed(state *projections.State, seatID string, chain events.Chain, number uint64) bool {
	seat, found := state.FindSeat(seatID)
	return found && chain == events.SecretChain && number > seat.Secret.Number && number-seat.Secret.Number <= uint64(len(r.hidden))
}

func withSecretCommitment(state *projections.State, seatID string, commitment events.Commitment) *projections.State {
	moved := *state
	moved.Seats = slices.Clone(state.Seats)
	for i := range moved.Seats {
		if moved.Seats[i].ID == seatID {
			moved.Seats[i].Secret = commitment
		}
	}
	return &moved
}
