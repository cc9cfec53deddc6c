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

	// weights are the chances of each number of wins, from fewest up.
	weights []float64
	fewest  int
}

func (l *Luck) add(contest Contest) {
	l.N++
	l.Expected += contest.Chance
	l.spread(min(1, max(0, contest.Chance)))
	if contest.Won {
		l.Wins++
	}
}

func (l *Luck) enough() bool { return l.N >= luckContests }

// spread takes one more contest into the weights.
func (l *Luck) spread(chance float64) {
	const negligible = 1e-30 // trimming it keeps the work near n^1.5
	weights := l.weights
	weights = append(weights, 0)
	for i := len(weights) - 1; i > 0; i-- {
		weights[i] = weights[i]*(1-chance) + weights[i-1]*chance
	}
	weights[0] *= 1 - chance
	for weights[0] < negligible {
		weights, l.fewest = weights[1:], l.fewest+1
	}
	for weights[len(weights)-1] < negligible {
		weights = weights[:len(weights)-1]
	}
	l.weights = weights
}

// measure finds the exact two-sided chance of a number of wins this far out.
func (l *Luck) measure() {
	var atMost, atLeast float64
	for i, weight := range l.weights {
		if l.fewest+i <= l.Wins {
			atMost += weight
		}
		if l.fewest+i >= l.Wins {
			atLeast += weight
		}
	}
	l.P = min(1, 2*min(atMost, atLeast))
	l.cautious = l.P
}

func (l *Luck) conclude(tests int) {
	l.decide(l.enough(), tests)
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
