package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "roll-between", Name: "Roll under ability, over difficulty", Chapter: game.Tasks, Job: game.ResolvingTasks, Uses: uses(game.WithAbilities, game.WithFullScores),
		Summary: "A task succeeds on a d20 above the difficulty and under the score. The odds are those of taking the difficulty as a penalty, with no sums.",
	}, &rollBetween{})
}

type rollBetween struct{ underScore }

func (r *rollBetween) Trial(g *game.Game, t *game.Task) game.Trial {
	top, words := r.top(g, t)
	// Help lowers the difficulty, and once that is gone raises the top.
	faces := min(max(top-t.Difficulty+t.Help.Total, 0), 20)
	high := min(max(top, faces), 20)
	return game.OneDie(20, high-faces+1, high, g.Words("over difficulty %d and %s%s", t.Difficulty, words, t.Help.Words))
}
