package notation

import (
	"math/big"
	"slices"
)

// Chance is how likely one total is.
type Chance struct {
	Total       float64
	Probability float64
}

const (
	// negligible is where an endless chain of explosions or rerolls is cut off.
	negligible = 1e-16

	// The budget counts multiplications. A step in exact fractions costs about fractionStep of them.
	oddsBudget   = 20_000_000
	fractionStep = 200
)

// Odds lists every possible total, lowest first, with its probability. The
// figures are computed, not simulated; endless explosions are followed until
// less than one chance in 10^12 is left. It returns false when the work would
// be too great, or when some faces would make the roll fail.
func (e *Expression) Odds() ([]Chance, bool) {
	work := reckoner{budget: oddsBudget}
	outcomes := work.odds(e.root)
	if work.gaveUp() {
		return nil, false
	}
	slices.SortFunc(outcomes, func(a, b outcome) int { return a.value.Cmp(b.value) })
	chances := make([]Chance, len(outcomes))
	for i, each := range outcomes {
		chances[i] = Chance{Total: toFloat(each.value), Probability: each.probability}
	}
	return chances, true
}

type outcome struct {
	value       *big.Rat
	probability float64
}

// outcomeSet merges equal values, and keeps a fixed order so that sums round alike every time.
type outcomeSet struct {
	list  []outcome
	index map[string]int
}

func (s *outcomeSet) add(value *big.Rat, probability float64) {
	if s.index == nil {
		s.index = map[string]int{}
	}
	key := value.RatString()
	if at, seen := s.index[key]; seen {
		s.list[at].probability += probability
		return
	}
	s.index[key] = len(s.list)
	s.list = append(s.list, outcome{value, probability})
}

// reckoner works out odds until its budget is gone; after that its results mean nothing.
type reckoner struct{ budget int }

func (r *reckoner) gaveUp() bool { return r.budget < 0 }

func (r *reckoner) giveUp() []outcome {
	r.budget = -1
	return nil
}

func (r *reckoner) afford(times, cost int) bool {
	if r.gaveUp() || int64(times)*int64(cost) > int64(r.budget) {
		r.giveUp()
		return false
	}
	r.budget -= times * cost
	return true
}

func (r *reckoner) odds(tree node) []outcome {
	switch tree := tree.(type) {
	case *number:
		return []outcome{{tree.value, 1}}
	case *labelled:
		return r.odds(tree.inner)
	case *call:
		return r.callOdds(tree)
	case *operation:
		return r.operationOdds(tree)
	case *diceTerm:
		poolGrows := len(tree.explode) > 0 && tree.explosion != compounding && len(tree.selections) > 0
		if !poolGrows && !slices.ContainsFunc(tree.children(), func(size node) bool { return !isConstant(size) }) {
			return r.termOdds(tree)
		}
	}
	return r.enumerate(tree)
}

func (r *reckoner) callOdds(function *call) []outcome {
	arguments := r.odds(function.argument)
	if !r.afford(len(arguments), fractionStep) {
		return nil
	}
	var results outcomeSet
	for _, argument := range arguments {
		results.add(applyFunction(function.name, argument.value), argument.probability)
	}
	return results.list
}

func (r *reckoner) operationOdds(sum *operation) []outcome {
	lefts, rights := r.odds(sum.left), r.odds(sum.right)
	var results outcomeSet
	for _, left := range lefts {
		for _, right := range rights {
			value, err := applyOperator(sum.operator, left.value, right.value)
			if err != nil || !r.afford(1+bitLength(value)/32, fractionStep) {
				return r.giveUp()
			}
			results.add(value, product(left.probability, right.probability))
		}
	}
	return results.list
}

// product rounds explicitly, which forbids the compiler to fuse it with an addition.
func product(a, b float64) float64 { return float64(a * b) }

// enumerate rolls tree once for every sequence of faces, like an odometer.
func (r *reckoner) enumerate(tree node) []outcome {
	type wheel struct{ face, highest int }
	var wheels []wheel
	var results outcomeSet
	for cost := fractionStep * size(tree) / 2; ; {
		drawn, probability := 0, 1.0
		roll := roller{pools: map[node]*pool{}, source: func(sides int) (int, error) {
			lowest, highest := faceRange(sides)
			if probability /= float64(highest - lowest + 1); probability < negligible {
				return 0, errTooLarge
			}
			if drawn++; drawn > len(wheels) {
				wheels = append(wheels, wheel{lowest, highest})
			}
			return wheels[drawn-1].face, nil
		}}
		value, err := roll.total(tree)
		if !r.afford(1, cost+drawn*fractionStep/4) || err != nil && probability >= negligible {
			return r.giveUp()
		}
		if err == nil {
			results.add(value, probability)
		}
		for len(wheels) > 0 && wheels[len(wheels)-1].face == wheels[len(wheels)-1].highest {
			wheels = wheels[:len(wheels)-1]
		}
		if len(wheels) == 0 {
			return r.whole(results.list)
		}
		wheels[len(wheels)-1].face++
	}
}

// whole gives up if cutting off rare chains lost more than Odds promises.
func (r *reckoner) whole(outcomes []outcome) []outcome {
	sum := 0.0
	for _, each := range outcomes {
		sum += each.probability
	}
	if sum < 1-1e-12 {
		return r.giveUp()
	}
	return outcomes
}

func size(tree node) int {
	count := 1
	for _, child := range tree.children() {
		count += size(child)
	}
	return count
}
