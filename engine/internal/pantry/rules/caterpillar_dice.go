package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "caterpillar-dice", Name: "Caterpillar dice", Chapter: game.AbilityScores, Job: game.MakingAbilities, Uses: uses(game.WithAbilities, game.WithFullScores),
		PeaceRolls: list(game.ForAbilities),
		Summary:    "Three dice are pushed into a row, and six scores are read off their faces. Each lands in one of 24 ways: a d6 gives its top, and a d4 which of the four faces around, in rising order, is its front.",
		Sheets:     "Scores that exist stay.",
	}, &caterpillarDice{})
}

type caterpillarDice struct{ rolledAbilities }

// A cube is a die as it lies. Opposite faces sum to 7, which gives the other three.
type cube struct{ top, front, right int }

// lying returns a die with a top face, and the nth lowest of the faces around it in front.
func lying(top, nth int) cube {
	around := slices.DeleteFunc([]int{1, 2, 3, 4, 5, 6}, func(face int) bool { return face == top || face == 7-top })
	front := around[nth-1]
	// On a Western die 1, 2 and 3 run anticlockwise round their corner. Turning over either known face turns over the third.
	axis := func(face int) int { return min(face, 7-face) }
	right := 6 - axis(top) - axis(front)
	turns := flag(axis(front) != axis(top)%3+1) + flag(top > 3) + flag(front > 3)
	return cube{top, front, game.Either(turns%2 == 0, right, 7-right)}
}

func (*caterpillarDice) Generate(g *game.Game, c *game.Creature, _ map[string]int) {
	var row [3]cube
	var fronts, tops int
	for i, place := range list("left", "middle", "right") {
		die := lying(g.Die(game.ForAbilities, c, 6), g.Die(game.ForAbilities, c, 4))
		g.Say(c, "The %s die: top %d, front %d, right %d.", place, die.top, die.front, die.right)
		row[i], fronts, tops = die, fronts+die.front, tops+die.top
	}
	left, middle, right := row[0], row[1], row[2]
	for i, score := range []int{fronts, tops, 21 - fronts, 7 + left.top + 7 - left.right, 7 + right.top - right.right, 7 + middle.top} {
		c.SetAbility(game.SixAbilities[i], score)
	}
	g.Say(c, "Fronts, tops, backs, the left die, the right die and the middle die give %s.", game.AbilityWords(c.Build))
}
