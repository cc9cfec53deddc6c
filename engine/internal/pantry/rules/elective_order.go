package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "elective-order", Name: "Elective action order", Chapter: game.Initiative, Job: game.OrderingTurns, Rolls: initiativeRolls,
		Summary: "The party dices for who starts. Whoever has just acted names the next, friend or foe, and the last of a round names the first of the next.",
	}, &electiveOrder{rollsForOrder: adding()})
}

type electiveOrder struct{ rollsForOrder }

const hasActed = "has acted"

func (*electiveOrder) Order(g *game.Game) {
	for _, c := range g.Fighters() {
		c.Fighter.Actions = 0
		game.Mark(&c.Fighter.Marks, hasActed, 0)
	}
}

func (r *electiveOrder) GiveTurn(g *game.Game) bool {
	left := game.Those(ready(g), func(c *game.Creature) bool { return c.Fighter.Marks[hasActed] == 0 })
	last := g.Creature(g.Fight.Last)
	switch {
	case len(left) == 0:
		return false
	case last == nil:
		left = game.Highest(left, func(c *game.Creature) int { return flag(c.Fighter.Side == events.SideParty) })
		for len(left) > 1 {
			for _, c := range left {
				c.Fighter.Rank = r.rollFor(g, c, 20)
			}
			left = game.Highest(left, func(c *game.Creature) int { return c.Fighter.Rank })
		}
	case len(left) > 1:
		var friends, enemies []string
		for _, c := range left {
			answers := game.Either(c.Fighter.Side == last.Fighter.Side, &friends, &enemies)
			*answers = append(*answers, c.ID, c.Name)
		}
		g.Ask(last, "Who acts next?", append(friends, enemies...)...)
		return true
	}
	r.dealTurn(left[0])
	return true
}

func (r *electiveOrder) Answer(g *game.Game, _ *game.Creature, answer string) {
	r.dealTurn(g.Creature(answer))
}

func (*electiveOrder) dealTurn(c *game.Creature) {
	c.Fighter.Actions = 1
	game.Mark(&c.Fighter.Marks, hasActed, 1)
}
