package rules

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "pushing", Name: "Pushing", Chapter: game.Tasks,
		Summary: "A character may strain at a task for better odds. The price is a worse failure, or hit points, or a point of inspiration.",
		Commands: []game.Spec{game.Define[inspire](game.Spec{
			Type: "inspiration.give", Label: "Give inspiration", Access: decide.GMOnly, Summary: "Give a point that pays for one push.",
		})},
	}, &pushing{Gives: "advantage", Bonus: 5, Costs: "penalty", Amount: 2})
}

type pushing struct {
	Gives  string `json:"gives" enum:"advantage,bonus" doc:"What a push gives."`
	Bonus  int    `json:"bonus" min:"1" max:"10" doc:"The bonus, in points of a d20."`
	Costs  string `json:"costs" enum:"penalty,inspiration,hit-points" doc:"With penalty, a failure leaves one strained until a rest."`
	Amount int    `json:"amount" min:"1" max:"20" doc:"The hit points, or the size of the penalty."`
}

const (
	inspiration = "inspiration"
	strained    = "strained"
)

func (r *pushing) VetTask(g *game.Game, t *game.Task) error {
	switch {
	case !t.Push:
	case r.Costs == inspiration && t.Actor.Marks[inspiration] == 0:
		return g.Refuse("cannot_spend", "%s has no inspiration to push with.", t.Actor.Name)
	case r.Costs == "hit-points" && !t.Actor.CanSpend(r.Amount+t.Spend):
		return g.Refuse("cannot_spend", "%s has too few hit points to push.", t.Actor.Name)
	}
	return nil
}

func (r *pushing) Help(g *game.Game, t *game.Task) {
	if t.Push && r.Gives == "advantage" {
		t.Advantage = true
		g.Say(t.Actor, "%s pushes, for advantage.", t.Actor.Name)
	} else if t.Push {
		t.Help.Add(g, r.Bonus, "for pushing")
	}
}

func (r *pushing) AfterTask(g *game.Game, t *game.Task, success bool) {
	switch c := t.Actor; {
	case !t.Push:
	case r.Costs == inspiration:
		game.AddMark(&c.Marks, inspiration, -1)
	case r.Costs == "hit-points":
		g.SpendHitPoints(c, r.Amount, "to push")
	case !success:
		g.Afflict(c, events.Condition{Name: strained, Modifier: -r.Amount})
	}
}

func (*pushing) Rest(_ *game.Game, c *game.Creature, _ game.Rest) { c.Lift(strained) }

type inspire struct {
	game.Input
	Character string `json:"character" max:"100"`
}

func (i *inspire) Play(g *game.Game) error {
	c, err := g.Living(i.Character)
	if err != nil {
		return err
	}
	if !i.Offered(g, c) {
		return g.Refuse("no_inspiration", "Pushing does not cost inspiration at this table.")
	}
	game.AddMark(&c.Marks, inspiration, 1)
	g.Log(inspiration, c, "gained inspiration")
	return nil
}

func (*inspire) Offered(g *game.Game, _ *game.Creature) bool {
	return game.Settings[*pushing](g).Costs == inspiration
}
