package decide

import (
	"math/rand/v2"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/internal/problem"
)

// A Roller draws a command's dice. A command has at most one that draws.
//
// Check everything before the first Draw. After it the command must not be
// refused, or refusals would let a player peek at the dice.
type Roller struct {
	decision *Decision
	draw     events.Draw
	stream   *draw.Stream
}

// Roller returns the acting seat's roller, on its secret chain if the roll's event will be secret.
func (d *Decision) Roller(secret bool, entropy Entropy) (*Roller, error) {
	chain := events.OpenChain
	if secret {
		chain = events.SecretChain
	}
	commitment := d.Seat.Commitment(chain)
	if entropy.Commitment != "" && entropy.Commitment != commitment.Hash {
		return nil, problem.Conflict.New("stale_commitment", "[[Your seat's commitment has moved on since this roll was prepared. Catch up, and check what used it.|Another roll was made in your seat after this one was prepared. Look for it in the journal, and then roll again.]]")
	}
	r := &Roller{decision: d, draw: events.Draw{Seat: d.Seat.ID, Chain: chain, Number: commitment.Number, Nonces: []events.Nonce{}}}
	return r, d.takeNonces(&r.draw, entropy)
}

// SharedRoller is Roller for a draw that other seats' choices may go into. Earlier holds the nonces that came with them.
func (d *Decision) SharedRoller(secret bool, entropy Entropy, earlier ...events.Nonce) (*Roller, error) {
	r, err := d.Roller(secret, entropy)
	if err != nil {
		return nil, err
	}
	r.draw.Nonces = slices.Insert(r.draw.Nonces, 0, earlier...)
	if d.Rules >= RulesWithSaw && d.Witness == nil && r.draw.Witness != "" && entropy.Saw == nil && d.Before.OthersChose(d.Seat.ID) {
		r.draw.Witness, r.draw.Unwitnessed = "", events.OthersChose
	}
	return r, nil
}

// Draw returns the next die.
func (r *Roller) Draw(sides int) events.Die {
	if script, isScripted := r.decision.Chance.(*script); isScripted {
		return script.next(sides)
	}
	if r.stream == nil {
		d := r.decision
		r.draw.Secret = d.Chance.Secret(d.Seat.Commitment(r.draw.Chain))
		r.draw.Next = d.Chance.Commit(r.draw.Number + 1)
		r.stream = draw.NewStream(d.State.Origin, &r.draw)
	}
	grade := events.GradeHost
	if r.draw.Witness != "" {
		grade = events.GradeWitnessed
	}
	return events.Die{Sides: sides, Face: r.stream.Face(sides), Grade: grade}
}

// Scripted returns a Chance whose dice show these faces and then stand-ins, and use no secret.
func Scripted(ids Chance, faces []int) Chance {
	// The stand-ins vary, for rules that roll until a tie is broken.
	return &script{Chance: ids, faces: faces, standIns: rand.New(rand.NewPCG(0, uint64(len(faces))))}
}

type script struct {
	Chance
	faces    []int
	standIns *rand.Rand
}

func (s *script) next(sides int) events.Die {
	die := events.Die{Sides: sides, Grade: events.GradeHost}
	if len(s.faces) > 0 {
		die.Face, s.faces = s.faces[0], s.faces[1:]
	} else {
		die.Face = 1 + s.standIns.IntN(sides)
	}
	return die
}

// Roll returns the record of the dice, which must hold every one that was drawn, in order, among any typed ones.
func (r *Roller) Roll(dice []events.Die) events.Roll {
	if len(dice) == 0 {
		return events.Roll{Dice: []events.Die{}, Grade: events.GradeEntered}
	}
	roll := events.Roll{Dice: slices.Clone(dice), Grade: events.Weakest(events.GradeWitnessed, dice)}
	if r.stream != nil {
		roll.Draw = &r.draw
	}
	return roll
}

// AllowTyped refuses typed-in dice and results if the GM has forbidden them.
func (d *Decision) AllowTyped() error {
	if !d.State.Settings.TypedDice {
		forbidden := problem.Refuse("typed_dice_forbidden", "The GM has forbidden typed-in dice in this campaign. Leave them out, and Skald rolls.")
		return problem.Offer(forbidden, "Let Skald roll", map[string]any{"faces": nil, "result": nil, "cards": nil, "foe_dice": nil})
	}
	return nil
}

// Typed returns a physical die, unless it has no such face.
func Typed(sides, face int) (events.Die, error) {
	switch {
	case sides == events.FateSides && (face < -1 || face > 1):
		return events.Die{}, problem.Refuse("bad_face", "A Fate die shows -1, 0 or 1, not %d.", face)
	case sides != events.FateSides && (face < 1 || face > sides):
		return events.Die{}, problem.Refuse("bad_face", "A d%d shows 1 to %d, not %d.", sides, sides, face)
	}
	return events.Die{Sides: sides, Face: face, Grade: events.GradeEntered}, nil
}

// ErrFacesAndResult refuses a roll that is typed in both ways.
var ErrFacesAndResult = problem.Refuse("faces_and_result", "Give the faces or the result, not both.")
