package verify

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/projections"
)

// sent is what a command's input gives a draw.
type sent struct {
	Nonce, Commitment string
	Saw               *uint64
}

func sentIn(input json.RawMessage) (given sent) {
	_ = json.Unmarshal(input, &given) // What cannot be read gives no nonce, and so matches none.
	return given
}

// from returns the nonce as the seat's, if there is one.
func (s sent) from(seat string) []events.Nonce {
	if nonce := tidied(events.Nonce{Seat: seat, Value: s.Nonce}); nonce.Value != "" {
		return []events.Nonce{nonce}
	}
	return nil
}

// checkSent checks the draw of a command that cannot be decided again in full: whose secret it used, and that it took just the nonces sent.
func checkSent(state *projections.State, stored []*events.Event) error {
	at := slices.IndexFunc(stored, func(e *events.Event) bool { return e.Roll() != nil && e.Roll().Draw != nil })
	if at < 0 {
		return nil
	}
	first, roll, used := stored[0], stored[at], stored[at].Roll().Draw
	if err := checkWitnessSent(first, roll); err != nil {
		return err
	}
	roller, due := first.Seat, []events.Nonce(nil)
	if pending := state.Pending; pending != nil {
		if first.Seat != "" && first.Seat != pending.Witness {
			return fault(roll.Seq, wrongNonce, "its last nonce is not from the witness that was asked")
		}
		roller, due = pending.Seat, sentIn(pending.Input).from(pending.Seat)
		if used.Chain != events.OpenChain {
			return fault(roll.Seq, badCommitment, "a declared roll may not draw on the %.20q chain", used.Chain)
		}
	}
	if command := stored[len(stored)-1].Command; command != nil {
		due = append(due, sentIn(command.Input).from(first.Seat)...)
		if err := checkSaw(roll, command); err != nil {
			return err
		}
	} else if first.Seat != "" && len(used.Nonces) > len(due) {
		due = append(due, events.Nonce{Seat: first.Seat, Value: used.Nonces[len(due)].Value})
	}
	switch {
	case used.Seat != roller:
		return fault(roll.Seq, badCommitment, "it uses the secret of a seat that did not roll")
	case !slices.Equal(used.Nonces, due):
		return fault(roll.Seq, wrongNonce, "the nonces of its draw are not those that were sent")
	}
	return nil
}

// checkSaw checks a draw against what the sender of its command said it had seen.
func checkSaw(roll *events.Event, command *events.Command) error {
	switch used, given := roll.Roll().Draw, sentIn(command.Input); {
	case used.Witness != "" && given.Saw != nil && *given.Saw != used.Saw:
		return fault(roll.Seq, wrongGrade, "its draw says that the witness had seen event %d, and the witness said %d", used.Saw, *given.Saw)
	case strings.TrimSpace(given.Commitment) != "" && strings.TrimSpace(given.Commitment) != draw.Hash(used.Secret):
		return fault(roll.Seq, badCommitment, "its secret is not the one that its nonce was made for")
	}
	return nil
}

// checkUnmoved checks that nothing which bears on a witnessed roll came after what its witness saw. The state is that before its command.
func checkUnmoved(report *Report, state *projections.State, roll *events.Event) error {
	if state.Overgrades(roll) {
		report.warn(warnOvergraded, roll.Seq)
	}
	used, moved := roll.Roll().Draw, state.Moved
	if secretsMatter(state) {
		moved = max(moved, state.LastSecret)
	}
	switch {
	case used.Witness == "" || used.Saw == 0:
	case used.Saw >= roll.First:
		return fault(roll.Seq, wrongGrade, "its witness cannot have seen event %d before the roll", used.Saw)
	case moved > used.Saw:
		return movedSince(roll.Seq, used.Saw, moved)
	}
	return nil
}

func movedSince(roll, saw, moved uint64) error {
	return fault(roll, wrongGrade, "the roll is graded witnessed, but its witness had seen only as far as event %d, and event %d could have steered it", saw, moved)
}

// An unseenGap is the events between what a roll's witness saw and its command. One that is sealed must have been redacted, and not secret.
type unseenGap struct{ saw, first, roll uint64 }

func (g unseenGap) check(secrets []uint64) error {
	if at, _ := slices.BinarySearch(secrets, g.saw+1); at < len(secrets) && secrets[at] < g.first {
		return movedSince(g.roll, g.saw, secrets[at])
	}
	return nil
}

// withSealedMove takes the last sealed event to bear on rolls, if a command says that the game had moved.
// That is the weaker claim, so nothing is lost if it is untrue.
func (r *referee) withSealedMove(state *projections.State, stored []*events.Event) *projections.State {
	saysMoved := func(e *events.Event) bool {
		declared, declares := e.Data.(*events.RollDeclared)
		return declares && declared.Again || e.Roll() != nil && e.Roll().Draw != nil && e.Roll().Draw.Unwitnessed == events.GameMoved
	}
	before, _ := slices.BinarySearch(r.hidden, stored[0].First)
	if before == 0 || !slices.ContainsFunc(stored, saysMoved) {
		return state
	}
	moved := *state
	moved.Moved = max(moved.Moved, r.hidden[before-1])
	return &moved
}

// checkAnswers checks that a declared roll is followed at once by its answer, its timeout or a change of server, and that nothing else is.
func checkAnswers(state *projections.State, e *events.Event) error {
	switch e.Data.(type) {
	case *events.CampaignArrived:
	case *events.RollWitnessed, *events.WitnessMissed:
		if state.Pending == nil {
			return fault(e.Seq, againstRules, "no roll was waiting for a witness")
		}
	default:
		if state.Pending != nil {
			return fault(e.Seq, againstRules, "it comes between a declared roll and its witness's answer")
		}
	}
	return nil
}
