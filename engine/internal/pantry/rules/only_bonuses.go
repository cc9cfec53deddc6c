package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "only-bonuses", Name: "Only bonuses", Chapter: game.AbilityScores, Job: game.MakingAbilities, Uses: uses(game.WithAbilities), Removes: uses(game.WithFullScores),
		PeaceRolls: list(game.ForAbilities),
		Summary:    "An ability is just a small number to add to rolls. 3d6 make it, and only the bonus is written down.",
		Sheets:     "Scores become their bonuses. Dropping it brings back the scores.",
	}, &onlyBonuses{Most: 3})
}

type onlyBonuses struct {
	rolledAbilities
	Most int `json:"most" min:"1" max:"3" doc:"New abilities run from minus this to plus this."`
}

func (r *onlyBonuses) Generate(g *game.Game, c *game.Creature, _ map[string]int) {
	c.Scale = game.ScaleBonus
	for _, ability := range game.SixAbilities {
		faces := g.Dice(game.ForAbilities, c, 3, 6)
		c.SetAbility(ability, min(max(game.ScoreBonus(game.Total(faces)), -r.Most), r.Most))
		g.Say(c, "%s: 3d6 (%s) gives %+d.", prose.Capitalise(ability), game.Faces(faces), c.Abilities[ability])
	}
}

func (*onlyBonuses) Fit(_ *game.Game, c *game.Creature) { c.Rescale(game.ScaleBonus) }

func (*onlyBonuses) Drop(_ *game.Game, c *game.Creature) { c.Rescale("") }
