// Package kept is how a read comes to cost only what is new. A Reading cuts the journal into spans, and makes a part of each.
// The parts are kept on disk and their sum in memory, so a request reads only the events after the last cut.
// A correction costs the spans that it changes. Whatever is kept can be made again, and gives what one reading of the whole would.
package kept

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Stride is longer than most sessions, so that a sum is seldom made again in the middle of one. Tests shorten it.
var Stride uint64 = 2000

// Strides is Sessions, with more cuts in any that is longer than a Stride. A cut is the last seq of a span.
func Strides(view *projections.View) (cuts []uint64) {
	var last uint64
	for _, end := range append(Sessions(view), view.State.Seq) {
		for last += Stride; last < end; last += Stride {
			cuts = append(cuts, last)
		}
		cuts, last = append(cuts, end), end
	}
	return cuts[:len(cuts)-1]
}

// Sessions returns a cut before each session but the first.
func Sessions(view *projections.View) (cuts []uint64) {
	starts := view.State.SessionStarts
	for _, start := range starts[min(len(starts), 1):] {
		cuts = append(cuts, start-1)
	}
	return cuts
}

// SessionOf returns the number of the session that has a seq, or 0 if none had begun.
func SessionOf(state *projections.State, seq uint64) int {
	session, _ := slices.BinarySearch(state.SessionStarts, seq+1)
	return session
}

// A Reading is one way to read a campaign, a span at a time.
type Reading[Part, Sum any] struct {
	Name string
	Cuts []uint64
	// Read makes a span's part, which is kept as JSON. All that it needs of earlier spans must come through the notes or
	// through the view that it is given. Of the state, it may use names and descriptions.
	Read func(view *projections.View, span events.Span, notes *Notes) (Part, error)
	// Basis, if set, gives whatever else Read uses for a span.
	Basis func(span events.Span) any
	// Add adds the next part to a sum.
	Add func(view *projections.View, sum *Sum, part Part) error
	// Settle, if set, readies a whole sum for sharing.
	Settle func(sum *Sum)
	// Reach, if set, returns a later seq that must be in the same span as a part, or else 0. ReachBasis is whatever else it uses.
	Reach      func(span events.Span, part Part) uint64
	ReachBasis any
}

// A Past is the sum of the spans up to the last cut. It is shared, and must not be changed.
type Past[Sum any] struct {
	Sum   Sum
	Spans []events.Span
	notes history
}

// Rest returns the events after the last span.
func (p *Past[Sum]) Rest(view *projections.View) events.Span {
	return events.Span{First: p.end() + 1, Last: view.State.Seq}
}

func (p *Past[Sum]) end() uint64 {
	if len(p.Spans) == 0 {
		return 0
	}
	return p.Spans[len(p.Spans)-1].Last
}

// NotesAfter returns the notes as so many spans left them, for the caller to go on with.
func (p *Past[Sum]) NotesAfter(spans int) *Notes { return &Notes{past: p.notes, spans: spans} }

// Notes returns the notes as the last span left them.
func (p *Past[Sum]) Notes() *Notes { return p.NotesAfter(len(p.Spans)) }

// Within limits a query to a span.
func Within(span events.Span, q projections.Query) projections.Query {
	q.After, q.Until = span.First-1, span.Last
	return q
}

type record[Part any] struct {
	Part  Part  `json:"part"`
	Notes pages `json:"notes,omitempty"`
}

// Past returns the sum up to the last cut. It is empty for a campaign that is in no store, which is then read whole.
func (r Reading[Part, Sum]) Past(view *projections.View) (*Past[Sum], error) {
	if !view.Keeps() || len(r.Cuts) == 0 {
		return &Past[Sum]{}, nil
	}
	whole := events.Span{First: 1, Last: r.Cuts[len(r.Cuts)-1]}
	return projections.Remembered(view, r.Name, whole.Last, []any{r.Cuts, r.basis(whole), r.ReachBasis}, r.sum)
}

func (r Reading[Part, Sum]) basis(span events.Span) any {
	if r.Basis == nil {
		return nil
	}
	return r.Basis(span)
}

func (r Reading[Part, Sum]) sum(view *projections.View) (*Past[Sum], error) {
	past := &Past[Sum]{notes: history{}}
	// A span is read again only if the notes that it was given have changed.
	var given digest
	var reach uint64
	for _, cut := range r.Cuts {
		span := events.Span{First: past.end() + 1, Last: cut}
		if cut < max(span.First, reach) {
			continue
		}
		kept, err := projections.Kept(view, r.Name, span, []any{given, r.basis(span)}, func(view *projections.View) (made record[Part], err error) {
			notes := past.Notes()
			if made.Part, err = r.Read(view, span, notes); err == nil {
				made.Notes, err = notes.written()
			}
			return made, err
		})
		if err != nil {
			return nil, err
		}
		if r.Reach != nil {
			reach = r.Reach(span, kept.Part)
		}
		if reach > cut {
			// Each try is half as long again, so that a span which never ends costs only a few readings.
			reach = max(reach, cut+(cut-span.First)/2)
			continue
		}
		past.notes.add(len(past.Spans), kept.Notes, &given)
		past.Spans = append(past.Spans, span)
		if err := r.Add(view, &past.Sum, kept.Part); err != nil {
			return nil, err
		}
	}
	if r.Settle != nil {
		r.Settle(&past.Sum)
	}
	return past, nil
}
