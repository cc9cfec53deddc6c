package statistics

import (
	"fmt"

	"github.com/skald-journal/skald/internal/text/prose"
)

// luckContests is the fewest contests on which luck is judged.
const luckContests = 20

// Luck compares wins with the sum of the exact chances of winning.
type Luck struct {
	Group
	N        int     `json:"n"`
	Wins     int     `json:"wins"`
	Expected float64 `json:"expected"`
	Finding

	chances []float64
	dice    makeup
}

func (l *Luck) add(contest Contest) {
	l.N++
	l.Expected += contest.Chance
	l.chances = append(l.chances, min(1, max(0, contest.Chance)))
	for i := range contest.Dice {
		l.dice = append(l.dice, &contest.Dice[i])
	}
	if contest.Won {
		l.Wins++
	}
}

func (l *Luck) enough() bool { return l.N >= luckContests }

func (l *Luck) conclude(tests int) {
	l.P = winsTail(l.chances, l.Wins)
	l.decide(l.enough(), l.P, tests)
	record := fmt.Sprintf("%s in %s, where %.1f were expected.", prose.Count(l.Wins, "win"), prose.Count(l.N, "roll"), l.Expected)
	switch {
	case l.Verdict == TooFew:
		l.Text = "too few rolls to judge luck. " + record
	case l.Verdict == Consistent:
		l.Text = "ordinary luck. " + record + " " + l.rarity(tests)
	case float64(l.Wins) > l.Expected:
		l.Text = "too lucky for fair dice. " + record + " " + l.rarity(tests)
	default:
		l.Text = "too unlucky for fair dice. " + record + " " + l.rarity(tests)
	}
}
