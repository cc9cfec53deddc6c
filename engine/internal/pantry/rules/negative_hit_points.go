package rules

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "negative-hit-points", Name: "Negative hit points", Chapter: game.HitPoints, Job: game.ReachingZero, Uses: uses(game.WithHitPoints),
		Summary: "Damage goes on below zero. The fallen come round only when healed above it, and may bleed, and die if they sink too far.",
		Sheets:  "Dropping it lifts anyone below zero to zero, still down.",
	}, &negativeHitPoints{Death: "never"})
}

type negativeHitPoints struct {
	Bleed int    `json:"bleed" min:"0" max:"10" doc:"Lost at the end of each round by one who is below zero."`
	Death string `json:"death" enum:"never,constitution,ten" doc:"Death comes on sinking further below zero than this."`
}

func (*negativeHitPoints) Sunk(c *game.Creature, excess int) int {
	const floor = -1000
	return max(c.HP-excess, floor)
}

// depth is how far below zero a character can sink and live.
func (r *negativeHitPoints) depth(c *game.Creature) int {
	return game.Either(r.Death == "ten", 10, c.Score(game.Constitution))
}

func (r *negativeHitPoints) Figure(c *game.Creature) (label, value string) {
	return "Dies below", prose.When(r.Death != "never" && !c.IsMonster(), fmt.Sprint("−", r.depth(c)))
}

func (r *negativeHitPoints) AtZero(g *game.Game, c *game.Creature, blow events.Felling) {
	c.HP = r.Sunk(c, blow.Excess)
	g.Say(c, "%s is at %d.", c.Name, c.HP)
	if r.Death != "never" && -c.HP > r.depth(c) {
		g.Kill(c, blow.By)
	} else {
		g.KnockDown(c, blow.By)
	}
}

func (r *negativeHitPoints) EndRound(g *game.Game) {
	for _, c := range g.Fighters() {
		if r.Bleed > 0 && c.HP < 0 && c.Fate == "" && !c.IsMonster() {
			g.Log("bleed", c, "bled%s", prose.When(g.Since(game.RulesWithTrueHealth), g.Words(" down to −%d", -r.Sunk(c, r.Bleed))))
			r.AtZero(g, c, events.Felling{Excess: r.Bleed})
		}
	}
}

func (*negativeHitPoints) Drop(_ *game.Game, c *game.Creature) { c.HP = max(c.HP, 0) }
