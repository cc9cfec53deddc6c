package kept

import (
	"sort"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Late returns the late entries that stand and are not table talk, in reading order. They are shared, and must not be changed.
func Late(view *projections.View) (standing []*projections.LateEntry, err error) {
	all, err := view.LateEntries()
	for i := range all {
		if e := &all[i]; e.Retraction == nil && !e.OOC {
			standing = append(standing, e)
		}
	}
	return standing, err
}

// Headings returns the places of the scene headings among those that belong to a span.
func Headings(late []*projections.LateEntry, span events.Span) (roots []uint64) {
	for _, e := range LateIn(late, span) {
		if _, heads := e.Data.(*events.SceneHeaded); heads {
			roots = append(roots, e.Root)
		}
	}
	return roots
}

// LateIn returns those that belong to a span, which goes by their places and not by when they arrived.
func LateIn(late []*projections.LateEntry, span events.Span) []*projections.LateEntry {
	from := sort.Search(len(late), func(i int) bool { return late[i].Root >= span.First })
	to := sort.Search(len(late), func(i int) bool { return late[i].Root > span.Last })
	return late[from:max(from, to)]
}
