package rules

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "abstract-wealth", Name: "Abstract wealth", Chapter: game.Equipment, PeaceRolls: list("wealth"),
		Summary: "Nobody counts coins. Wealth is a score, each point twice the last, and 2d6 plus it must reach 7 plus a price's own score. Paying near one's means lowers it.",
		Sheets:  "Coins become a score: 1 for 5 gold, 2 for 10, 3 for 20 and so on. Dropping it turns the score back into coins.",
	}, &abstractWealth{Gains: "score"})
}

type abstractWealth struct {
	Gains string `json:"gains" enum:"score,windfall" doc:"Treasure raises the score, or gives points that are spent to make up a roll that falls short."`
}

const mostWealth = 20

// magnitude is the score of an amount of gold, and worth the least gold with a score.
func magnitude(gold int) (score int) {
	for score < mostWealth && worth(score+1) <= gold {
		score++
	}
	return score
}

func worth(score int) int { return flag(score > 0) * 5 << min(max(score-1, 0), mostWealth) }

func (*abstractWealth) Adopt(_ *game.Game, c *game.Creature) {
	c.Wealth, c.Coins = magnitude(c.Coins), 0
}

func (r *abstractWealth) Fit(_ *game.Game, c *game.Creature) {
	if r.Gains == "windfall" && c.Haul > 0 {
		c.Windfall += magnitude(c.Coins)
	} else {
		c.Wealth = magnitude(worth(c.Wealth) + c.Coins)
	}
	c.Coins = 0
}

func (*abstractWealth) Drop(_ *game.Game, c *game.Creature) {
	c.Coins, c.Wealth, c.Windfall = c.Coins+worth(c.Wealth)+worth(c.Windfall), 0, 0
}

func (*abstractWealth) Pay(g *game.Game, c *game.Creature, cost int) bool {
	price := magnitude(cost)
	needed := 7 + price - c.Wealth
	odds := twoDiceAtMost(14 - needed + c.Windfall)
	g.Stake(events.StakesSet{
		Stakes: fmt.Sprintf("afford %d gold", cost), Character: c.ID, Odds: odds,
		Needs: fmt.Sprintf("%d on 2d6 + %d wealth%s", 7+price, c.Wealth, prose.When(c.Windfall > 0, fmt.Sprintf(" + up to %d windfall", c.Windfall))),
	})
	short := max(needed-g.Throw("wealth", c, "2d6", "Wealth of "+c.Name), 0)
	if g.Judged(odds, short <= c.Windfall); short > c.Windfall {
		g.Happen("wealth", c, "could not afford it")
		return false
	}
	if c.Windfall -= short; price >= c.Wealth && c.Wealth > 0 {
		c.Wealth--
		g.Log("wealth", c, "was the poorer for it, at wealth %d", c.Wealth)
	}
	return true
}

func (*abstractWealth) Figure(c *game.Creature) (label, value string) {
	return "Worth", prose.When(!c.IsMonster(), game.Either(c.Wealth > 0, fmt.Sprintf("about %d gold", worth(c.Wealth)), "nothing"))
}
