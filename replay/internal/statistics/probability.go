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
	const settling = 256
	last := min(trials, length+settling)
	seen := make([]float64, last+1)
	seen[length] = run
	for i := length + 1; i <= last; i++ {
		seen[i] = seen[i-1] + (1-seen[i-length-1])*(1-chance)*run
	}
	if last == trials || seen[last] >= 1 {
		return min(1, seen[last])
	}
	// By now each further trial has the same chance of ending a first run, to the last digit.
	hazard := min(1, (1-seen[last-length])*(1-chance)*run/(1-seen[last]))
	return seen[last] - (1-seen[last])*math.Expm1(float64(trials-last)*math.Log1p(-hazard))
}
