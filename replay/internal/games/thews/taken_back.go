package thews

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A hindsight tells a correction of a sheet that takes something back from one that records a cure.
type hindsight struct {
	// throws are by conflict, and disputed holds the conflict of each dispute.
	throws   map[string][]*story.Entry
	disputed map[string]string
	// played has the outcome from which each conflict's play went on.
	played map[string]*events.Outcome
	// scenes has the first seq of each.
	scenes []uint64
}

// outNote counts how many of each character are out of the scene.
const outNote kept.Table[map[string]int] = "thews.out"

// takenBack returns the injuries, bonuses and takings-out that the GM undid because the roll behind them was wrong.
func takenBack(seen story.Record, doubts map[string]uint64) (gone []uint64) {
	h := hindsightOf(seen)
	// gained holds the events behind each injury and bonus by its id, and out those that put a character out of the scene.
	gained, out := map[string][]*story.Entry{}, map[string][]*story.Entry{}
	// Those of earlier records are nil: had any been in doubt, it would be in this one.
	for character, count := range outNote.Get(seen.Notes, "") {
		out[character] = make([]*story.Entry, count)
	}
	doubt := func(id string, e *story.Entry) {
		if noted := h.lastNoted(e); noted != 0 {
			doubts[id] = max(doubts[id], noted)
		}
	}
	gain := func(id string, e *story.Entry) {
		gained[id] = append(gained[id], e)
		doubt(id, e)
		doubts[byDispute+id] = doubts[id]
	}
	for _, e := range seen.Entries {
		switch data := e.Data.(type) {
		case *events.InjuryTaken:
			gain(e.ID, e)
		case *events.BonusGained:
			gain(data.Bonus, e)
		case *events.SceneFramed:
			clear(out)
		case *events.TakenOut:
			if !data.Killed {
				out[data.Character] = append(out[data.Character], e)
				doubt(data.Character, e)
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
	counts := map[string]int{}
	for character, down := range out {
		counts[character] = len(down)
	}
	outNote.Set(seen.Notes, "", counts)
	return gone
}

// byDispute begins the name of a doubt that only a remedy to a dispute can raise.
const byDispute = "disputed "

func doubtsRaised(fix *events.SheetCorrected) (doubts []string) {
	for _, id := range fix.Removed {
		if doubts = append(doubts, id); fix.Dispute != "" {
			doubts = append(doubts, byDispute+id)
		}
	}
	if fix.Down != nil {
		doubts = append(doubts, fix.Character)
	}
	return doubts
}

// lastNoted returns the seq of the last note on the dice behind a consequence, or 0.
func (h hindsight) lastNoted(e *story.Entry) (seq uint64) {
	for _, throw := range h.throws[e.Cause().Conflict] {
		for _, note := range throw.Notes {
			seq = max(seq, note.Seq)
		}
	}
	return seq
}

func hindsightOf(seen story.Record) hindsight {
	h := hindsight{throws: map[string][]*story.Entry{}, disputed: map[string]string{}, played: map[string]*events.Outcome{}}
	for _, e := range seen.Entries {
		if _, framed := e.Data.(*events.SceneFramed); framed {
			h.scenes = append(h.scenes, e.Seq)
		} else if right, recounts := e.Data.(*events.ConflictRecounted); recounts {
			h.played[right.Conflict] = right.Outcome
		} else if throw := e.Throw(); throw != nil {
			h.throws[throw.Conflict], h.played[throw.Conflict] = append(h.throws[throw.Conflict], e), e.Original.Throw().Outcome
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
		if e == nil {
			return true
		}
		conflict := e.Cause().Conflict
		throws := h.throws[conflict]
		return len(throws) == 0 || h.disputed[dispute] != conflict && !isOverturned(h.played[conflict], throws[len(throws)-1].Throw().Outcome) && !h.isMendedBeside(throws, fix.Seq)
	})
}

// isOverturned reports whether a correction changed who won, or left the winner less to spend.
func isOverturned(played, right *events.Outcome) bool {
	return played != nil && (right.Winner != played.Winner || right.Degrees+right.Free < played.Degrees+played.Free)
}

// isMendedBeside reports whether any of the throws was corrected too late to be decided again, or ruled on, in the scene that holds seq.
func (h hindsight) isMendedBeside(throws []*story.Entry, seq uint64) bool {
	scene, _ := slices.BinarySearch(h.scenes, seq)
	for _, throw := range throws {
		for _, note := range throw.Notes {
			switch note.Data.(type) {
			case *events.RollCorrected, *events.DisputeRuled:
				if then, _ := slices.BinarySearch(h.scenes, note.Seq); then == scene && !isRecounted(note) {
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
