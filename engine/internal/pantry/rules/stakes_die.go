package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "stakes-die", Name: "Stakes die", Chapter: game.Combat, Uses: uses(game.WithRounds, game.WithAttackRoll), DeedRolls: list("stakes_die"),
		Summary: "A stalemate cannot last. Each round without damage grows a die, from none through d4 to d20, that is added to every attack until the fight ends.",
	}, &stakesDie{})
}

type stakesDie struct{}

const stakesSides = "stakes die"

// dieSteps are the usual dice in rising order, after none.
var dieSteps = []int{0, 4, 6, 8, 10, 12, 20}

func (*stakesDie) EndRound(g *game.Game) {
	if next := slices.Index(dieSteps, g.Fight.Marks[stakesSides]) + 1; !g.Hurt() && next < len(dieSteps) {
		game.Mark(&g.Fight.Marks, stakesSides, dieSteps[next])
		g.Log("stakes-die", nil, "nobody was hurt, and the stakes die grew to a d%d", dieSteps[next])
	}
}

func (*stakesDie) Aim(g *game.Game, b *game.Blow, sum *game.Sum) {
	if sides := g.Fight.Marks[stakesSides]; sides > 0 {
		face := g.Die("stakes_die", b.From, sides)
		g.Say(b.From, "The stakes die: d%d (%d).", sides, face)
		sum.Add(g, face, "stakes")
	}
}
