package rules

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "fixed-hit-points", Name: "Fixed hit points", Chapter: game.HitPoints, Job: game.GivingHitPoints, Uses: uses(game.WithHitPoints),
		Summary: "Hit points follow from class, level and constitution, with no dice.",
		Sheets:  "Adopting it works everyone's hit points out afresh. Wounds stay, but fell nobody.",
	}, &fixedHitPoints{})
}

type fixedHitPoints struct {
	First    int `json:"first" min:"0" max:"100" doc:"At level 1; 0 for the most that the class's hit die shows."`
	PerLevel int `json:"per_level" min:"0" max:"30" doc:"For each later level; 0 for half the hit die, plus 1."`
}

func (r *fixedHitPoints) HitDice(g *game.Game, c *game.Creature) []int {
	dice := make([]int, c.Level)
	for i := range dice {
		points := game.Either(i == 0, cmp.Or(r.First, c.HitDie), cmp.Or(r.PerLevel, c.HitDie/2+1))
		dice[i] = max(points+hardiness(g, c), 1)
	}
	return dice
}

func (r *fixedHitPoints) Adopt(g *game.Game, c *game.Creature) {
	if !c.IsMonster() {
		g.SetHitDice(c, r.HitDice(g, c))
	}
}

func (r *fixedHitPoints) Retune(g *game.Game, c *game.Creature) { r.Adopt(g, c) }
