package projections

import (
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

// A sight is what one viewer may see of single events, as of a state. It is the part of a View that a decision can have too.
type sight struct {
	viewer events.Viewer
	past   Past
	state  *State
}

// mark leaves out what was said after the sight's state, but for a redaction.
func (s sight) mark(seq uint64) events.Mark {
	mark := s.past.Mark(seq)
	if mark.Retracted > s.state.Seq {
		mark.Retracted = 0
	}
	if mark.Revealed > s.state.Seq {
		mark.Revealed = 0
	}
	mark.Notes = without(mark.Notes, func(note uint64) bool { return note > s.state.Seq })
	return mark
}

func (s sight) sees(e *events.Event) bool { return s.viewer.Sees(e, s.mark(e.Seq)) }

func (s sight) filter(e *events.Event) *events.Event {
	if s.sees(e) {
		return e
	}
	return e.Sealed()
}

func (s sight) event(seq uint64) (*events.Event, error) {
	if seq == 0 || seq > s.state.Seq {
		return nil, problem.NotFound.New("no_such_event", "There is no event %d: the journal runs from 1 to %d.", seq, s.state.Seq)
	}
	e, err := s.past.Event(seq)
	if err != nil {
		return nil, err
	}
	return s.filter(e), nil
}
