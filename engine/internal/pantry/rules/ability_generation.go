package rules

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "ability-generation", Name: "Generating ability scores", Chapter: game.AbilityScores, Job: game.MakingAbilities, Uses: uses(game.WithAbilities, game.WithFullScores),
		PeaceRolls: list(game.ForAbilities),
		Summary:    "A new adventurer's scores are rolled or bought, not written at will. One who names no class gets the one that suits the roll.",
		Sheets:     "Scores that exist stay.",
		Commands: []game.Spec{game.Define[swapAbilities](game.Spec{
			Type: "ability.swap", Label: "Swap two scores", When: game.BetweenFights, Summary: "Swap two of a new adventurer's scores, before the first fight or experience.",
		})},
	}, &abilityGeneration{Method: "in-order", Points: 69})
}

type abilityGeneration struct {
	Method string `json:"method" enum:"in-order,point-buy,4d6-drop-lowest,swap,arrange" doc:"3d6 in order; scores written within a budget; the best three of 4d6; 3d6 with one swap; or 3d6 placed at will."`
	Points int    `json:"points" min:"60" max:"108" doc:"The most that bought scores may add up to."`
}

const swapsLeft = "swaps left"

// rolledAbilities is embedded in the rules under which nobody writes their own scores.
type rolledAbilities struct{}

func (rolledAbilities) VetAbilities(g *game.Game, given map[string]int) error {
	if len(given) > 0 {
		return g.Refuse("abilities_are_rolled", `Abilities are rolled at this table. Type [[the dice in as "faces"|in your own dice]], or the GM can copy a sheet [["as_written"|as written]].`)
	}
	return nil
}

func (r *abilityGeneration) VetAbilities(g *game.Game, given map[string]int) error {
	if r.Method != "point-buy" {
		return rolledAbilities{}.VetAbilities(g, given)
	}
	total := 0
	for _, ability := range game.SixAbilities {
		score := cmp.Or(given[ability], game.AverageScore)
		if total += score; score < 3 || score > 18 {
			return g.Refuse("out_of_range", "A bought score is from 3 to 18, and %s is %d.", ability, score)
		}
	}
	if total > r.Points || given[game.Luck] > 0 {
		return g.Refuse("over_budget", "The six scores may add up to %d, and these come to %d. Luck cannot be bought.", r.Points, total)
	}
	return nil
}

func (r *abilityGeneration) Generate(g *game.Game, c *game.Creature, _ map[string]int) {
	if r.Method == "point-buy" {
		return
	}
	for _, ability := range game.SixAbilities {
		faces := g.Dice(game.ForAbilities, c, 3+flag(r.Method == "4d6-drop-lowest"), 6)
		score := game.Total(faces) - flag(len(faces) > 3)*slices.Min(faces)
		g.Say(c, "%s: %dd6 (%s) gives %d.", prose.Capitalise(ability), len(faces), game.Faces(faces), score)
		c.SetAbility(ability, score)
	}
	// Five swaps can put six scores in any order.
	game.Mark(&c.Marks, swapsLeft, flag(r.Method == "swap")+5*flag(r.Method == "arrange"))
}

func (r *abilityGeneration) Join(g *game.Game, c *game.Creature, _ string) { r.Drop(g, c) }

func (*abilityGeneration) Drop(_ *game.Game, c *game.Creature) { game.Mark(&c.Marks, swapsLeft, 0) }

type swapAbilities struct {
	game.Input
	Character string `json:"character" max:"100"`
	One       string `json:"one" enum:"strength,dexterity,constitution,intelligence,wisdom,charisma" pick:"ability"`
	Other     string `json:"other" enum:"strength,dexterity,constitution,intelligence,wisdom,charisma" pick:"ability"`
}

func (s *swapAbilities) Play(g *game.Game) error {
	c, err := g.Own(s.Character)
	if err != nil {
		return err
	}
	if !s.Offered(g, c) {
		return g.Refuse("no_swaps", "%s has no swap left.", c.Name)
	}
	if err := cmp.Or(g.VetAbility(c, s.One), g.VetAbility(c, s.Other)); err != nil {
		return err
	}
	was := hardiness(g, c)
	c.Abilities[s.One], c.Abilities[s.Other] = c.Abilities[s.Other], c.Abilities[s.One]
	if g.Since(game.RulesWithUnhurtScores) {
		// What a score has lost comes back to that score, wherever it now stands.
		one, other := c.Marks[lost(s.One)], c.Marks[lost(s.Other)]
		game.Mark(&c.Marks, lost(s.One), other)
		game.Mark(&c.Marks, lost(s.Other), one)
	}
	game.AddMark(&c.Marks, swapsLeft, -1)
	g.Log("swap", c, "swapped %s and %s", s.One, s.Other)
	dice := slices.Clone(c.HitDice)
	for i := range dice {
		dice[i] = max(dice[i]+flag(g.Book.Doing(game.GivingHitPoints) != "")*(hardiness(g, c)-was), 1)
	}
	g.SetHitDice(c, dice)
	return nil
}

func (*swapAbilities) Offered(_ *game.Game, c *game.Creature) bool {
	return c.Marks[swapsLeft] > 0 && c.XP == 0
}
