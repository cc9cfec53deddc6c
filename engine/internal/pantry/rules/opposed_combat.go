package rules

import (
	"strconv"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "opposed-combat", Name: "Opposed combat", Chapter: game.Combat, Job: game.ResolvingAttacks, Uses: uses(game.WithAttackRoll), DeedRolls: list(forDefence),
		Summary: "Hand to hand, both fighters roll, adding their armour class above 10, and the higher wounds the other. Shots, and blows at the helpless, are rolled as usual.",
	}, &opposedCombat{})
}

type opposedCombat struct {
	Spite     int `json:"spite" min:"0" max:"10" doc:"Damage that the loser deals the winner all the same."`
	Initiator int `json:"initiator" min:"0" max:"10" doc:"Added to the roll of the one who attacks."`
}

const (
	forDefence = "defence"
	// riposte marks the blow of a defender who has already won the exchange.
	riposte = "riposte"
)

func (r *opposedCombat) Strike(g *game.Game, b *game.Blow) bool {
	if b.Marks[riposte] > 0 {
		return true
	}
	if game.Tagged(b.Weapon, game.Missile) || !g.Ready(b.To) {
		return false
	}
	back := g.Swing(b.To, b.From, handWeapon(b.To))
	g.ReadyBlow(back)
	ours := r.roll(g, b, r.Initiator, func() (int, string) { return g.AttackDie(b) })
	theirs := r.roll(g, back, 0, func() (int, string) { return g.D20(forDefence, b.To, events.Edge{}) })
	b.Margin, back.Margin = ours-theirs, theirs-ours
	b.Missed, back.Stopped = ours <= theirs, theirs <= ours
	game.Mark(&back.Marks, riposte, 1)
	if won := game.Either(b.Missed, back, b); r.Spite > 0 && ours != theirs {
		g.Deal("opposed-combat", won.To, won.From, strconv.Itoa(r.Spite)).Text = "spite"
	}
	return true
}

func (*opposedCombat) roll(g *game.Game, b *game.Blow, initiator int, die func() (int, string)) int {
	sum := g.AttackBonus(b)
	sum.Add(g, g.ArmourClass(b.From)-10, "armour")
	sum.Add(g, initiator, "for attacking")
	face, words := die()
	b.Natural = face
	g.Say(b.From, "%s against %s: %s%s = %d.", b.From.Name, b.To.Name, words, sum.Words, face+sum.Total)
	return face + sum.Total
}

// handWeapon is what a defender strikes back with: never a bow, nor a weapon that lies on the ground.
func handWeapon(c *game.Creature) events.Item {
	for _, item := range c.Gear {
		if item.Kind == game.Weapon && !game.Tagged(item, game.Missile) && c.Fighter.Marks[dropped(item.Name)] == 0 {
			return item
		}
	}
	return c.Unarmed()
}
