package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "banked-damage", Name: "Banked damage", Chapter: game.HitPoints, Job: game.TakingDamage, Uses: uses(game.WithHitPoints, game.WithDamageRoll),
		Excludes: list("negative-hit-points", "pooled-combat"), DeedRolls: list("hit_die"),
		Summary: "Each hit die stands on its own. Damage removes the highest that it equals or exceeds; otherwise its dice are banked, and rolled again into the next hit. With no hit dice left, one is at zero.",
		Sheets:  "Each sheet keeps the hit dice that its hit points cover. Dropping it forgets what was banked.",
	}, &bankedDamage{Method: "recorded"})
}

type bankedDamage struct {
	Method string `json:"method" enum:"recorded,save" doc:"Compare with the recorded hit dice, or roll a hit die that must beat the damage."`
}

// Fit keeps hit points and hit dice in step: healing restores a die once it covers it, and spending loses one.
func (*bankedDamage) Fit(_ *game.Game, c *game.Creature) {
	lost, kept := slices.Sorted(slices.Values(c.HitDice)), []int(nil)
	for _, die := range c.Intact {
		if i := slices.Index(lost, die); i >= 0 && game.Total(kept)+die <= c.HP {
			lost, kept = slices.Delete(lost, i, i+1), append(kept, die)
		}
	}
	for _, die := range lost {
		if game.Total(kept)+die <= c.HP || len(kept) == 0 && c.HP > 0 {
			kept = append(kept, die)
		}
	}
	slices.Sort(kept)
	c.Intact = kept
}

func (*bankedDamage) Drop(_ *game.Game, c *game.Creature) { c.Intact, c.Banked = nil, nil }

func (*bankedDamage) Healed(_ *game.Game, c *game.Creature, _ bool) { c.Banked = nil }

func (r *bankedDamage) Absorb(g *game.Game, b *game.Blow, damage int) (int, bool) {
	const mostBanked = 100
	c := b.To
	if len(c.Intact) == 0 {
		return damage, true
	}
	if len(c.Banked) > 0 {
		var faces []int
		for _, sides := range c.Banked {
			faces = append(faces, g.Die(game.ForDamage, c, sides))
		}
		damage += game.Total(faces)
		g.Say(c, "The banked dice add %s, for %d.", game.Faces(faces), damage)
	}
	// The recorded dice are in rising order, so those before this index are no higher than the damage.
	beaten, _ := slices.BinarySearch(c.Intact, damage+1)
	if r.Method == "save" {
		face := g.Die("hit_die", c, c.HitDie)
		g.Say(c, "%s rolls a hit die: d%d (%d) against %d.", c.Name, c.HitDie, face, damage)
		beaten = flag(face <= damage)
	}
	if beaten == 0 {
		c.Banked = append(c.Banked, b.Dice[:min(len(b.Dice), max(mostBanked-len(c.Banked), 0))]...)
		g.Say(c, "That removes no hit die, and %s against %s.", game.Either(len(b.Dice) > 0, "is banked", "has no dice to bank"), c.Name)
		b.Damage = 0
		return 0, false
	}
	g.Say(c, "%s loses a hit die%s.", c.Name, prose.When(!c.Veiled, g.Words(": the %d", c.Intact[beaten-1])))
	c.Intact, c.Banked = slices.Delete(c.Intact, beaten-1, beaten), nil
	c.HP, b.Damage = min(c.HP, game.Total(c.Intact)), damage
	return 0, len(c.Intact) == 0
}
