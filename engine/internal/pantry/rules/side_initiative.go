package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "side-initiative", Name: "Initiative by sides", Chapter: game.Initiative, Job: game.OrderingTurns, Rolls: initiativeRolls,
		Summary: "A d6 says which side goes first. A side's members act in any order they like.",
	}, &sideInitiative{Method: "one-die", rollsForOrder: adding()})
}

type sideInitiative struct {
	Method    string `json:"method" enum:"one-die,both-sides" doc:"One die, on which 4 or more favours the party, or a die for each side."`
	EachRound bool   `json:"each_round" doc:"Roll afresh every round."`
	rollsForOrder
}

func (r *sideInitiative) Order(g *game.Game) {
	switch {
	case g.Fight.Round > 1 && !r.EachRound:
	case r.Method == "both-sides":
		winner, _ := r.contest(g, 6)
		setLeader(g, winner)
	default:
		sum := r.sideBonus(g, events.SideParty)
		sum.Add(g, -r.sideBonus(g, events.SideFoes).Total, "for the foes' bonus")
		face := g.Die(game.ForInitiative, nil, 6)
		setLeader(g, game.Either(face+sum.Total >= 4, events.SideParty, events.SideFoes))
		g.Say(nil, "Initiative: d6 (%d)%s: %s first.", face, sum.Words, game.SideWords(leader(g)))
		g.Judged(game.Binomial(1, 6, 3+sum.Total, 1), leader(g) == events.SideParty)
	}
	rankBySide(g)
}
