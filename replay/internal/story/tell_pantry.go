package story

import (
	"github.com/skald-journal/skald/events"
)

func isPantryAction(e *entry) bool          { return false }
func isFight(b *beat) bool                  { _, ok := b.Data.(*events.FightStarted); return ok }
func (t teller) tellPantry(b *beat) []*line { return nil }
