package engine

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/core"
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/projections"
)

// A Move is a command that a seat may send now, as a form for a page to show.
type Move = decide.Move

// A Topic narrows the moves to those that concern one thing. The zero Topic is the game as it stands.
type Topic struct {
	// Entry is the seq of an event, and Subject the id of a character, place or pole.
	Entry   uint64
	Subject string
}

// Moves returns what the seat may do now, with the groups that every game has last.
func Moves(past projections.Past, state *projections.State, seat string, topic Topic) ([]Move, error) {
	// A declared roll holds the table for a moment only, and the moves outlast it.
	settled := *state
	settled.Pending = nil
	d, err := newDecision(past, &settled, seat)
	if err != nil {
		return nil, err
	}
	d.Now, d.Chance = state.At, decide.Rehearsal
	var moves []Move
	switch {
	case topic.Entry != 0:
		moves, err = core.EntryMoves(d, topic.Entry)
		core.MarkSeen(d, topic.Entry, moves)
	case topic.Subject != "":
		if d.Ruleset.MovesAbout != nil {
			moves = d.Ruleset.MovesAbout(d, topic.Subject)
		}
		moves = append(moves, core.MovesAbout(d, topic.Subject)...)
	default:
		if d.Ruleset.Moves != nil {
			moves = d.Ruleset.Moves(d)
		}
		moves = d.InScene(append(moves, core.Moves(d)...))
		core.MarkPreparable(d, moves)
	}
	last := []string{decide.GroupScene, decide.GroupCast, decide.GroupTable}
	slices.SortStableFunc(moves, func(a, b Move) int { return slices.Index(last, a.Group) - slices.Index(last, b.Group) })
	return d.Permitted(moves), err
}
