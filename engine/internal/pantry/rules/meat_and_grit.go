package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "meat-and-grit", Name: "Meat and grit", Chapter: game.HitPoints, Job: game.TakingDamage, Uses: uses(game.WithHitPoints),
		Summary: "The first hit die is flesh, and the rest are grit. Grit goes first and comes back with a breather; damage to the flesh is a real wound.",
		Sheets:  "Hit points are split, with wounds taken from grit first, and joined again if it is dropped.",
	}, &meatAndGrit{WoundPenalty: 1})
}

type meatAndGrit struct {
	WoundPenalty int `json:"wound_penalty" min:"0" max:"10" doc:"Taken off attacks and tasks while the flesh is hurt."`
}

const (
	grit    = "grit"
	wounded = "wounded"
)

func (r *meatAndGrit) Fit(_ *game.Game, c *game.Creature) {
	if c.IsMonster() || len(c.HitDice) == 0 {
		return
	}
	if meat := c.HitDice[0]; c.MaxHP > meat {
		c.Pools = slices.Insert(c.Pools, 0, events.Pool{Name: grit, Left: max(c.HP-meat, 0), Max: c.MaxHP - meat})
		c.HP, c.MaxHP = min(c.HP, meat), meat
	}
	if c.HP >= c.MaxHP {
		c.Lift(wounded)
	} else if !c.Has(wounded) {
		c.Conditions = append(c.Conditions, events.Condition{Name: wounded, Modifier: -r.WoundPenalty})
	}
}

func (*meatAndGrit) Drop(_ *game.Game, c *game.Creature) {
	left, most := c.Vigour()
	c.HP, c.MaxHP = game.Either(c.HP > 0, left, c.HP), most
	c.RemovePool(grit)
	c.Lift(wounded)
}

func (*meatAndGrit) Wounded(g *game.Game, b *game.Blow) {
	if pool := b.To.Pool(grit); pool != nil {
		g.Say(b.To, "%s has %d grit and %d meat left.", b.To.Name, pool.Left, b.To.HP)
	}
}

func (*meatAndGrit) Rest(_ *game.Game, c *game.Creature, _ game.Rest) {
	if pool := c.Pool(grit); pool != nil && c.HP > 0 {
		pool.Left = pool.Max
	}
}

// Retune has Fit write the wound again, with its new penalty.
func (*meatAndGrit) Retune(_ *game.Game, c *game.Creature) {
	if !c.IsMonster() {
		c.Lift(wounded)
	}
}
