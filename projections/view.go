package projections

import (
	"context"
	"iter"
	"sync"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/heavy"
)

// A View is a campaign as one viewer may see it, as of the moment the view was
// made. Feed, sheets, search, statistics, story, proofs and archives all read through one.
type View struct {
	Viewer events.Viewer
	// Head has the latest names. Its state may hold secrets: serve it only through Sheets and Stage.
	Head
	journal Journal
	ctx     context.Context
	// keeper is the campaign in its Store, or nil.
	keeper *stored
	// relies is set while a result is derived to be kept.
	relies      *reliance
	retractions *sync.Map
}

// NewView returns the viewer's view of a journal's present head. A journal that stands for another may give it by a method Unwrap.
func NewView(journal Journal, viewer events.Viewer) *View {
	held := journal
	if wrapper, wraps := journal.(interface{ Unwrap() Journal }); wraps {
		held = wrapper.Unwrap()
	}
	keeper, _ := held.(*stored)
	return &View{Viewer: viewer, Head: held.Head(), journal: journal, ctx: context.Background(), keeper: keeper, retractions: &sync.Map{}}
}

func (v *View) sight() sight {
	return sight{viewer: v.Viewer, past: v.journal, state: v.State, relies: v.relies, retractions: v.retractions}
}

// As returns a view of the same moment for a viewer who sees no more than this one, such as the zero Viewer.
func (v *View) As(viewer events.Viewer) *View {
	other := *v
	other.Viewer, other.retractions = viewer, &sync.Map{}
	return &other
}

// WithContext returns a view whose scans end with ctx's error once it is done.
func (v *View) WithContext(ctx context.Context) *View {
	other := *v
	other.ctx = ctx
	return &other
}

// Err returns the error of the view's context. Long work between scans calls it often, which also gives other long work its turn.
func (v *View) Err() error { return heavy.Check(v.ctx) }

// scan is the journal's, up to the view's head and for as long as its context lasts.
func (v *View) scan(q Query) iter.Seq2[*events.Event, error] {
	return func(yield func(*events.Event, error) bool) {
		if err := v.Err(); err != nil {
			yield(nil, err)
			return
		}
		for e, err := range v.journal.Scan(q.within(v.State.Seq)) {
			if err == nil {
				v.relies.onBytes(len(e.Stored()))
				err = v.Err()
			}
			if !yield(e, err) || err != nil {
				return
			}
		}
	}
}

// Sees reports whether the viewer may see e.
func (v *View) Sees(e *events.Event) bool { return v.sight().sees(e) }

// seesSecret reports whether the viewer may see state that came from the event with this seq and audience.
func (v *View) seesSecret(seq uint64, audience events.Audience) bool {
	return v.sight().seesAudience(seq, audience)
}

// KnowsRedacted reports whether the viewer may know that an event was redacted. A secret's redaction is itself secret.
func (v *View) KnowsRedacted(seq uint64) (bool, error) {
	redaction := v.sight().markThen(seq).Redacted
	if redaction == 0 {
		return false, nil
	}
	e, err := v.Event(redaction)
	return err == nil && !e.IsSealed(), err
}

// Event returns the event with this seq, sealed if the viewer may not see it.
func (v *View) Event(seq uint64) (*events.Event, error) { return v.sight().event(seq) }

// Filter returns e, or its sealed stand-in if the viewer may not see it.
func (v *View) Filter(e *events.Event) *events.Event { return v.sight().filter(e) }

// Events yields every event after a seq, with no gaps: those hidden from the viewer come sealed.
func (v *View) Events(after uint64) iter.Seq2[*events.Event, error] {
	return func(yield func(*events.Event, error) bool) {
		for e, err := range v.scan(Query{After: after}) {
			if err == nil {
				e = v.Filter(e)
			}
			if !yield(e, err) {
				return
			}
		}
	}
}

// Scan yields the events that match and that the viewer may see, as they were stored.
func (v *View) Scan(q Query) iter.Seq2[*events.Event, error] {
	if q.Mentions != "" {
		if c := v.State.Known(q.Mentions); c != nil {
			q.Mentions, q.merged = c.ID, c.Merged
		}
	}
	return func(yield func(*events.Event, error) bool) {
		for e, err := range v.scan(q) {
			if (err != nil || v.Sees(e)) && !yield(e, err) {
				return
			}
		}
	}
}

// Find returns the roll, dispute or thread with this id, or nil if there is none that the viewer may see.
func (v *View) Find(id string) (*events.Event, error) {
	seq, err := v.journal.Find(id)
	if err != nil || seq == 0 || seq > v.State.Seq {
		return nil, err
	}
	e, err := v.Event(seq)
	if err != nil || e.IsSealed() {
		return nil, err
	}
	return e, nil
}

// At returns the state right after the command that holds seq. Seq 0 is before the first.
func (v *View) At(seq uint64) (*State, error) {
	if seq == 0 {
		return &State{}, nil
	}
	if _, err := v.Event(seq); err != nil {
		return nil, err
	}
	e, err := v.journal.Event(seq)
	if err != nil {
		return nil, err
	}
	if e.Last >= v.State.Seq {
		return v.State, nil
	}
	return At(v.journal, e.Last)
}

// Hashes reads the campaign's Merkle tree, in which the event with seq n is record n-1.
func (v *View) Hashes() tlog.HashReader { return v.journal.Hashes() }

// A Step is an event as the viewer gets it, and the state after it.
type Step struct {
	Event *events.Event
	State *State
}

// Steps yields every event after a state from At, with the state that follows each.
func (v *View) Steps(state *State) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		for e, err := range v.scan(Query{After: state.Seq}) {
			if err == nil {
				state, err = Next(v.journal, state, e)
			}
			if err != nil {
				yield(Step{}, err)
				return
			}
			if !yield(Step{Event: v.Filter(e), State: state}, nil) {
				return
			}
		}
	}
}
