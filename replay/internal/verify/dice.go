package verify

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// maxSides is the largest die that a draw can give a face for.
const maxSides = 1<<31 - 1

// checkDice checks what holds of a roll under any rules: that its drawn faces
// follow from its draw, and that it claims no better grade than its nonces earn.
func checkDice(state *projections.State, e *events.Event) error {
	roll := e.Roll()
	var stream *draw.Stream
	earned := events.GradeHost
	if roll.Draw != nil {
		if err := checkDraw(state, e); err != nil {
			return err
		}
		if stream = draw.NewStream(state.Origin, roll.Draw); roll.Draw.Witness != "" {
			earned = events.GradeWitnessed
		}
	}
	for i, die := range roll.Dice {
		switch {
		case !slices.Contains(events.Grades(), die.Grade):
			return fault(e.Seq, wrongGrade, "die %d has the unknown grade %.20q", i+1, die.Grade)
		case die.Grade == events.GradeImported: // Other tools have dice of unknown size.
		case !isFaceOf(die):
			return fault(e.Seq, wrongFace, "die %d shows %d, and a %s has no such face", i+1, die.Face, describe.Die(die.Sides))
		case !die.Grade.Drawn():
		case stream == nil || die.Grade != earned:
			return fault(e.Seq, wrongGrade, "die %d is graded %s, which the roll's draw does not bear out", i+1, die.Grade)
		default:
			if face := stream.Face(die.Sides); face != die.Face {
				return fault(e.Seq, wrongFace, "die %d, a %s, shows the face %d, but the secret and nonces give %d", i+1, describe.Die(die.Sides), die.Face, face)
			}
		}
	}
	if !slices.Contains(events.Grades(), roll.Grade) || events.Weakest(roll.Grade, roll.Dice) != roll.Grade || roll.Grade.Drawn() && stream == nil {
		return fault(e.Seq, wrongGrade, "the roll is graded %.20q, which its dice do not bear out", roll.Grade)
	}
	return nil
}

func isFaceOf(die events.Die) bool {
	if die.Sides == events.FateSides {
		return die.Face >= -1 && die.Face <= 1
	}
	return die.Face >= 1 && die.Face <= die.Sides && die.Sides <= maxSides
}

func checkDraw(state *projections.State, e *events.Event) error {
	used := e.Roll().Draw
	switch {
	case draw.Hash(used.Secret) == "":
		return fault(e.Seq, badCommitment, "the secret is not 32 bytes in lower-case hex")
	case used.Next.Number != used.Number+1:
		return fault(e.Seq, badCommitment, "draw %d is followed by commitment %d", used.Number, used.Next.Number)
	case used.Chain != events.OpenChain && (used.Chain != events.SecretChain || len(e.Audience) == 0):
		return fault(e.Seq, badCommitment, "the roll may not draw on the %.20q chain", used.Chain)
	case used.Witness == "":
		return nil
	case len(used.Nonces) == 0 || used.Nonces[len(used.Nonces)-1].Seat != used.Witness:
		return fault(e.Seq, wrongGrade, "the roll is graded witnessed, but its witness did not give the last nonce")
	}
	if witness, _ := state.FindSeat(used.Witness); witness.Role != events.Player {
		return fault(e.Seq, wrongGrade, "the roll is graded witnessed, but its last nonce came from %s, which is not a player's seat",
			describe.Seat(state, used.Witness))
	}
	return nil
}

// checkWitnessSent checks that a roll's witness sent the command that drew, whose first event is given.
func checkWitnessSent(first, e *events.Event) error {
	if used := e.Roll().Draw; used != nil && used.Witness != "" && first.Seq == e.First && first.Seat != used.Witness {
		return fault(e.Seq, wrongGrade, "the roll is graded witnessed, but its witness did not send the command that drew")
	}
	return nil
}

// checkOpens checks that a draw's secret is the one that was committed to.
func checkOpens(e *events.Event, promised events.Commitment) error {
	used := e.Roll().Draw
	switch {
	case used.Number != promised.Number:
		return fault(e.Seq, badCommitment, "this is draw %d of its seat, where draw %d was due: a roll is missing or out of order", used.Number, promised.Number)
	case draw.Hash(used.Secret) != promised.Hash:
		return fault(e.Seq, badCommitment, "the secret is not the one that the host committed to")
	}
	return nil
}
