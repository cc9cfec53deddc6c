package statistics

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// chiSquareTail is the textbook chance of a statistic at least this large.
func chiSquareTail(statistic, degrees float64) float64 {
	if statistic <= 0 || degrees <= 0 {
		return 1
	}
	return mathext.GammaIncRegComp(degrees/2, statistic/2)
}

// cautiousTail corrects chiSquareTail for small samples, where it understates
// the far tail and would accuse fair dice too often. The statistic is a linear
// function of the number of pairs of equal faces, whose first three moments
// are known exactly; a shifted chi-square is fitted to them.
func cautiousTail(statistic float64, sides, rolls int) float64 {
	k, n := float64(sides), float64(rolls)
	pairs, p, step := n*(n-1)/2, 1/k, 2*k/n
	variance := step * step * pairs * p * (1 - p)
	third := step * step * step * pairs * p * (1 - p) * (1 - 2*p + 2*(n-2)*p)
	scale := third / (4 * variance)
	degrees := variance / (2 * scale * scale)
	// The statistic moves in jumps; starting one early keeps the jump that was observed in the tail.
	early := statistic - step
	if sides == 2 {
		early = math.Pow(max(0, math.Sqrt(statistic)-1/math.Sqrt(n)), 2)
	}
	fitted := max(chiSquareTail(statistic, k-1), chiSquareTail((early-(k-1))/scale+degrees, degrees))
	// The fit is still up to 2.5 times too bold at one in a million. This margin covers that, and fades as rolls grow.
	return math.Pow(fitted, 1-k/(2*n))
}

// runTail is the exact chance of length or more successes in a row among trials that each succeed with the given chance.
func runTail(trials, length int, chance float64) float64 {
	if length <= 0 {
		return 1
	}
	if length > trials {
		return 0
	}
	run := math.Pow(chance, float64(length))
	// seen[i] is the chance that i trials hold such a run. A first run ends at i after a failure and no earlier run.
	seen := make([]float64, trials+1)
	seen[length] = run
	for i := length + 1; i <= trials; i++ {
		seen[i] = seen[i-1] + (1-seen[i-length-1])*(1-chance)*run
	}
	return min(1, seen[trials])
}

// winsTail is the exact two-sided chance of a number of wins this far out, when each contest has its own chance.
func winsTail(chances []float64, wins int) float64 {
	const negligible = 1e-30 // trimming it keeps the work near n^1.5
	weights, fewest := []float64{1}, 0
	for _, chance := range chances {
		weights = append(weights, 0)
		for i := len(weights) - 1; i > 0; i-- {
			weights[i] = weights[i]*(1-chance) + weights[i-1]*chance
		}
		weights[0] *= 1 - chance
		for weights[0] < negligible {
			weights, fewest = weights[1:], fewest+1
		}
		for weights[len(weights)-1] < negligible {
			weights = weights[:len(weights)-1]
		}
	}
	var atMost, atLeast float64
	for i, weight := range weights {
		if fewest+i <= wins {
			atMost += weight
		}
		if fewest+i >= wins {
			atLeast += weight
		}
	}
	return min(1, 2*min(atMost, atLeast))
}
