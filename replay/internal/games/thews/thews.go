// Package thews describes, explains, checks and tells the play of On Mighty Thews.
package thews

import (
	"cmp"
	_ "embed"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/moments"
	"github.com/skald-journal/skald/replay/internal/story"
	"github.com/skald-journal/skald/replay/internal/verify"
)

// Openers are the game's part in the outline.
var Openers = map[string]moments.Opener{
	events.TypeOf(&events.ConflictDeclared{}): func(e *events.Event) (kind, title string) {
		declared := e.Data.(*events.ConflictDeclared)
		return declared.Kind, cmp.Or(declared.Stakes, declared.Subject, declared.Intent, declared.Danger)
	},
}

// Lore is the game's part in the codex.
var Lore = map[string]func(*events.Event) string{
	events.TypeOf(&events.LoreRecalled{}): func(e *events.Event) string { return e.Data.(*events.LoreRecalled).Subject },
}

// Audit is the game's part in the audit.
var Audit = audit.Game{
	Explain: explain, Why: why, Rollers: rollers, GivenAlone: givenAlone, Watch: watch, Count: count, Prove: prove,
	Makers: audit.TypesOf(&events.HeroCreated{}, &events.FoeCreated{}),
}

// Verify is the game's part in checking a proof.
var Verify = verify.Game{Contest: conflictOf, Nonce: earlierNonce, Check: check}

//go:embed pulp.voice
var pulp string

// Story is the game's part in the story.
var Story = story.Game{
	Ruleset: events.RulesetThews, Subtitle: "A tale of swords and sorcery", Voice: pulp,
	TakenBack: takenBack, Doubts: doubtsRaised,
	Role: role, Gist: gist, Begin: begin, Tell: tellAside, Weigh: weigh, Dice: footnoteDice, Wounds: woundsCarried, Lore: loreAppendix,
	Ask: ask, Doer: doerOf,
}

// World returns the commands that give a sequel the lore that stands.
func World(view *projections.View) (commands []map[string]any, err error) {
	entries, err := kept.Unstruck(view, projections.Query{Types: audit.TypesOf(&events.LoreRecalled{})})
	for _, entry := range entries {
		lore := entry.Data.(*events.LoreRecalled)
		commands = append(commands, map[string]any{"type": "lore.record", "subject": lore.Subject, "text": lore.Text, "source": lore.Source})
	}
	return commands, err
}
