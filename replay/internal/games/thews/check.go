package thews

import (
	"math"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/verify"
)

// conflictOf returns the id of the conflict that e declares, or is an input to, or "".
func conflictOf(e *events.Event) string {
	switch data := e.Data.(type) {
	case *events.ConflictDeclared:
		return e.ID
	case *events.DiceChosen:
		return data.Conflict
	case *events.ConflictRecounted:
		return data.Conflict
	case *events.BonusUsed:
		return data.Conflict
	case *events.InjuryShed:
		return data.Conflict
	}
	if throw := e.Throw(); throw != nil {
		return throw.Conflict
	}
	return ""
}

func earlierNonce(e *events.Event) *events.Nonce {
	if chosen, chooses := e.Data.(*events.DiceChosen); chooses {
		return chosen.Nonce
	}
	return nil
}

func check(x *verify.Excerpt, roll *events.Event) (checked bool, err error) {
	if throw := roll.Throw(); throw != nil {
		return true, checkThrow(x, roll, throw)
	}
	return false, nil
}

// checkThrow follows a conflict from faces to degrees.
func checkThrow(x *verify.Excerpt, roll *events.Event, throw *events.Throw) error {
	const fixedTarget = 4
	modifiers, results := map[string]int{}, map[string]events.Result{}
	for _, e := range x.Before(roll.Last + 1) {
		if conflictOf(e) != throw.Conflict || x.StruckBefore(e, roll) {
			continue
		}
		switch data := e.Data.(type) {
		case *events.BonusUsed:
			modifiers[data.Hero] += data.Amount
		case *events.InjuryShed:
			modifiers[data.Character] += hamperingPenalty
		case *events.ConflictRecounted:
			for _, result := range data.Results {
				results[result.Character] = result
			}
		}
		if earlier := e.Throw(); earlier != nil {
			for _, result := range earlier.Results {
				results[result.Character] = result
			}
		}
	}
	for _, result := range throw.Results {
		if highest, rolled := highestFace(throw.Dice, result.Character); rolled && result.Total != highest+modifiers[result.Character] {
			return verify.WrongOutcome(roll, "a result is %d, but its highest face is %d and its modifiers come to %+d",
				result.Total, highest, modifiers[result.Character])
		}
	}
	if throw.Outcome == nil {
		return nil
	}
	best := map[string]int{}
	for _, result := range results {
		if sofar, any := best[result.Side]; !any || result.Total > sofar {
			best[result.Side] = result.Total
		}
	}
	if _, opposed := best[events.Opposition]; !opposed {
		best[events.Opposition] = fixedTarget
	}
	return checkOutcome(roll, throw.Outcome, best[events.Heroes], best[events.Opposition], hasRivals(x, throw.Conflict))
}

func hasRivals(x *verify.Excerpt, conflict string) bool {
	return slices.ContainsFunc(x.Events, func(e *events.Event) bool {
		declared, declares := e.Data.(*events.ConflictDeclared)
		return declares && e.ID == conflict && len(declared.Rivals) > 0
	})
}

func highestFace(dice []events.Die, character string) (highest int, rolled bool) {
	highest = math.MinInt
	for _, die := range dice {
		if die.Character == character {
			highest, rolled = max(highest, die.Face), true
		}
	}
	return highest, rolled
}

func checkOutcome(roll *events.Event, outcome *events.Outcome, total, target int, betweenHeroes bool) error {
	winner, degrees := events.Heroes, (total-target)/2
	switch {
	case total == target && betweenHeroes:
		winner = outcome.Winner
	case total < target && betweenHeroes:
		winner, degrees = events.Opposition, -degrees
	case total < target:
		winner, degrees = events.Opposition, 0
	}
	switch {
	case outcome.Total != total || outcome.Target != target:
		return verify.WrongOutcome(roll, "the outcome is %d against %d, but the results give %d against %d", outcome.Total, outcome.Target, total, target)
	case outcome.Winner != winner:
		return verify.WrongOutcome(roll, "the winner is %.20q, but %d against %d gives %q", outcome.Winner, total, target, winner)
	case outcome.Degrees != degrees:
		return verify.WrongOutcome(roll, "the degrees are %d, but %d against %d gives %d", outcome.Degrees, total, target, degrees)
	}
	return nil
}
