package thews

import (
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// oddsOf returns the exact odds when the rolling pools are thrown and the fixed
// results stay. It returns nil if a pool is not known.
//
// Each product is rounded by float64() before it is added, so that no CPU
// fuses the two steps: a verifier must get the very same digits.
func oddsOf(conflict *projections.Conflict, fixed, rolling []events.Result) *events.Odds {
	if slices.ContainsFunc(rolling, func(r events.Result) bool { return len(r.Pool) == 0 }) {
		return nil
	}
	sides := map[string][]events.Result{}
	for _, r := range fixed {
		sides[r.Side] = append(sides[r.Side], events.Result{Modifier: r.Total})
	}
	for _, r := range rolling {
		sides[r.Side] = append(sides[r.Side], r)
	}
	if !isOpposed(conflict.Kind) {
		sides[events.Opposition] = []events.Result{{Modifier: fixedTarget}}
	}
	var odds events.Odds
	targets := spread(sides[events.Opposition])
	for _, total := range spread(sides[events.Heroes]) {
		for _, target := range targets {
			chance, o := float64(total.chance*target.chance), conflict.Judge(total.value, target.value)
			switch o.Winner {
			case events.Heroes:
				odds.Win += chance
				odds.Degrees += float64(chance * float64(o.Degrees))
			case events.Tie:
				odds.Tie += chance
			}
			if o.HeroesAchieve {
				odds.Achieve += chance
			}
		}
	}
	return &events.Odds{Win: tidy(odds.Win), Tie: tidy(odds.Tie), Achieve: tidy(odds.Achieve), Degrees: tidy(odds.Degrees)}
}

// tidy drops the rounding noise that would put a certainty just above or below 1.
func tidy(chance float64) float64 { return math.Round(chance*1e12) / 1e12 }

type possibility struct {
	value  int
	chance float64
}

// spread returns the chance of each result of a side. A member with no pool has its modifier as its result.
func spread(members []events.Result) []possibility {
	least, most := math.MinInt, math.MinInt
	for _, member := range members {
		least = max(least, member.Modifier+min(len(member.Pool), 1))
		most = max(most, member.Modifier+slices.Max(append([]int{0}, member.Pool...)))
	}
	var possible []possibility
	below := 0.0
	for value := least; value <= most; value++ {
		atMost := 1.0
		for _, member := range members {
			for _, sides := range member.Pool {
				atMost = float64(atMost * (float64(min(value-member.Modifier, sides)) / float64(sides)))
			}
		}
		possible, below = append(possible, possibility{value, atMost - below}), atMost
	}
	return possible
}
