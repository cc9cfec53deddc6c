package projections

import "github.com/skald-journal/skald/events"

// Freeform is what a freeform table keeps beside its sheets.
type Freeform struct{}

// A FreeformSheet is what a freeform sheet has beside its counters.
type FreeformSheet struct{}

// A FreeformStage is a freeform table as a viewer reads it.
type FreeformStage struct{}

func (g *Game) foldFreeform(*events.Event) {}

func freeformSheet(*State, *Character) *FreeformSheet { return nil }

func freeformStage(*State) *FreeformStage { return nil }
