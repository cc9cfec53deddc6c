package projections

import (
	"sync"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

// A sight is what one viewer may see of single events, as of a state. It is the part of a View that a decision can have too.
type sight struct {
	viewer events.Viewer
	past   Past
	state  *State
	// These may be nil. Retractions holds those that have been read, by seq, since one may strike thousands of events.
	relies      *reliance
	retractions *sync.Map
}

// mark leaves out what was said after the sight's state, but for a redaction.
func (s sight) mark(seq uint64) events.Mark {
	s.relies.onMark(seq)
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

// markThen leaves out a later redaction too.
func (s sight) markThen(seq uint64) events.Mark {
	mark := s.mark(seq)
	if mark.Redacted > s.state.Seq {
		mark.Redacted = 0
	}
	return mark
}

func (s sight) sees(e *events.Event) bool {
	s.relies.onAudience(e.Audience)
	return s.viewer.Sees(e, s.mark(e.Seq))
}

func (s sight) seesAudience(seq uint64, audience events.Audience) bool {
	s.relies.onAudience(audience)
	return s.viewer.SeesAudience(audience, s.mark(seq))
}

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
	s.relies.onBytes(len(e.Stored()))
	return s.filter(e), nil
}
