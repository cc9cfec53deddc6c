package replay

import (
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/moments"
)

// A Thread is a promise, a quest, a debt or a question that the table means to come back to.
type Thread = moments.Thread

// Threads returns the threads that the view may see, open and closed, oldest first.
func Threads(view *projections.View) ([]Thread, error) { return moments.Threads(view) }
