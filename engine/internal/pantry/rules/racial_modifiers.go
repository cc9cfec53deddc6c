package rules

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/names"
)

func init() {
	game.Register(game.Entry{
		ID: "racial-modifiers", Name: "Racial modifiers", Chapter: game.AbilityScores, Uses: uses(game.WithAbilities, game.WithFullScores),
		Summary: "A new adventurer's ancestry adds to some scores, or scales them.", Sheets: "Scores that exist stay.",
	}, &racialModifiers{Table: []ancestryModifier{
		{Ancestry: "dwarf", Ability: game.Constitution, Add: 2}, {Ancestry: "dwarf", Ability: game.Charisma, Add: -1},
		{Ancestry: "elf", Ability: game.Dexterity, Add: 1}, {Ancestry: "elf", Ability: game.Constitution, Add: -1},
		{Ancestry: "fairy", Ability: game.Strength, Percent: 25}, {Ancestry: "fairy", Ability: game.Dexterity, Add: 3},
	}})
}

type racialModifiers struct {
	Table []ancestryModifier `json:"table" hint:"Each line scales a score by a percentage, or adds to it. Scores are rounded down, to no less than 1." doc:"Lines of ancestry, ability, and add or percent. Scores are rounded down, to no less than 1."`
}

type ancestryModifier struct {
	Ancestry string `json:"ancestry" max:"100"`
	Ability  string `json:"ability" enum:"strength,dexterity,constitution,intelligence,wisdom,charisma"`
	Add      int    `json:"add,omitempty" min:"-10" max:"10"`
	Percent  int    `json:"percent,omitempty" min:"1" max:"300"`
}

func (r *racialModifiers) Raise(g *game.Game, c *game.Creature) {
	for _, line := range r.Table {
		if was := c.Abilities[line.Ability]; names.Same(line.Ancestry, c.Ancestry) {
			c.SetAbility(line.Ability, min(max(was*cmp.Or(line.Percent, 100)/100+line.Add, 1), 30))
			g.Say(c, "Being %s turns %s %d into %d.", line.Ancestry, line.Ability, was, c.Abilities[line.Ability])
		}
	}
}
