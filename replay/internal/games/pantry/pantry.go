// Package pantry describes, explains and tells old-school play under The Home-brewer's Pantry.
package pantry

import (
	_ "embed"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/moments"
	"github.com/skald-journal/skald/replay/internal/story"
	"github.com/skald-journal/skald/replay/internal/verify"
)

// Openers are the game's part in the outline.
var Openers = map[string]moments.Opener{
	events.TypeOf(&events.FightStarted{}): func(e *events.Event) (kind, title string) {
		return events.Fighting, e.Data.(*events.FightStarted).Text
	},
}

// Audit is the game's part in the audit.
var Audit = audit.Game{Explain: explain, Purpose: purpose, Watch: watch, Count: countLuck, Makers: audit.TypesOf(&events.CreatureCreated{})}

// Verify is the game's part in verifying.
var Verify = verify.Game{MayUseSecret: audit.Is[*events.PantryRolled], IsSecretState: isVeiledHealth}

//go:embed pulp.voice
var pulp string

// Story is the game's part in the story.
var Story = story.Game{Voice: pulp, Role: role, Gist: gist, Begin: begin, Tell: tellAside, Weigh: weigh, Ask: ask, Doer: doerOf}
