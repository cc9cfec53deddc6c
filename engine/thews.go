package engine

import (
	"github.com/skald-journal/skald/engine/internal/thews"
	"github.com/skald-journal/skald/projections"
)

// A Forecast is the exact odds of the open conflict, if a hero made one choice.
type Forecast = thews.Forecast

// Forecasts returns the odds for every pool that each hero in the open conflict could choose, until the dice fall.
func Forecasts(state *projections.State) []Forecast { return thews.Forecasts(state) }

// ForecastOf returns the odds for a conflict.roll command, whoever holds its hero. It rolls nothing.
func ForecastOf(state *projections.State, input []byte) (Forecast, error) {
	d, err := newDecision(nil, state, state.GM().ID)
	if err != nil {
		return Forecast{}, err
	}
	return thews.ForecastOf(d, input)
}
