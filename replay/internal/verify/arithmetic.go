package verify

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/notation"
)

// A proof holds no sheets, so its command cannot be decided again. These checks stand in for that.

// conflictOf returns the id of the conflict that e declares, or is an input to, or "".
func conflictOf(e *events.Event) string {
	switch data := e.Data.(type) {
	case *events.ConflictDeclared:
		return e.ID
	case *events.DiceChosen:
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

// checkNonces checks that each nonce of a draw is one that its seat is recorded as sending, and that a witness's came in the command that drew.
func (x *excerpt) checkNonces(report *Report, roll *events.Event) error {
	command := x.before(roll.Last + 1)[len(x.before(roll.First)):]
	if last := command[len(command)-1]; last.Seq != roll.Last || last.Command == nil {
		report.skip(gapSealedInput, roll.Seq)
		return checkWitnessSent(command[0], roll)
	}
	sentAt := map[events.Nonce]uint64{}
	for _, e := range x.before(roll.Last + 1) {
		var input struct{ Nonce string }
		if e.Command != nil && json.Unmarshal(e.Command.Input, &input) == nil {
			sender := e.Seat
			if first := x.before(e.First + 1); len(first) > 0 && first[len(first)-1].Seq == e.First {
				sender = first[len(first)-1].Seat
			}
			sentAt[tidied(events.Nonce{Seat: sender, Value: input.Nonce})] = e.Seq
		}
		if chosen, chooses := e.Data.(*events.DiceChosen); chooses && chosen.Nonce != nil && e.First != roll.First {
			sentAt[tidied(*chosen.Nonce)] = e.Seq
		}
	}
	used := roll.Roll().Draw
	for i, nonce := range used.Nonces {
		switch seq := sentAt[tidied(nonce)]; {
		case seq == 0:
			return fault(roll.Seq, wrongNonce, "nonce %d of the draw is not one that its seat sent", i+1)
		case i == len(used.Nonces)-1 && used.Witness != "" && seq < roll.First:
			return fault(roll.Seq, wrongGrade, "the roll is graded witnessed, but the host had its last nonce beforehand")
		}
	}
	return nil
}

// tidied treats a nonce as the engine treats all text.
func tidied(nonce events.Nonce) events.Nonce {
	nonce.Value = strings.TrimSpace(lineEnds.Replace(nonce.Value))
	return nonce
}

func (x *excerpt) checkArithmetic(report *Report, e *events.Event) error {
	if free, isFree := e.Data.(*events.DiceRolled); isFree && free.Total != nil && free.Grade != events.GradeImported && len(free.Dice) > 0 {
		return checkTotal(e, free)
	}
	if throw := e.Throw(); throw != nil {
		return x.checkThrow(e, throw)
	}
	report.skip(gapWorking, e.Seq)
	return nil
}

func checkTotal(e *events.Event, roll *events.DiceRolled) error {
	expression, err := notation.Parse(roll.Notation)
	if err != nil {
		return fault(e.Seq, wrongOutcome, "its dice notation cannot be read: %v", err)
	}
	unused := roll.Dice
	result, err := expression.Roll(func(sides int) (face int, err error) {
		if len(unused) == 0 || unused[0].Sides != sides {
			return 0, errors.New("other dice")
		}
		face, unused = unused[0].Face, unused[1:]
		return face, nil
	})
	switch {
	case err != nil || len(unused) > 0:
		return fault(e.Seq, wrongOutcome, "its dice are not those that %.60q asks for", roll.Notation)
	case result.Total != *roll.Total:
		return fault(e.Seq, wrongOutcome, "its total is %v, but its faces give %v", *roll.Total, result.Total)
	}
	return nil
}

// checkThrow follows a conflict of On Mighty Thews from faces to degrees.
func (x *excerpt) checkThrow(roll *events.Event, throw *events.Throw) error {
	const hampering, fixedTarget = 2, 4
	modifiers, results := map[string]int{}, map[string]events.Result{}
	for _, e := range x.before(roll.Last + 1) {
		if conflictOf(e) != throw.Conflict || x.struckBefore(e, roll) {
			continue
		}
		switch data := e.Data.(type) {
		case *events.BonusUsed:
			modifiers[data.Hero] += data.Amount
		case *events.InjuryShed:
			modifiers[data.Character] -= hampering
		}
		if earlier := e.Throw(); earlier != nil {
			for _, result := range earlier.Results {
				results[result.Character] = result
			}
		}
	}
	for _, result := range throw.Results {
		if highest, rolled := highestFace(throw.Dice, result.Character); rolled && result.Total != highest+modifiers[result.Character] {
			return fault(roll.Seq, wrongOutcome, "a result is %d, but its highest face is %d and its modifiers come to %+d",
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
	return checkOutcome(roll, throw.Outcome, best[events.Heroes], best[events.Opposition], x.hasRivals(throw.Conflict))
}

func (x *excerpt) hasRivals(conflict string) bool {
	return slices.ContainsFunc(x.events, func(e *events.Event) bool {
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
		return fault(roll.Seq, wrongOutcome, "the outcome is %d against %d, but the results give %d against %d", outcome.Total, outcome.Target, total, target)
	case outcome.Winner != winner:
		return fault(roll.Seq, wrongOutcome, "the winner is %.20q, but %d against %d gives %q", outcome.Winner, total, target, winner)
	case outcome.Degrees != degrees:
		return fault(roll.Seq, wrongOutcome, "the degrees are %d, but %d against %d gives %d", outcome.Degrees, total, target, degrees)
	}
	return nil
}
