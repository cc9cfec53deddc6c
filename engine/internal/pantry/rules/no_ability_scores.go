package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "no-ability-scores", Name: "No ability scores", Chapter: game.AbilityScores, Job: game.MakingAbilities, Removes: uses(game.WithAbilities, game.WithFullScores),
		Summary: "Characters have traits in words, and no scores. A task that names a trait on the sheet, as its skill, gets a bonus.",
		Sheets:  "Scores are put aside until it is dropped. A sheet with no traits gets one for each score of 13 or more.",
	}, &noAbilityScores{Bonus: 3})
}

type noAbilityScores struct {
	Bonus int `json:"bonus" min:"1" max:"10" doc:"What a trait adds, in points of a d20."`
}

func (*noAbilityScores) Shelves() []string { return game.AllAbilities }

func (*noAbilityScores) Adopt(_ *game.Game, c *game.Creature) {
	if len(c.Traits) > 0 {
		return
	}
	for i, trait := range list("strong", "nimble", "hardy", "clever", "shrewd", "winning") {
		if c.Score(game.SixAbilities[i]) >= 13 {
			c.Traits = append(c.Traits, trait)
		}
	}
}

func (*noAbilityScores) Fit(_ *game.Game, c *game.Creature) { c.Shelve(game.AllAbilities...) }

func (*noAbilityScores) Drop(_ *game.Game, c *game.Creature) { c.Unshelve(game.SixAbilities...) }

func (*noAbilityScores) VetAbilities(g *game.Game, given map[string]int) error {
	if len(given) > 0 {
		return g.Refuse("no_such_ability", `This table has no ability scores. Give [["traits"|traits]] instead.`)
	}
	return nil
}

func (*noAbilityScores) Generate(*game.Game, *game.Creature, map[string]int) {}

func (*noAbilityScores) Reads(c *game.Creature, skill string) bool {
	return game.Knows(c.Traits, skill)
}

func (*noAbilityScores) Skills(c *game.Creature) []string { return c.Traits }

func (r *noAbilityScores) Help(g *game.Game, t *game.Task) {
	t.Help.Add(g, flag(r.Reads(t.Actor, t.Skill))*r.Bonus, t.Skill)
}
