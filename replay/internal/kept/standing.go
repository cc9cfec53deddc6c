package kept

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Unstruck returns the matching entries that are not retracted, in order.
func Unstruck(view *projections.View, q projections.Query) (entries []*projections.Entry, err error) {
	for entry, err := range view.Entries(q) {
		if err != nil {
			return nil, err
		}
		if entry.Retraction == nil {
			entries = append(entries, &entry)
		}
	}
	return entries, nil
}

// Standing is Unstruck for all the entries of a few types. The list is the caller's, but they are shared, and must not be changed.
func Standing(view *projections.View, name string, types ...string) ([]*projections.Entry, error) {
	return Matching(view, name, projections.Query{Types: types})
}

// Matching is Standing for any query that few events match.
func Matching(view *projections.View, name string, q projections.Query) ([]*projections.Entry, error) {
	cuts := Strides(view)
	if len(cuts) == 0 || !view.Keeps() {
		return Unstruck(view, q)
	}
	cut := cuts[len(cuts)-1]
	// Passing over other types is quick, so these need not be on disk.
	earlier, err := projections.Remembered(view, name, cut, nil, func(view *projections.View) ([]*projections.Entry, error) {
		return Unstruck(view, Within(events.Span{First: 1, Last: cut}, q))
	})
	if err != nil {
		return nil, err
	}
	q.After = cut
	later, err := Unstruck(view, q)
	return slices.Concat(earlier, later), err
}
