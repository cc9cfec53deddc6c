package rules

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "baseline-combat", Name: "Baseline combat", Chapter: game.Combat,
		Summary: "The familiar fight, in which prowess counts: fighters and monsters add their level to attacks and others half of it, strength adds to a blow's damage, and the d20's ends are certain.",
	}, &baselineCombat{Prowess: true, Strength: true, Naturals: true})
}

type baselineCombat struct {
	Prowess  bool `json:"prowess" doc:"Level adds to attacks."`
	Strength bool `json:"strength" doc:"Strength adds to damage hand to hand."`
	Naturals bool `json:"naturals" doc:"A 20 always hits, and a 1 always misses."`
}

func (r *baselineCombat) Ready(g *game.Game, b *game.Blow) {
	if b.Sure = r.Naturals && b.IsAttack(); b.Sure {
		g.Cite("baseline-combat")
	}
}

func (r *baselineCombat) Aim(g *game.Game, b *game.Blow, sum *game.Sum) {
	sum.Add(g, r.prowess(b.From), "level")
}

func (r *baselineCombat) prowess(c *game.Creature) int {
	return flag(r.Prowess) * game.Either(c.IsMonster() || c.Class == "fighter", c.Level, c.Level/2)
}

func (r *baselineCombat) Worsen(g *game.Game, b *game.Blow) {
	if bonus := b.From.Modifier(game.Strength); r.Strength && bonus != 0 && len(b.Dice) > 0 && !game.Tagged(b.Weapon, game.Missile) {
		b.Plus += bonus
		g.Say(b.From, "Strength gives the damage %+d.", bonus)
	}
}

func (r *baselineCombat) Figure(c *game.Creature) (label, value string) {
	return "Prowess", prose.When(r.prowess(c) > 0, fmt.Sprintf("%+d", r.prowess(c)))
}
