package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "rolled-hit-points", Name: "Rolled hit points", Chapter: game.HitPoints, Job: game.GivingHitPoints, Uses: uses(game.WithHitPoints),
		PeaceRolls: list(game.ForHitPoints),
		Summary:    "Each level rolls the class's hit die plus constitution, for at least 1.",
		Sheets:     "Hit points stay as they are until the next level.",
	}, &rolledHitPoints{OnLevel: "add"})
}

type rolledHitPoints struct {
	OnLevel string `json:"on_level" enum:"add,reroll" doc:"Add one die, or roll them all again and keep the higher total."`
}

func (r *rolledHitPoints) HitDice(g *game.Game, c *game.Creature) []int {
	if r.OnLevel == "add" {
		return append(slices.Clone(c.HitDice), rollHitDice(g, c, c.Level-len(c.HitDice))...)
	}
	dice := rollHitDice(g, c, c.Level)
	if kept := game.Total(c.HitDice); kept > game.Total(dice) {
		return game.ShareOut(kept, c.Level)
	}
	return dice
}

func rollHitDice(g *game.Game, c *game.Creature, count int) []int {
	if count <= 0 {
		return nil
	}
	dice, bonus := g.Dice(game.ForHitPoints, c, count, c.HitDie), hardiness(g, c)
	g.Say(c, "Hit dice of %s: %dd%d (%s), each %+d for constitution.", c.Name, count, c.HitDie, game.Faces(dice), bonus)
	for i := range dice {
		dice[i] = max(dice[i]+bonus, 1)
	}
	return dice
}
