// Package rulesets has the one list of rulesets, which feeds the API, the command line and the pages.
package rulesets

import (
	"github.com/skald-journal/skald/engine/internal/core"
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/freeform"
	"github.com/skald-journal/skald/engine/internal/pantry"
	"github.com/skald-journal/skald/engine/internal/thews"
)

// Library holds the rulesets in the order that they are offered. The first is the default.
var Library = &decide.Library{
	Shared: core.Commands(),
	Rulesets: []*decide.Ruleset{
		thews.Ruleset(),
		pantry.Ruleset(),
		freeform.Ruleset(),
	},
}
