package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "turn-taking", Name: "Turn taking", Chapter: game.Initiative, Job: game.OrderingTurns, Rolls: initiativeRolls,
		Summary: "The sides dice for the first move, then take turns to put one fighter forward. When a side runs out, the rest of the other acts.",
	}, &turnTaking{rollsForOrder: adding()})
}

type turnTaking struct {
	EachRound bool `json:"each_round" doc:"Dice for the first move every round."`
	rollsForOrder
}

const partyToMove = "party to move"

func (r *turnTaking) Order(g *game.Game) {
	if g.Fight.Round == 1 || r.EachRound {
		winner, _ := r.contest(g, 6)
		setLeader(g, winner)
	}
	game.Mark(&g.Fight.Marks, partyToMove, flag(leader(g) == events.SideParty))
}

func (*turnTaking) Narrow(g *game.Game, up []*game.Creature) []*game.Creature {
	return game.Highest(up, func(c *game.Creature) int {
		return flag(flag(c.Fighter.Side == events.SideParty) == g.Fight.Marks[partyToMove])
	})
}

func (*turnTaking) AfterTurn(g *game.Game, c *game.Creature) {
	game.Mark(&g.Fight.Marks, partyToMove, flag(c.Fighter.Side == events.SideFoes))
}
