package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "critical-hits", Name: "Critical hits", Chapter: game.Combat, Uses: uses(game.WithAttackRoll),
		Summary: "Some hits are better than others. The table picks what makes one critical, and what it then does.",
	}, &criticalHits{Trigger: "maximum", Margin: 10, From: 19, Classes: []string{}, Effect: "double-damage"})
}

type criticalHits struct {
	Trigger string   `json:"trigger" enum:"maximum,margin,exact,range" doc:"A 20; beating the target by the margin; matching it exactly; or a wider range for keen weapons and some classes."`
	Margin  int      `json:"margin" min:"1" max:"20" doc:"For the margin trigger."`
	From    int      `json:"from" min:"2" max:"20" doc:"The lowest face of the wider range."`
	Classes []string `json:"classes" doc:"The classes that have it with any weapon."`
	Effect  string   `json:"effect" enum:"double-damage,double-dice,slay,sunder,injury" doc:"Twice the damage; twice the dice; death to a monster of lower level; a point off armour, or else a broken weapon; or an injury at -2."`
}

func (r *criticalHits) Judge(g *game.Game, b *game.Blow) {
	if !b.IsHit() {
		return
	}
	switch r.Trigger {
	case "margin":
		b.Critical = b.Margin >= r.Margin
	case "exact":
		b.Critical = b.Margin == 0
	default:
		wide := r.Trigger == "range" && (game.Tagged(b.Weapon, "keen") || game.Knows(r.Classes, b.From.Class))
		b.Critical = b.Natural >= game.Either(wide, r.From, 20)
	}
	if b.Critical {
		g.Say(b.From, "The hit is critical (%s), for %s.", r.Trigger, g.Term(r.Effect))
	}
}

func (r *criticalHits) Follow(g *game.Game, b *game.Blow) {
	switch {
	case !b.Critical:
	case r.Effect == "slay":
		b.Deadly = b.To.IsMonster() && b.To.Level < b.From.Level
	case r.Effect == "sunder":
		spoil(g, b.To, game.Armour, game.Shield, game.Weapon)
	case r.Effect == "injury":
		b.Condition = &events.Condition{Name: "crippled", Modifier: -2}
	}
}

// spoil harms the first of these kinds of gear that a creature has: armour loses a point, and a weapon breaks.
func spoil(g *game.Game, c *game.Creature, kinds ...string) {
	for _, kind := range kinds {
		switch item := c.Best(kind); {
		case item == nil, kind == game.Weapon && c.IsMonster():
		case item.Armour > 1:
			item.Armour--
			g.Happen("spoil", c, "had a piece torn from the %s", item.Name)
			g.Refresh(c)
			return
		default:
			g.Happen("spoil", c, "was left with a ruined %s", item.Name)
			g.Lose(c, item.Name, 1)
			return
		}
	}
}

func (r *criticalHits) Worsen(_ *game.Game, b *game.Blow) {
	if b.Critical && r.Effect == "double-dice" {
		b.Dice = slices.Repeat(b.Dice, 2)
	}
}

// Multiply also doubles damage that has no dice to double.
func (r *criticalHits) Multiply(g *game.Game, b *game.Blow) {
	if b.Critical && (r.Effect == "double-damage" || r.Effect == "double-dice" && len(b.Dice) == 0) {
		b.Damage *= 2
		g.Say(b.From, "Doubled, that is %d.", b.Damage)
	}
}
