package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "intent-and-action", Name: "Intent and action phases", Chapter: game.Initiative, Job: game.OrderingTurns, Rolls: initiativeRolls,
		Summary: "Everyone rolls, then commits to a deed, and the deeds come off from the highest roll down. One whose target has already fallen is wasted.",
	}, &intentAndAction{Sides: 10, Declare: "any", rollsForOrder: adding(game.Dexterity)})
}

type intentAndAction struct {
	Sides   int    `json:"sides" min:"4" max:"20" doc:"The die."`
	Declare string `json:"declare" enum:"any,lowest-first,highest-first" doc:"The order in which intents are stated."`
	rollsForOrder
}

func (r *intentAndAction) Order(g *game.Game) {
	for _, c := range ready(g) {
		c.Fighter.Rank = r.rollFor(g, c, r.Sides)
	}
}

func (r *intentAndAction) Declaring() game.Declaring {
	sign := flag(r.Declare == "highest-first") - flag(r.Declare == "lowest-first")
	return game.Declaring{Rank: func(c *game.Creature) int { return sign * c.Fighter.Rank }}
}
