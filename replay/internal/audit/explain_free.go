package audit

import (
	"fmt"
	"math"
	"strconv"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/notation"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// TotalOdds place a free roll's total among all that it could have been.
type TotalOdds struct {
	Exactly float64 `json:"exactly"`
	AtLeast float64 `json:"at_least"`
	AtMost  float64 `json:"at_most"`
	Mean    float64 `json:"mean"`
}

func (x *Explainer) explainFreeRoll(roll *events.DiceRolled, purposeThen string) {
	x.Total = roll.Total
	if purposeThen != "" {
		x.Stakes = append(x.Stakes, "Rolled for "+describe.Quote(purposeThen))
	}
	switch {
	case roll.Failure != "":
		x.Arithmetic = append(x.Arithmetic, "The roll failed after its dice were drawn: "+roll.Failure)
	case roll.Working != "":
		x.Arithmetic = append(x.Arithmetic, roll.Working)
	case roll.Total != nil:
		x.Arithmetic = append(x.Arithmetic, "The total was given as "+describe.Number(*roll.Total)+", with no working.")
	}
	x.Odds = notationOdds(roll.Notation, roll.Total)
}

func notationOdds(text string, total *float64) Odds {
	expression, err := notation.Parse(text)
	if err != nil || total == nil {
		return Odds{Text: "There are no odds: the roll has no total, or no formula that Skald can read."}
	}
	chances, known := expression.Odds()
	if !known {
		return Odds{Text: "There are no odds: this roll could fail, or has too many outcomes to work out exactly."}
	}
	var odds TotalOdds
	for _, chance := range chances {
		odds.Mean += chance.Total * chance.Probability
		if chance.Total >= *total {
			odds.AtLeast += chance.Probability
		}
		if chance.Total <= *total {
			odds.AtMost += chance.Probability
		}
		if chance.Total == *total {
			odds.Exactly = chance.Probability
		}
	}
	odds.AtLeast, odds.AtMost = min(odds.AtLeast, 1), min(odds.AtMost, 1)
	return Odds{TotalOdds: &odds, Text: fmt.Sprintf("The chance of exactly %s was %s; of that or more, %s; of that or less, %s. The average is %s.",
		describe.Number(*total), Percent(odds.Exactly), Percent(odds.AtLeast), Percent(odds.AtMost), describe.Number(math.Round(odds.Mean*100)/100))}
}

// Percent never rounds a possibility to 0% or 100%.
func Percent(chance float64) string {
	const rounding = 1e-12
	switch {
	case chance > 0 && chance < 0.001:
		return strconv.FormatFloat(100*chance, 'g', 2, 64) + "%"
	case chance > 0.999 && chance < 1-rounding:
		return "over 99.9%"
	}
	return describe.Number(math.Round(1000*chance)/10) + "%"
}
