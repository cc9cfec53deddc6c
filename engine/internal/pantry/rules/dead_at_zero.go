package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "dead-at-zero", Name: "Dead at zero", Chapter: game.HitPoints, Job: game.ReachingZero,
		Summary: "The last hit point is the last breath.", Sheets: "Whoever is down already stays down.",
	}, &deadAtZero{})
}

type deadAtZero struct{}

func (*deadAtZero) AtZero(g *game.Game, c *game.Creature, blow events.Felling) { g.Kill(c, blow.By) }
