package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "quick-or-slow", Name: "Act quickly, act slowly", Chapter: game.Initiative, Job: game.OrderingTurns,
		Summary: "Each round a member of the party takes one action before the foes, or goes slow and takes two after them, at most one an attack.",
		Deeds:   []*game.DeedKind{{Name: "slow", Label: "Go slow, for two actions", Free: true, Vet: vetSlow, Do: goSlow}},
	}, &quickOrSlow{})
}

type quickOrSlow struct{}

const (
	quickRank = 1
	slowRank  = -1
	attacked  = "attacked"
)

func (*quickOrSlow) Order(g *game.Game) {
	for _, c := range g.Fighters() {
		c.Fighter.Rank = flag(c.Fighter.Side == events.SideParty) * quickRank
		game.Mark(&c.Fighter.Marks, attacked, 0)
	}
}

func vetSlow(g *game.Game, d *game.Deed) error {
	if d.Actor.Fighter.Rank != quickRank {
		return g.Refuse("cannot_slow", "Only one of the party may go slow, once a round.")
	}
	return nil
}

func goSlow(g *game.Game, d *game.Deed) {
	d.Actor.Fighter.Rank, d.Actor.Fighter.Actions, d.Actor.Fighter.First = slowRank, 2, false
	g.Log("slow", d.Actor, "went slow")
}

func (*quickOrSlow) Schedule(_ *game.Game, d *game.Deed) {
	game.AddMark(&d.Actor.Fighter.Marks, attacked, flag(d.Kind.Attacks))
}

func (*quickOrSlow) VetDeed(g *game.Game, d *game.Deed) error {
	if d.Kind.Attacks && !d.Due && d.Actor.Fighter.Marks[attacked] > 0 {
		return g.Refuse("one_attack", "Only one of %s's two actions may be an attack.", d.Actor.Name)
	}
	return nil
}
