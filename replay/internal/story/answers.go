package story

import (
	"slices"
	"sort"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// IsAnswered reports whether a standing, open answer exists to a question about an event.
// Only one that is read in the event's own session counts, so that a chapter reads alike alone and in the whole book.
func (r Record) IsAnswered(seq uint64) bool {
	sessionOf := func(place uint64) int { return max(kept.SessionOf(r.State, place), 1) }
	session := sessionOf(r.source.rootOf(seq))
	from := sort.Search(len(r.added), func(i int) bool { return sessionOf(r.added[i].seq) >= session })
	to := sort.Search(len(r.added), func(i int) bool { return sessionOf(r.added[i].seq) > session })
	return seq != 0 && slices.ContainsFunc(r.added[from:to], func(a addition) bool { return !a.Secret && answeredBy(a.Entry) == seq })
}

// answeredBy returns the seq of the event that e is an answer about, or 0.
func answeredBy(e *Entry) uint64 {
	if told, is := e.Data.(*events.Narrated); is {
		return told.Answers
	}
	return 0
}
