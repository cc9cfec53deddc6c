package whatif

import (
	"math"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

// Figures are how the party fares. Each is an average over the runs.
type Figures struct {
	// Victory and Defeat are chances. What is left is a fight that nobody won: all fell, or it passed 50 rounds.
	Victory Estimate `json:"victory"`
	Defeat  Estimate `json:"defeat"`
	Rounds  Estimate `json:"rounds"`
	// Deaths and Down count the party's dead, and its living who are out of action, as the fight ends.
	Deaths Estimate `json:"deaths"`
	Down   Estimate `json:"down"`
	// AnyDeath is the chance that at least one of the party dies.
	AnyDeath Estimate `json:"any_death"`
}

// An Estimate is a figure with its 95% interval, which covers the luck of the runs and not the plainness of the tactic.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Words writes the estimate in a format of the caller's.
func (e Estimate) Words(format func(value, low, high float64) string) string {
	return format(e.Value, e.Low, e.High)
}

type result struct {
	won, lost                   bool
	rounds, turns, deaths, down int
}

// z is the normal quantile of a 95% interval.
const z = 1.959964

// figures fills in every figure, given how to estimate a chance and a count from what each run measures.
func figures(chance, count func(measure func(result) int) Estimate) Figures {
	one := func(happened bool) int { return game.Either(happened, 1, 0) }
	return Figures{
		Victory:  chance(func(r result) int { return one(r.won) }),
		Defeat:   chance(func(r result) int { return one(r.lost) }),
		AnyDeath: chance(func(r result) int { return one(r.deaths > 0) }),
		Rounds:   count(func(r result) int { return r.rounds }),
		Deaths:   count(func(r result) int { return r.deaths }),
		Down:     count(func(r result) int { return r.down }),
	}
}

func summarize(runs []result) Figures {
	count := func(measure func(result) int) Estimate {
		estimate := mean(len(runs), func(i int) int { return measure(runs[i]) })
		estimate.Low = max(estimate.Low, 0)
		return estimate
	}
	return figures(func(measure func(result) int) Estimate { return wilson(count(measure).Value, len(runs)) }, count)
}

// compare takes the runs in pairs, since each pair shares its dice.
func compare(played, proposed []result) Figures {
	difference := func(measure func(result) int) Estimate {
		return mean(len(played), func(i int) int { return measure(proposed[i]) - measure(played[i]) })
	}
	return figures(difference, difference)
}

func mean(n int, sample func(i int) int) Estimate {
	var sum, squares float64
	for i := range n {
		value := float64(sample(i))
		sum, squares = sum+value, squares+value*value
	}
	count := float64(n)
	average := sum / count
	margin := z * math.Sqrt(max(squares-sum*average, 0)/max(count-1, 1)/count)
	return Estimate{Value: average, Low: average - margin, High: average + margin}
}

// wilson is the score interval of a proportion, which stays honest at 0 and 1.
func wilson(p float64, runs int) Estimate {
	n := float64(runs)
	centre, margin, scale := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n)), 1+z*z/n
	return Estimate{Value: p, Low: min(max((centre-margin)/scale, 0), p), High: max(min((centre+margin)/scale, 1), p)}
}
