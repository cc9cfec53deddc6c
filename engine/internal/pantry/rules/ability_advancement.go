package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "ability-advancement", Name: "Ability advancement", Chapter: game.AbilityScores, Job: game.RaisingAbilities, Uses: uses(game.WithAbilities),
		Summary: "Every few levels the player raises abilities of their choice by one.", Sheets: "Dropping it forgets points not yet placed.",
		Commands: []game.Spec{game.Define[raiseAbility](game.Spec{
			Type: "ability.raise", Label: "Raise an ability", When: game.BetweenFights, Summary: "Place a point that a new level gave.",
		})},
	}, &abilityAdvancement{Every: 4, Points: 1})
}

type abilityAdvancement struct {
	Every  int `json:"every" min:"1" max:"10" doc:"Levels that are a multiple of this give points."`
	Points int `json:"points" min:"1" max:"6" doc:"How many."`
}

const abilityPoints = "ability points"

func (r *abilityAdvancement) Advance(g *game.Game, c *game.Creature) {
	if c.Level%r.Every == 0 {
		game.AddMark(&c.Marks, abilityPoints, r.Points)
		g.Log("advancement", c, "earned %s", prose.Count(r.Points, "ability point"))
	}
}

func (*abilityAdvancement) Drop(_ *game.Game, c *game.Creature) {
	game.Mark(&c.Marks, abilityPoints, 0)
}

type raiseAbility struct {
	game.Input
	Character string `json:"character" max:"100"`
	Ability   string `json:"ability" enum:"strength,dexterity,constitution,intelligence,wisdom,charisma,luck" pick:"ability"`
}

func (r *raiseAbility) Play(g *game.Game) error {
	c, err := g.Own(r.Character)
	if err != nil {
		return err
	}
	if !r.Offered(g, c) {
		return g.Refuse("no_points", "%s has no ability point to place.", c.Name)
	}
	if err := g.VetAbility(c, r.Ability); err != nil {
		return err
	}
	if unhurt(c, r.Ability) >= game.ToScale(c.Scale, 20) {
		return g.Refuse("out_of_range", "%s's %s can go no higher.", c.Name, r.Ability)
	}
	game.AddMark(&c.Marks, abilityPoints, -1)
	raise(g, c, r.Ability)
	return nil
}

func raise(g *game.Game, c *game.Creature, ability string) {
	c.Abilities[ability]++
	g.Log("advancement", c, "raised %s to %d", ability, unhurt(c, ability))
	g.Refresh(c)
}

func (*raiseAbility) Offered(_ *game.Game, c *game.Creature) bool { return c.Marks[abilityPoints] > 0 }

func (*raiseAbility) Urgent(*game.Game) bool { return true }
