package replay

import (
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/codex"
	"github.com/skald-journal/skald/replay/internal/moments"
)

// A Thread is a promise, a quest, a debt or a question that the table means to come back to.
type Thread = moments.Thread

// A Lead is a sentence that sounds like a thread, and is none yet.
type Lead = codex.Lead

// ThreadsAt is Threads as of a state from View.At.
func ThreadsAt(view *projections.View, then *projections.State) ([]Thread, error) {
	return moments.Threads(view, then.Seq)
}

// Leads returns the latest so many as of a state from View.At, oldest first.
func Leads(view *projections.View, then *projections.State, most int) ([]Lead, error) {
	c, err := codex.Open(view, then)
	if err != nil {
		return nil, err
	}
	return c.Leads(most)
}

// Threads returns the threads that the view may see, open and closed, oldest first.
func Threads(view *projections.View) ([]Thread, error) { return moments.Threads(view, view.State.Seq) }
