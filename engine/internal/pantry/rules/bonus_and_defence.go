package rules

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "bonus-and-defence", Name: "Bonus and defence", Chapter: game.AbilityScores, Job: game.MakingAbilities,
		Uses: uses(game.WithAbilities), Removes: uses(game.WithFullScores), Needs: list("target-number"),
		PeaceRolls: list(game.ForAbilities),
		Summary:    "An ability is the lowest of 3d6, added whole to rolls. That plus 10 is its defence: the target of a task against the character.",
		Sheets:     "Scores become bonuses of 1 to 6. Dropping it brings back the scores.",
	}, &bonusAndDefence{})
}

type bonusAndDefence struct{ rolledAbilities }

func (*bonusAndDefence) Generate(g *game.Game, c *game.Creature, _ map[string]int) {
	c.Scale = game.ScaleDefence
	for _, ability := range game.SixAbilities {
		faces := g.Dice(game.ForAbilities, c, 3, 6)
		c.SetAbility(ability, slices.Min(faces))
		g.Say(c, "%s: the lowest of 3d6 (%s) is %d.", prose.Capitalise(ability), game.Faces(faces), slices.Min(faces))
	}
}

func (*bonusAndDefence) Fit(_ *game.Game, c *game.Creature) {
	c.Rescale(game.ScaleDefence)
	c.Defences = maps.Clone(c.Abilities)
	for ability := range c.Defences {
		c.Defences[ability] += 10
	}
}

func (*bonusAndDefence) Drop(_ *game.Game, c *game.Creature) {
	c.Rescale("")
	c.Defences = nil
}

func (*bonusAndDefence) VetTask(g *game.Game, t *game.Task) error {
	if t.Against != "" && (t.Ability == "" || t.Difficulty != 0) {
		return g.Refuse("bad_task", "A task against someone names an ability and no difficulty: their defence is the difficulty.")
	}
	return nil
}

// Help gives a monster, in an ability that it lacks, a bonus of its hit dice.
func (*bonusAndDefence) Help(g *game.Game, t *game.Task) {
	if rival := g.Creature(t.Against); rival != nil {
		t.Difficulty = cmp.Or(rival.Defences[t.Ability], 10+rival.Level)
		g.Say(t.Actor, "%s's %s defence is %d.", rival.Name, t.Ability, t.Difficulty)
	}
}
