package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "roll-over-advancement", Name: "Roll-over advancement", Chapter: game.AbilityScores, Job: game.RaisingAbilities, Uses: uses(game.WithAbilities, game.WithFullScores),
		PeaceRolls: list(game.ForAbilities),
		Summary:    "At each new level a d20 is rolled for every score. One that is strictly above the score raises it by one.",
	}, &rollOverAdvancement{})
}

type rollOverAdvancement struct{}

func (*rollOverAdvancement) Advance(g *game.Game, c *game.Creature) {
	for _, ability := range c.Listed() {
		score, face := unhurt(c, ability), g.Die(game.ForAbilities, c, 20)
		g.Say(c, "%s: d20 (%d) against %d.", prose.Capitalise(ability), face, score)
		if g.Judged(game.D20Odds(score+1, events.Edge{}), face > score); face > score {
			raise(g, c, ability)
		}
	}
}
