package story

import (
	"slices"

	"github.com/skald-journal/skald/projections"
)

// madeOnce lets the first entry that made any of some merged characters make the one they became, and drops the others.
func madeOnce(state *projections.State, entries []*Entry) []*Entry {
	if len(state.Merges) == 0 {
		return entries
	}
	becomes, made := map[string]string{}, map[string]bool{}
	for _, c := range state.Characters {
		for _, id := range c.Merged {
			becomes[id], becomes[c.ID] = c.ID, c.ID
		}
	}
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		id, makes := becomes[e.ID]
		if !makes || made[id] {
			return makes
		}
		making := *e.Event
		making.ID, made[id], e.Event = id, true, &making
		return false
	})
}
