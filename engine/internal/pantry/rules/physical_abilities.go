package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "physical-abilities", Name: "Only physical abilities", Chapter: game.AbilityScores, Uses: uses(game.WithAbilities),
		Summary: "Sheets have strength, dexterity and constitution alone. Wit and charm are the player's own, and cannot be rolled.",
		Sheets:  "The other three are put aside until it is dropped.",
	}, &physicalAbilities{})
}

type physicalAbilities struct{}

var mentalAbilities = list(game.Intelligence, game.Wisdom, game.Charisma)

func (*physicalAbilities) Shelves() []string { return mentalAbilities }

func (*physicalAbilities) Fit(_ *game.Game, c *game.Creature) { c.Shelve(mentalAbilities...) }

func (*physicalAbilities) Drop(_ *game.Game, c *game.Creature) { c.Unshelve(mentalAbilities...) }
