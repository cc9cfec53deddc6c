// Package games is the one table of what each game adds to reading the past. The packages that
// describe, outline, audit, verify, tell and read notes name no game: importing this one gives them their parts.
package games

import (
	"maps"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/codex"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/games/freeform"
	freeformnotes "github.com/skald-journal/skald/replay/internal/games/freeform/shorthand"
	"github.com/skald-journal/skald/replay/internal/games/pantry"
	pantrynotes "github.com/skald-journal/skald/replay/internal/games/pantry/shorthand"
	"github.com/skald-journal/skald/replay/internal/games/thews"
	thewsnotes "github.com/skald-journal/skald/replay/internal/games/thews/shorthand"
	"github.com/skald-journal/skald/replay/internal/moments"
	"github.com/skald-journal/skald/replay/internal/notes"
	"github.com/skald-journal/skald/replay/internal/story"
	"github.com/skald-journal/skald/replay/internal/verify"
)

func init() {
	Add(Game{Describe: thews.Describe, Openers: thews.Openers, Lore: thews.Lore, Audit: thews.Audit, Verify: thews.Verify, Story: thews.Story, World: thews.World, Notes: thewsnotes.Game, Facts: thews.Facts})
	Add(Game{Describe: pantry.Describe, Openers: pantry.Openers, Audit: pantry.Audit, Verify: pantry.Verify, Story: pantry.Story, Notes: pantrynotes.Game, Facts: pantry.Facts})
	Add(Game{Describe: freeform.Describe, Audit: freeform.Audit, Verify: freeform.Verify, Story: freeform.Story, World: freeform.World, Notes: freeformnotes.Game, Facts: freeform.Facts})
}

// A Game needs only Describe.
type Game struct {
	Describe func(describe.Describer) string
	Openers  map[string]moments.Opener
	Lore     map[string]func(*events.Event) string
	Audit    audit.Game
	Verify   verify.Game
	Story    story.Game
	Notes    notes.Game
	// Facts states the game's beats plainly, for the brief of a retelling.
	Facts func(story.Teller, *story.Beat) []story.Fact
	// World returns the commands that bring into a sequel what only the journal holds.
	World func(*projections.View) ([]map[string]any, error)
}

var all []Game

// Add is for an init function.
func Add(game Game) {
	all = append(all, game)
	describe.Games = append(describe.Games, game.Describe)
	maps.Copy(moments.Openers, game.Openers)
	maps.Copy(codex.Lore, game.Lore)
	audit.Games = append(audit.Games, game.Audit)
	verify.Games = append(verify.Games, game.Verify)
	game.Story.Makers, game.Story.Facts = game.Audit.Makers, game.Facts
	story.Games = append(story.Games, game.Story)
	notes.Games = append(notes.Games, game.Notes)
}

// World returns every game's commands for a sequel.
func World(view *projections.View) (commands []map[string]any, err error) {
	for _, game := range all {
		if game.World == nil {
			continue
		}
		carried, err := game.World(view)
		if err != nil {
			return nil, err
		}
		commands = append(commands, carried...)
	}
	return commands, nil
}
