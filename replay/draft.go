package replay

import (
	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/projections"
)

// A Draft is a campaign, or more of one, whose added events are not stored yet. Commands can be played
// into it, and logs recorded. It is for one goroutine at a time.
type Draft = draft.Draft

// NewDraft returns a draft that goes on from base, or an empty one if base is nil.
func NewDraft(base projections.Journal, chance engine.Chance) *Draft { return draft.New(base, chance) }
