package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "manoeuvre-and-melee", Name: "Manoeuvre and melee", Chapter: game.Initiative, Uses: uses(game.WithRounds),
		Summary: "A fight opens in long rounds for shooting, spells and moving. A charge starts short rounds, in which one can only strike or disengage, until the melee breaks up.",
		Deeds: []*game.DeedKind{
			{
				Name: "charge", Label: "Charge", Aim: game.AtOne, With: "weapon", Attacks: true, Movement: true, Fallback: true,
				Rolls: list(game.ForAttack, game.ForDamage), Vet: vetCharge, Do: (*game.Game).Attack,
			},
			{Name: "disengage", Label: "Disengage", Movement: true, Vet: vetDisengage, Do: disengage},
		},
	}, &manoeuvreAndMelee{MeleeRounds: 5})
}

type manoeuvreAndMelee struct {
	MeleeRounds int `json:"melee_rounds" min:"1" max:"20" doc:"The most rounds that a melee lasts."`
}

const (
	meleeRound = "melee round"
	engaged    = "engaged"
)

func vetCharge(g *game.Game, d *game.Deed) error {
	if d.IsShot() || !d.Due && d.Actor.Fighter.Marks[engaged] > 0 {
		return g.Refuse("cannot_charge", "A charge is made with a hand weapon, by one who is not yet in the melee.")
	}
	return nil
}

func vetDisengage(g *game.Game, d *game.Deed) error {
	if d.Actor.Fighter.Marks[engaged] == 0 {
		return g.Refuse("not_engaged", "%s is not in a melee.", d.Actor.Name)
	}
	return nil
}

func disengage(g *game.Game, d *game.Deed) {
	game.Mark(&d.Actor.Fighter.Marks, engaged, 0)
	g.Happen("disengage", d.Actor, "broke away from the melee").Words = d.Text
}

func (*manoeuvreAndMelee) VetDeed(g *game.Game, d *game.Deed) error {
	melee := g.Fight.Marks[meleeRound] > 0
	switch {
	case d.Due: // It is judged by the kind of round in which it was chosen.
	case d.Kind.Free, d.Do == game.DoWait, d.Do == "charge", d.Do == "disengage":
	case melee && !d.IsMelee():
		return g.Refuse("wrong_round", "This is a melee round, in which one can only strike or disengage.")
	case !melee && d.IsMelee():
		return g.Refuse("wrong_round", "This is a manoeuvre round. To come to blows, charge.")
	}
	return nil
}

func (*manoeuvreAndMelee) Doing(g *game.Game, d *game.Deed) {
	if !d.IsMelee() {
		return
	}
	game.Mark(&d.Actor.Fighter.Marks, engaged, 1)
	game.Mark(&d.On[0].Fighter.Marks, engaged, 1)
	if g.Fight.Marks[meleeRound] == 0 {
		game.Mark(&g.Fight.Marks, meleeRound, 1)
		g.Happen("charge", d.Actor, "charged").Other = d.On[0].ID
	}
}

func (r *manoeuvreAndMelee) EndRound(g *game.Game) {
	holds := func(side string) bool {
		return slices.ContainsFunc(g.StandingOn(side), func(c *game.Creature) bool { return c.Fighter.Marks[engaged] > 0 })
	}
	switch round := g.Fight.Marks[meleeRound]; {
	case round == 0:
	case round < r.MeleeRounds && holds(events.SideParty) && holds(events.SideFoes):
		game.AddMark(&g.Fight.Marks, meleeRound, 1)
	default:
		game.Mark(&g.Fight.Marks, meleeRound, 0)
		for _, c := range g.Fighters() {
			game.Mark(&c.Fighter.Marks, engaged, 0)
		}
		g.Happen("lull", nil, "the two sides drew apart")
	}
}
