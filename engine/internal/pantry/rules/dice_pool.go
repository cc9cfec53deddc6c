package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "dice-pool", Name: "Dice pool", Chapter: game.Tasks, Job: game.ResolvingTasks,
		Summary: "A task rolls more dice the abler one is, and counts the high ones. The difficulty is the successes needed, and any more are its degree.",
	}, &dicePool{Dice: 3, Sides: 6, Target: 5})
}

type dicePool struct {
	Dice   int `json:"dice" min:"1" max:"8" doc:"The pool of an average character. The ability's bonus adds dice, and so does every 2 points of help."`
	Sides  int `json:"sides" min:"4" max:"20" doc:"Their sides."`
	Target int `json:"target" min:"2" max:"20" doc:"This face or higher is a success."`
}

func (r *dicePool) Validate() error {
	if r.Target > r.Sides {
		return badSetting(`[["target" may not be above "sides"|The target may not be above the number of sides.]]`)
	}
	return nil
}

func (r *dicePool) Trial(g *game.Game, t *game.Task) game.Trial {
	var sum game.Sum
	sum.Add(g, t.Actor.Modifier(t.Ability), t.Ability)
	sum.AddScaled(g, t.Help.Total/2, t.Help)
	return game.Trial{
		Dice: min(max(r.Dice+sum.Total, 1), game.MaxPool), Sides: r.Sides, Low: r.Target, High: r.Sides, Need: max(t.Difficulty, 1),
		Pool: true, Working: g.Words("a pool of %d%s", r.Dice, sum.Words),
	}
}
