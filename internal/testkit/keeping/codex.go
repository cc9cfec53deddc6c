package keeping

import (
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

// codex asks for the list, one of its pages, a search for that name, and the suggested threads. Every third time it is as of the past.
func codex(variety int) Ask {
	return func(view *projections.View) (any, error) {
		then, err := view.At(view.State.Seq - view.State.Seq/2*uint64(variety%3/2))
		if err != nil {
			return nil, err
		}
		list, err := replay.ReadCodex(view, then)
		if err != nil || len(list.Entries) == 0 {
			return list, err
		}
		entry := list.Entries[variety%len(list.Entries)]
		page, err := replay.ReadCodexPage(view, then, entry.ID, replay.MentionWindow{Limit: 20})
		if err != nil {
			return nil, err
		}
		found, err := replay.Find(view, entry.Name, 20, false)
		if err != nil {
			return nil, err
		}
		leads, err := replay.Leads(view, then, 20)
		return []any{list, page, found, leads}, err
	}
}
