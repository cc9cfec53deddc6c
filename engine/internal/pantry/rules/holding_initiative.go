package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "holding-initiative", Name: "Holding the initiative", Chapter: game.Initiative, Job: game.OrderingTurns, Rolls: initiativeRolls,
		Summary: "Both sides roll, and the winner holds the initiative for as many rounds as the dice differ. It strikes first, picks who fights whom, and may break off.",
		Deeds: []*game.DeedKind{
			{Name: "pin", Label: "Pick an opponent", Aim: game.AtOne, Free: true, Vet: vetHolder, Do: pin},
			{Name: "break-off", Label: "Break off after this round", Free: true, Vet: vetHolder, Do: breakOff},
		},
	}, &holdingInitiative{Sides: 6, rollsForOrder: adding()})
}

type holdingInitiative struct {
	Sides int `json:"sides" min:"4" max:"20" doc:"The die. Ties are rolled again."`
	rollsForOrder
}

const (
	roundsHeld = "rounds held"
	// pinnedBy counts from 1 along the list of fighters.
	pinnedBy = "pinned by"
)

func (r *holdingInitiative) Order(g *game.Game) {
	if game.Mark(&g.Fight.Marks, roundsHeld, max(g.Fight.Marks[roundsHeld]-1, 0)); g.Fight.Marks[roundsHeld] == 0 {
		winner, by := r.contest(g, r.Sides)
		setLeader(g, winner)
		game.Mark(&g.Fight.Marks, roundsHeld, by)
		g.Log("initiative", nil, "%s took the initiative for %s", game.SideWords(winner), prose.Count(by, "round"))
		for _, c := range g.Fighters() {
			game.Mark(&c.Fighter.Marks, pinnedBy, 0)
		}
	}
	rankBySide(g)
}

func vetHolder(g *game.Game, d *game.Deed) error {
	if d.Actor.Fighter.Side != leader(g) {
		return g.Refuse("not_holding", "Only the side that holds the initiative may do that.")
	}
	if len(d.On) > 0 && d.On[0].Fighter.Side == leader(g) {
		return g.Refuse("bad_target", "%s is on the same side.", d.On[0].Name)
	}
	return nil
}

func pin(g *game.Game, d *game.Deed) {
	game.Mark(&d.On[0].Fighter.Marks, pinnedBy, slices.Index(g.Fighters(), d.Actor)+1)
	g.Happen("pin", d.Actor, "singled out").Other = d.On[0].ID
}

func breakOff(g *game.Game, d *game.Deed) {
	g.EndAfterRound()
	g.Happen("break-off", d.Actor, "gave the word to break off").Words = d.Text
}

func (*holdingInitiative) VetDeed(g *game.Game, d *game.Deed) error {
	for i, c := range g.Fighters() {
		if i+1 == d.Actor.Fighter.Marks[pinnedBy] && c.Standing() && d.IsMelee() && d.On[0] != c {
			return g.Refuse("pinned", "%s has been made to fight %s.", d.Actor.Name, c.Name)
		}
	}
	return nil
}
