package thews

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A hindsight tells a correction of a sheet that takes something back from one that records a cure.
type hindsight struct {
	// throws are by conflict, and disputed holds the conflict of each dispute.
	throws   map[string][]*story.Entry
	disputed map[string]string
	// scenes has the first seq of each.
	scenes []uint64
}

// takenBack returns the injuries, bonuses and takings-out that the GM undid because the roll behind them was wrong.
func takenBack(seen story.Record) (gone []uint64) {
	h := hindsightOf(seen)
	// gained holds the events behind each injury and bonus by its id, and out those that put a character out of the scene.
	gained, out := map[string][]*story.Entry{}, map[string][]*story.Entry{}
	for _, e := range seen.Entries {
		switch data := e.Data.(type) {
		case *events.InjuryTaken:
			gained[e.ID] = []*story.Entry{e}
		case *events.BonusGained:
			gained[data.Bonus] = append(gained[data.Bonus], e)
		case *events.SceneFramed:
			clear(out)
		case *events.TakenOut:
			if !data.Killed {
				out[data.Character] = append(out[data.Character], e)
			}
		case *events.SheetCorrected:
			for _, id := range data.Removed {
				undone := h.undoneBy(e, gained[id])
				if len(undone) == 0 && data.Dispute != "" {
					undone = gained[id]
				}
				gone = append(gone, seqsOf(undone)...)
			}
			if down := out[data.Character]; data.Down != nil && *data.Down < len(down) {
				undone := h.undoneBy(e, down)
				gone = append(gone, seqsOf(undone[max(len(undone)-(len(down)-*data.Down), 0):])...)
				out[data.Character] = down[:*data.Down]
			}
		}
	}
	return gone
}

func hindsightOf(seen story.Record) hindsight {
	h := hindsight{throws: map[string][]*story.Entry{}, disputed: map[string]string{}}
	for _, e := range seen.Entries {
		if _, framed := e.Data.(*events.SceneFramed); framed {
			h.scenes = append(h.scenes, e.Seq)
		} else if throw := e.Throw(); throw != nil {
			h.throws[throw.Conflict] = append(h.throws[throw.Conflict], e)
			for _, note := range e.Notes {
				h.disputed[note.ID] = throw.Conflict
			}
		}
	}
	return h
}

// undoneBy keeps the consequences whose own conflict the correction of a sheet puts right.
func (h hindsight) undoneBy(fix *story.Entry, consequences []*story.Entry) []*story.Entry {
	dispute := fix.Data.(*events.SheetCorrected).Dispute
	return slices.DeleteFunc(slices.Clone(consequences), func(e *story.Entry) bool {
		conflict := e.Cause().Conflict
		throws := h.throws[conflict]
		return len(throws) == 0 || h.disputed[dispute] != conflict && !isOverturned(throws[len(throws)-1]) && !h.isMendedBeside(throws, fix.Seq)
	})
}

// isOverturned reports whether a correction changed who won, or left the winner less to spend.
func isOverturned(throw *story.Entry) bool {
	played, right := throw.Original.Throw().Outcome, throw.Throw().Outcome
	return played != nil && (right.Winner != played.Winner || right.Degrees+right.Free < played.Degrees+played.Free)
}

// isMendedBeside reports whether any of the throws was corrected, or ruled on, in the scene that holds seq.
func (h hindsight) isMendedBeside(throws []*story.Entry, seq uint64) bool {
	scene, _ := slices.BinarySearch(h.scenes, seq)
	for _, throw := range throws {
		for _, note := range throw.Notes {
			switch note.Data.(type) {
			case *events.RollCorrected, *events.DisputeRuled:
				if then, _ := slices.BinarySearch(h.scenes, note.Seq); then == scene {
					return true
				}
			}
		}
	}
	return false
}

func seqsOf(entries []*story.Entry) (seqs []uint64) {
	for _, e := range entries {
		seqs = append(seqs, e.Seq)
	}
	return seqs
}
