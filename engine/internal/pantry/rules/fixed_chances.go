package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/names"
)

func init() {
	game.Register(game.Entry{
		ID: "fixed-chances", Name: "Fixed chances", Chapter: game.Tasks,
		Summary: "Some tasks have set odds, by class, ancestry and level. A task that names one as its skill uses them, whatever other rule resolves tasks.",
	}, &fixedChances{Table: []fixedChance{
		{Task: "notice a secret door", Who: "elf", Chance: 1, OutOf: 6},
		{Task: "search", Who: "elf", Chance: 2, OutOf: 6}, {Task: "search", Chance: 1, OutOf: 6},
		{Task: "listen", Who: "thief", Chance: 2, OutOf: 6}, {Task: "listen", Chance: 1, OutOf: 6},
		{Task: "force a door", Chance: 2, OutOf: 6},
		{Task: "climb", Who: "thief", Chance: 25, OutOf: 100, PerLevel: 5},
		{Task: "pick a lock", Who: "thief", Chance: 20, OutOf: 100, PerLevel: 5},
		{Task: "sneak", Who: "thief", Chance: 30, OutOf: 100, PerLevel: 5},
	}})
}

type fixedChances struct {
	Table []fixedChance `json:"table" hint:"Each task has a chance out of so many. The first line that fits is used." doc:"Lines of task, chance, out_of, and any who (a class or ancestry) and per_level. The first that fits is used."`
}

type fixedChance struct {
	Task     string `json:"task" max:"100"`
	Who      string `json:"who,omitempty" max:"100" label:"Class or ancestry"`
	Chance   int    `json:"chance" min:"1" max:"100"`
	OutOf    int    `json:"out_of" min:"2" max:"100"`
	PerLevel int    `json:"per_level,omitempty" min:"0" max:"100"`
}

func (r *fixedChances) Validate() error {
	for _, line := range r.Table {
		if line.Chance > line.OutOf {
			return badSetting("[[the|The]] chance to %s is %d in %d, which is more than certain[[|.]]", line.Task, line.Chance, line.OutOf)
		}
	}
	return nil
}

func (r *fixedChances) find(c *game.Creature, task string) int {
	return slices.IndexFunc(r.Table, func(line fixedChance) bool {
		return names.Same(line.Task, task) && (line.Who == "" || game.Knows(list(c.Class, c.Ancestry), line.Who))
	})
}

func (r *fixedChances) Reads(c *game.Creature, skill string) bool { return r.find(c, skill) >= 0 }

func (r *fixedChances) Skills(*game.Creature) (skills []string) {
	for _, line := range r.Table {
		skills = append(skills, line.Task)
	}
	return skills
}

func (r *fixedChances) Special(g *game.Game, t *game.Task) (game.Trial, bool) {
	i := r.find(t.Actor, t.Skill)
	if i < 0 {
		return game.Trial{}, false
	}
	line := r.Table[i]
	var sum game.Sum
	sum.Add(g, line.PerLevel*(t.Actor.Level-1), "for level")
	sum.AddScaled(g, t.Help.Total*line.OutOf/20, t.Help)
	sum.Add(g, -t.Difficulty, "difficulty")
	return game.OneDie(line.OutOf, 1, line.Chance+sum.Total, g.Words("the fixed chance to %s is %d%s", line.Task, line.Chance, sum.Words)), true
}
