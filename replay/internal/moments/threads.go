package moments

import (
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A Thread is something that the table means to come back to, as it now reads.
type Thread struct {
	ID      string `json:"id"`
	Seq     uint64 `json:"seq" doc:"The event that opened it."`
	Text    string `json:"text"`
	Open    bool   `json:"open"`
	Secret  bool   `json:"secret,omitempty"`
	Closed  uint64 `json:"closed,omitempty" doc:"The event that closed it."`
	Outcome string `json:"outcome,omitempty" doc:"How it ended."`
	From    uint64 `json:"from,omitempty" doc:"The entry that it was opened from."`
	Session int    `json:"session,omitempty" doc:"The session in which it was opened."`
}

// Threads returns those that the view may see, oldest first, as they stood at a seq.
func Threads(view *projections.View, at uint64) ([]Thread, error) {
	entries, err := kept.Standing(view, "threads", "thread.opened", "thread.closed")
	threads, places := []Thread{}, map[uint64]int{}
	for _, entry := range entries {
		if entry.Seq > at {
			break
		}
		switch data := entry.Data.(type) {
		case *events.ThreadOpened:
			places[entry.Seq] = len(threads)
			threads = append(threads, Thread{
				ID: entry.ID, Seq: entry.Seq, Text: data.Text, Open: true, Secret: entry.Secret, From: data.From, Session: kept.SessionOf(view.State, entry.Seq),
			})
		case *events.ThreadClosed:
			if i, stands := places[data.Seq]; stands {
				threads[i].Open, threads[i].Closed, threads[i].Outcome = false, entry.Seq, data.Text
			}
		}
	}
	return threads, err
}
