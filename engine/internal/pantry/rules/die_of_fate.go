package rules

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "die-of-fate", Name: "Die of fate", Chapter: game.Simulation, PeaceRolls: list("fate"),
		Summary: "When nobody knows how a thing stands, the table agrees on odds, and a die settles it. The question and its odds go in the journal first.",
		Commands: []game.Spec{game.Define[askFate](game.Spec{
			Type: "fate.roll", Label: "Ask the die of fate", Group: game.GroupTasks, Access: decide.GMOnly, Rolls: list("fate"),
			Summary: "Settle a question of yes or no, on odds that the table has agreed.",
		})},
	}, &dieOfFate{Sides: 6})
}

type dieOfFate struct {
	Sides int `json:"sides" min:"2" max:"100" doc:"The die, unless a question names another."`
}

type askFate struct {
	game.Input
	Question string `json:"question"`
	Chance   int    `json:"chance" min:"1" max:"99" doc:"How many faces mean yes."`
	OutOf    int    `json:"out_of,omitempty" min:"2" max:"100" form:"more" doc:"The sides of the die."`
	Secret   bool   `json:"secret,omitempty" form:"more"`
}

func (a *askFate) Play(g *game.Game) error {
	sides := cmp.Or(a.OutOf, game.Settings[*dieOfFate](g).Sides)
	if a.Chance >= sides {
		return g.Refuse("no_doubt", "%d in %d leaves nothing to chance.", a.Chance, sides)
	}
	g.Hide(a.Secret)
	trial := game.OneDie(sides, 1, a.Chance, "")
	g.Stake(events.StakesSet{Stakes: a.Question, Needs: trial.Needs(), Odds: trial.Odds()})
	face := g.Die("fate", nil, sides)
	g.Say(nil, "The die of fate shows %d: %s.", face, game.Either(face <= a.Chance, "yes", "no"))
	g.Judged(trial.Odds(), face <= a.Chance)
	g.Tell(&events.TaskResolved{Stakes: a.Question, Kind: events.TaskFate, Success: face <= a.Chance})
	return nil
}
