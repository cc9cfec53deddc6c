package rules

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "hit-die-damage", Name: "Hit die as damage die", Chapter: game.Combat, Job: game.SizingDamage, Uses: uses(game.WithDamageRoll),
		Summary: "The fighter matters and the weapon does not: a hit rolls the attacker's own hit die.",
	}, &hitDieDamage{Monsters: true})
}

type hitDieDamage struct {
	Monsters bool `json:"monsters" doc:"It holds for monsters too."`
}

func (r *hitDieDamage) Size(g *game.Game, b *game.Blow) {
	if r.Monsters || !b.From.IsMonster() {
		b.SetDamage(game.Formula{Count: 1, Sides: b.From.HitDie})
		g.Say(b.From, "%s's hit die is a d%d.", b.From.Name, b.From.HitDie)
	}
}

func (r *hitDieDamage) Figure(c *game.Creature) (label, value string) {
	return "Damage", prose.When(r.Monsters || !c.IsMonster(), fmt.Sprint("d", c.HitDie))
}
