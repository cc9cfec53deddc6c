package rules

import (
	"strconv"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "deterministic-order", Name: "Deterministic order", Chapter: game.Initiative, Job: game.OrderingTurns,
		Summary: "No dice: something fixed, such as the reach of the weapon in hand, orders the round. Another may order the stating of intents.",
	}, &deterministicOrder{By: "reach", DeclareBy: "none"})
}

type deterministicOrder struct {
	By        string `json:"by" enum:"reach,station,dexterity,level" doc:"The greatest acts first."`
	DeclareBy string `json:"declare_by" enum:"none,reach,station,dexterity,level" doc:"The greatest declares first; none for no declaring."`
}

func measure(c *game.Creature, by string) int {
	switch by {
	case "reach":
		return c.Weapon().Reach
	case "station":
		return c.Station
	case "level":
		return c.Level
	}
	return c.Score(by)
}

func (r *deterministicOrder) Order(g *game.Game) {
	for _, c := range g.Fighters() {
		c.Fighter.Rank = measure(c, r.By)
	}
}

func (r *deterministicOrder) Declaring() game.Declaring {
	return game.Declaring{Off: r.DeclareBy == "none", Rank: func(c *game.Creature) int { return measure(c, r.DeclareBy) }}
}

func (r *deterministicOrder) Figure(c *game.Creature) (label, value string) {
	return prose.Capitalise(r.By), prose.When(r.By == "reach" || r.By == "station", strconv.Itoa(measure(c, r.By)))
}
