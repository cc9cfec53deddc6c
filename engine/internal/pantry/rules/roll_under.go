package rules

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "roll-under", Name: "Roll under ability", Chapter: game.Tasks, Job: game.ResolvingTasks, Uses: uses(game.WithAbilities, game.WithFullScores),
		Summary: "A task succeeds on a d20 strictly under the ability's score, less any difficulty.",
	}, &rollUnder{})
}

type rollUnder struct{ underScore }

// underScore is embedded in the rules that roll under an ability.
type underScore struct {
	Equal bool `json:"equal" doc:"Rolling the score itself succeeds too."`
}

func (underScore) VetTask(g *game.Game, t *game.Task) error {
	if t.Ability == "" && t.Skill == "" {
		return g.Refuse("field_needed", `[["ability"|An ability]] is needed: there must be a score to roll under.`)
	}
	return nil
}

// top returns the highest face that the score alone allows, with words for the working.
func (u underScore) top(g *game.Game, t *game.Task) (int, string) {
	score := t.Actor.Score(t.Ability)
	return score - flag(!u.Equal), g.Words("%s %s %d", game.Either(u.Equal, "at most", "under"), cmp.Or(t.Ability, "an average"), score)
}

func (r *rollUnder) Trial(g *game.Game, t *game.Task) game.Trial {
	top, words := r.top(g, t)
	t.Help.Add(g, -t.Difficulty, "difficulty")
	return game.OneDie(20, 1, top+t.Help.Total, words+t.Help.Words)
}
