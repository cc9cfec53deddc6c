package rules

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "weapon-tags", Name: "Weapon tags", Chapter: game.Combat,
		Summary: "A weapon's tags count. Heavy keeps the better of two damage rolls; crushing ignores a point of armour; elegant may use dexterity; long strikes first in round one; versatile adds 1 to armour class.",
		Sheets:  "A versatile weapon in hand changes armour class.",
	}, &weaponTags{Tags: list("heavy", "crushing", "elegant", "long", "versatile")})
}

type weaponTags struct {
	Tags []string `json:"tags" max:"5" enum:"heavy,crushing,elegant,long,versatile" doc:"Those that count."`
}

func (r *weaponTags) has(weapon events.Item, tag string) bool {
	return game.Tagged(weapon, tag) && slices.Contains(r.Tags, tag)
}

func (r *weaponTags) Ready(g *game.Game, b *game.Blow) {
	b.Twice, b.Pierce = r.has(b.Weapon, "heavy"), flag(r.has(b.Weapon, "crushing"))
	if r.has(b.Weapon, "elegant") && b.From.Modifier(game.Dexterity) > b.From.Modifier(b.Ability) {
		b.Ability = game.Dexterity
	}
	if len(b.Weapon.Tags) > 0 {
		g.Cite("weapon-tags")
	}
}

// Aim counts crushing only while armour is part of armour class.
func (*weaponTags) Aim(g *game.Game, b *game.Blow, sum *game.Sum) {
	if _, reduces := game.Find[*armourReduction](g); !reduces {
		sum.Add(g, min(b.Pierce, b.To.Armour()), "crushing")
	}
}

func (r *weaponTags) ArmourClass(_ *game.Game, c *game.Creature) int {
	return flag(r.has(c.Weapon(), "versatile"))
}

// A turnDealer hands out a round's turns one at a time, and can hand one out early.
type turnDealer interface {
	dealTurn(c *game.Creature)
}

func (r *weaponTags) StartRound(g *game.Game) {
	if g.Fight.Round > 1 {
		return
	}
	for _, c := range ready(g) {
		if r.has(c.Weapon(), "long") {
			if dealer, deals := game.Find[turnDealer](g); deals {
				dealer.dealTurn(c)
			}
			c.Fighter.First = true
			g.Say(c, "%s's long weapon strikes first.", c.Name)
		}
	}
}

func (r *weaponTags) Figure(c *game.Creature) (label, value string) {
	counted := slices.DeleteFunc(slices.Clone(r.Tags), func(tag string) bool { return !game.Tagged(c.Weapon(), tag) })
	return "Weapon", strings.Join(counted, ", ")
}
