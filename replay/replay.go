// Package replay reads the past: any moment, the audit, the story, archives and other tools' logs.
package replay

import (
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// Describe says in a plain sentence what e records, with the names that state has.
func Describe(state *projections.State, e *events.Event) string { return describe.Numbered(state, e) }
