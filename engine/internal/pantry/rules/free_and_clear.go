package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "free-and-clear", Name: "Free and clear", Chapter: game.Initiative, Job: game.OrderingTurns, Excludes: list("player-facing-rolls"),
		Summary: "Everyone declares, and may think again. Then each rolls one d20, which both places the deed in the round, highest first, and is its attack roll.",
	}, &freeAndClear{})
}

type freeAndClear struct{}

func (*freeAndClear) Order(*game.Game) {}

func (*freeAndClear) Declaring() game.Declaring { return game.Declaring{Revise: true} }

func (*freeAndClear) Declared(g *game.Game) {
	for _, c := range g.Unacted() {
		face, die := g.RollAhead(c)
		c.Fighter.Rank = face
		g.Say(c, "%s rolls for the round: %s.", c.Name, die)
	}
}
