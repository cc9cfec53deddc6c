package rules

import (
	"math"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "ability-damage", Name: "Ability damage", Chapter: game.HitPoints, Job: game.ReachingZero, Uses: uses(game.WithAbilities, game.WithFullScores),
		Summary: "Past zero, or with no hit points at all, damage comes off the body's scores. A character fights on until none is left, and then dies. Rest gives points back.",
		Sheets:  "Dropping it gives back every point that was lost.",
	}, &abilityDamage{Abilities: list(game.Constitution), PerNight: 1})
}

type abilityDamage struct {
	Abilities []string `json:"abilities" max:"3" shape:"order" enum:"constitution,strength,dexterity" doc:"Those that take damage, in order."`
	PerNight  int      `json:"per_night" min:"0" max:"30" doc:"Points that a night gives back to each."`
}

func (r *abilityDamage) Validate() error {
	if len(r.Abilities) == 0 {
		return badSetting(`[["abilities" must name at least one|At least one ability must take the damage.]]`)
	}
	return nil
}

func lost(ability string) string { return ability + " lost" }

// unhurt is an ability as it will be once its damage has healed.
func unhurt(c *game.Creature, ability string) int {
	return c.Abilities[ability] + c.Marks[lost(ability)]
}

// hardiness is what constitution adds to a hit die. Hit dice last, so damage to the score does not count.
func hardiness(g *game.Game, c *game.Creature) int {
	if c.Marks[lost(game.Constitution)] > 0 && g.Since(game.RulesWithUnhurtScores) {
		return game.ScoreBonus(unhurt(c, game.Constitution))
	}
	return c.Modifier(game.Constitution)
}

func (r *abilityDamage) AtZero(g *game.Game, c *game.Creature, blow events.Felling) {
	left := 0
	for _, ability := range r.Abilities {
		if taken := min(blow.Excess, c.Abilities[ability]); taken > 0 {
			c.Abilities[ability], blow.Excess = c.Abilities[ability]-taken, blow.Excess-taken
			game.AddMark(&c.Marks, lost(ability), taken)
			g.Log("ability-damage", c, "lost %d %s, and had %d", taken, ability, c.Abilities[ability])
		}
		left += c.Abilities[ability]
	}
	if left == 0 {
		g.Kill(c, blow.By)
	}
}

// restore gives back points in any ability, since the settings may once have named others.
func restore(c *game.Creature, most int) {
	for _, ability := range game.SixAbilities {
		if back := min(most, c.Marks[lost(ability)]); back > 0 {
			c.SetAbility(ability, c.Abilities[ability]+back)
			game.AddMark(&c.Marks, lost(ability), -back)
		}
	}
}

func (r *abilityDamage) Rest(_ *game.Game, c *game.Creature, rest game.Rest) {
	restore(c, rest.Nights()*r.PerNight)
}

func (*abilityDamage) Drop(_ *game.Game, c *game.Creature) { restore(c, math.MaxInt) }
