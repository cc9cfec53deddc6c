package core

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
)

// undoReach is how many events Undo looks back over.
const undoReach = 100

// undoMoves offers to take back the last move of the game that the seat can, and its own last words if those came later.
// Talk about a mistake does not stand between the GM and the mistake.
func undoMoves(d *decide.Decision) []decide.Move {
	var words []decide.Move
	for seq := d.State.Seq; seq > 1 && d.State.Seq-seq < undoReach && (d.IsGM() || words == nil); seq-- {
		e, err := d.AnyEvent(seq)
		if err != nil || !d.Sees(e) || !d.IsGM() && e.Seat != d.Seat.ID {
			continue
		}
		if isAside(e) {
			if words == nil && e.Seat == d.Seat.ID {
				words = undoMove(d, e)
			}
			continue
		}
		// A speaker who was met in passing goes with the words.
		if _, isMet := e.Data.(*events.CharacterMet); isMet {
			continue
		}
		if moves := append(undoMergeMoves(d, e, "Undo"), undoMove(d, e)...); len(moves) > 0 {
			return append(moves, words...)
		}
		// A player cannot undo a move, and must not be offered older words in its place.
		if !d.IsGM() && e.Class() >= events.Entry {
			break
		}
	}
	return words
}

func isAside(e *events.Event) bool {
	switch e.Data.(type) {
	case *events.Narrated, *events.Said, *events.PrepKept, *events.PrepNoted, *events.PrepCounted, *events.SceneHeaded, *events.SessionSummarised:
		return true
	}
	return isReminder(e)
}

func undoMove(d *decide.Decision, e *events.Event) []decide.Move {
	if e.Class() < events.Entry || !d.Accepts(&retract{Seq: e.Seq}) {
		return nil
	}
	reason := decide.Line.Ask("reason", "Why").From("Undone").Needed()
	move := decide.NewMove(decide.GroupTable, "Undo", "retract", decide.Settled{"seq": e.Seq}, reason)
	if first, err := d.AnyEvent(e.First); err == nil {
		move.Seen = seenWith(d, first)
	}
	return []decide.Move{move}
}
