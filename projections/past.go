package projections

import (
	"fmt"
	"iter"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
)

// A Past is what deciding and rewinding need of a campaign's history, with nothing hidden.
type Past interface {
	Event(seq uint64) (*events.Event, error)
	// Mark returns what has been said of an event so far.
	Mark(seq uint64) events.Mark
	// Snapshot returns a kept state at or before seq, or else the empty state.
	// A state must be kept after every event for which Rewinds is true.
	Snapshot(seq uint64) (*State, error)
	// Find returns the seq of the roll, dispute or thread with this id, or 0.
	Find(id string) (uint64, error)
}

// A Journal is a whole campaign, for a View to read.
type Journal interface {
	Past
	Head() Head
	// Scan yields the events that match, with nothing hidden. It stops after an error.
	Scan(Query) iter.Seq2[*events.Event, error]
	// Hashes reads the campaign's Merkle tree, in which the event with seq n is record n-1.
	Hashes() tlog.HashReader
}

// A Head is a campaign as it stands after a whole command.
type Head struct {
	State *State
	Tree  merkle.Tree
}

// Checkpoint returns what the server signs for the head.
func (h Head) Checkpoint() merkle.Checkpoint {
	return merkle.Checkpoint{Origin: h.State.Origin, Size: h.Tree.Size, Root: h.Tree.Root()}
}

// Rewinds reports whether e is a retraction that takes the game back.
func Rewinds(e *events.Event) bool {
	retracted, ok := e.Data.(*events.Retracted)
	return ok && retracted.Rewind && len(retracted.Struck) > 0 &&
		retracted.Struck[0].First > 0 && retracted.Struck[0].First < e.Seq
}

// Findable reports whether Past.Find knows e by its id.
func Findable(e *events.Event) bool {
	switch e.Data.(type) {
	case *events.DisputeOpened, *events.ThreadOpened:
		return true
	}
	return e.Roll() != nil
}

// Next returns the state after e, given the state and the past before it. It fails only if the past cannot be read.
func Next(past Past, before *State, e *events.Event) (*State, error) {
	next := before.Apply(e)
	if !Rewinds(e) {
		return next, nil
	}
	// Every change since the first struck command is struck too, so the game
	// is the one before that command, with the wording given since.
	from := e.Data.(*events.Retracted).Struck[0].First
	then, err := At(past, from-1)
	if err != nil {
		return nil, err
	}
	next.Game = then.Game
	for _, seq := range before.wordedSince(from) {
		later, err := past.Event(seq)
		if err != nil {
			return nil, err
		}
		if later.Class() == events.Wording {
			next.fold(later)
		}
	}
	if before.Revised >= from || len(next.Merges) != len(before.Merges) {
		next.Revised = e.Seq
	}
	next.Unmade = with(next.Unmade, next.missingFrom(&before.Game)...)
	return next, nil
}

// At returns the state right after the event with this seq.
func At(past Past, seq uint64) (*State, error) {
	state, err := past.Snapshot(seq)
	if err != nil {
		return nil, err
	}
	for e, err := range Range(past, state.Seq+1, seq) {
		if err != nil {
			return nil, err
		}
		if state, err = Next(past, state, e); err != nil {
			return nil, err
		}
	}
	return state, nil
}

// Range yields the events from one seq to another, both included. It stops after an error.
func Range(past Past, from, to uint64) iter.Seq2[*events.Event, error] {
	return func(yield func(*events.Event, error) bool) {
		for seq := from; seq <= to; seq++ {
			e, err := past.Event(seq)
			if !yield(e, err) || err != nil {
				return
			}
		}
	}
}

// Remark calls set with the new Mark of each earlier event that e speaks of.
func Remark(e *events.Event, get func(seq uint64) events.Mark, set func(seq uint64, mark events.Mark)) {
	update := func(seq uint64, change func(*events.Mark)) {
		if seq < e.Seq {
			mark := get(seq)
			change(&mark)
			set(seq, mark)
		}
	}
	switch data := e.Data.(type) {
	case *events.Retracted:
		for _, span := range data.Struck {
			for seq := span.First; seq <= min(span.Last, e.Seq); seq++ {
				update(seq, func(mark *events.Mark) { mark.Retracted = e.Seq })
			}
		}
	case *events.Revealed:
		for _, seq := range data.Seqs {
			update(seq, func(mark *events.Mark) { mark.Revealed = e.Seq })
		}
	case *events.Redacted:
		for _, seq := range data.Seqs {
			update(seq, func(mark *events.Mark) { mark.Redacted = e.Seq })
		}
	case events.Note:
		update(data.Concerns(), func(mark *events.Mark) { mark.Notes = with(mark.Notes, e.Seq) })
	}
}

func errNoEvent(seq uint64) error { return fmt.Errorf("the campaign has no event %d", seq) }

func errOutOfOrder(e *events.Event, last uint64) error {
	return fmt.Errorf("event %d cannot follow event %d", e.Seq, last)
}
