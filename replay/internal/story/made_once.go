package story

import (
	"slices"

	"github.com/skald-journal/skald/projections"
)

// A merging lets the first entry that made any of some merged characters make the one they became.
type merging struct {
	becomes map[string]string
	madeAt  map[string]uint64
}

func mergingOf(state *projections.State, makings []*Entry) merging {
	m := merging{becomes: map[string]string{}, madeAt: map[string]uint64{}}
	for _, c := range state.Characters {
		for _, id := range c.Merged {
			m.becomes[id], m.becomes[c.ID] = c.ID, c.ID
		}
	}
	for _, e := range slices.Backward(makings) {
		if id, merged := m.becomes[e.ID]; merged {
			m.madeAt[id] = e.Seq
		}
	}
	return m
}

// madeOnce drops the other entries that made them.
func (m merging) madeOnce(entries []*Entry) []*Entry {
	for i, e := range entries {
		if id, merged := m.becomes[e.ID]; merged && m.madeAt[id] != e.Seq {
			entries[i] = nil
		} else if merged {
			entries[i] = new(*e)
			entries[i].Event = new(*e.Event)
			entries[i].ID = id
		}
	}
	return slices.DeleteFunc(entries, func(e *Entry) bool { return e == nil })
}
