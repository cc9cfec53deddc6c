package rules

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "target-number", Name: "Roll against a target number", Chapter: game.Tasks, Job: game.ResolvingTasks,
		Summary: "A task succeeds when a d20 plus the ability's bonus reaches the difficulty. The table may keep a fixed list of skills, each worth a bonus to those who have it.",
	}, &targetNumber{Normal: 12, SkillList: []string{}, SkillBonus: 2})
}

type targetNumber struct {
	Normal     int      `json:"normal" min:"2" max:"30" doc:"The target of a task that names no difficulty."`
	SkillList  []string `json:"skills" doc:"The fixed list of skills."`
	SkillBonus int      `json:"skill_bonus" min:"1" max:"10" doc:"What a listed skill on the sheet adds."`
}

func (r *targetNumber) Reads(_ *game.Creature, skill string) bool {
	return game.Knows(r.SkillList, skill)
}

func (r *targetNumber) Skills(*game.Creature) []string { return r.SkillList }

func (r *targetNumber) Trial(g *game.Game, t *game.Task) game.Trial {
	t.Help.Add(g, t.Actor.Modifier(t.Ability), t.Ability)
	t.Help.Add(g, flag(r.Reads(t.Actor, t.Skill) && game.Knows(t.Actor.Skills, t.Skill))*r.SkillBonus, t.Skill)
	target := cmp.Or(t.Difficulty, r.Normal)
	return game.OneDie(20, target-t.Help.Total, 20, g.Words("d20%s must reach %d", t.Help.Words, target))
}
