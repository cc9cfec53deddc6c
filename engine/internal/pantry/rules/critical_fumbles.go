package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "critical-fumbles", Name: "Critical fumbles", Chapter: game.Combat, Uses: uses(game.WithAttackRoll),
		Summary: "The worst misses cost the attacker: a dropped weapon, spoiled gear, or a wound.",
		Deeds:   []*game.DeedKind{{Name: "recover", Label: "Pick up the weapon", Fallback: true, Vet: vetRecover, Do: recoverWeapon}},
	}, &criticalFumbles{Trigger: "minimum", Margin: 10, UpTo: 2, Effect: "drop", Damage: "d4"})
}

type criticalFumbles struct {
	Trigger string `json:"trigger" enum:"minimum,margin,exact,range" doc:"A 1; missing by the margin; missing by exactly one; or a face in the range."`
	Margin  int    `json:"margin" min:"1" max:"20" doc:"For the margin trigger."`
	UpTo    int    `json:"up_to" min:"1" max:"10" doc:"The highest face of the range."`
	Effect  string `json:"effect" enum:"drop,degrade,damage" doc:"The weapon takes an action to pick up; armour or weapon is spoiled; or the attacker is hurt."`
	Damage  string `json:"damage" max:"20" format:"dice" doc:"For the damage effect."`
}

// dropped is the mark of a weapon on the ground.
func dropped(weapon string) string { return "dropped " + weapon }

func (r *criticalFumbles) Judge(g *game.Game, b *game.Blow) {
	if !b.IsAttack() || !b.Missed {
		return
	}
	switch r.Trigger {
	case "margin":
		b.Fumble = -b.Margin >= r.Margin
	case "exact":
		b.Fumble = b.Margin == -1
	default:
		b.Fumble = b.Natural <= game.Either(r.Trigger == "range", r.UpTo, 1)
	}
	if b.Fumble {
		g.Say(b.From, "The miss is a fumble (%s), for %s.", r.Trigger, r.Effect)
	}
}

func (r *criticalFumbles) Follow(g *game.Game, b *game.Blow) {
	switch c := b.From; {
	case !b.Fumble:
	case r.Effect == "damage":
		g.Deal("critical-fumbles", nil, c, r.Damage).Text = "a fumble"
	case r.Effect == "degrade":
		spoil(g, c, game.Armour, game.Weapon)
	case b.With != "":
		game.Mark(&c.Fighter.Marks, dropped(b.With), 1)
		g.Happen("fumble", c, "%s", game.Either(c.IsMonster(), "was thrown off balance", "dropped the "+b.With))
	}
}

func (*criticalFumbles) VetDeed(g *game.Game, d *game.Deed) error {
	if d.Kind.Attacks && len(d.Actor.Fighter.Marks) > 0 && d.Actor.Fighter.Marks[dropped(d.Weapon().Name)] > 0 {
		return g.Refuse("weapon_dropped", "%s must recover the %s first.", d.Actor.Name, d.Weapon().Name)
	}
	return nil
}

func vetRecover(g *game.Game, d *game.Deed) error {
	if !slices.ContainsFunc(d.Actor.Gear, func(item events.Item) bool { return d.Actor.Fighter.Marks[dropped(item.Name)] > 0 }) {
		return g.Refuse("nothing_dropped", "%s has dropped nothing.", d.Actor.Name)
	}
	return nil
}

func recoverWeapon(g *game.Game, d *game.Deed) {
	for _, item := range d.Actor.Gear {
		game.Mark(&d.Actor.Fighter.Marks, dropped(item.Name), 0)
	}
	g.Happen("recover", d.Actor, "%s", game.Either(d.Actor.IsMonster(), "recovered", "snatched up the fallen weapon"))
}
