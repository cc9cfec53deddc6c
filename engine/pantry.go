package engine

import (
	"context"

	"github.com/skald-journal/skald/engine/internal/pantry"
	"github.com/skald-journal/skald/engine/internal/pantry/whatif"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Catalogue describes the Pantry's house rules and presets.
type Catalogue = pantry.Catalogue

// HouseRules returns the catalogue.
func HouseRules() Catalogue { return pantry.Describe() }

// A WhatIfQuestion is a change of rules to try on a fight.
type WhatIfQuestion = whatif.Question

// A WhatIfAnswer compares a fight under the rules that it had and under a change.
type WhatIfAnswer = whatif.Answer

// WhatIfFigures are how the party fares under one set of rules.
type WhatIfFigures = whatif.Figures

// WhatIf fights a Pantry fight many times, from the state just before it, with seeded dice.
// Hidden says whose hit points must not bear on the answer.
func WhatIf(ctx context.Context, before *projections.State, fight *events.FightStarted, hidden func(*projections.Character) bool, q WhatIfQuestion) (*WhatIfAnswer, error) {
	return whatif.Ask(ctx, before, fight, hidden, q)
}
