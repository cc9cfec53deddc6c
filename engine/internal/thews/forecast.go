package thews

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// assumedDie stands in for the dice of a hero who has yet to choose.
const assumedDie = 8

// A Forecast is the exact odds of the open conflict, if a hero made one choice.
type Forecast struct {
	Hero         string   `json:"hero"`
	Side         string   `json:"side"`
	Attribute    string   `json:"attribute"`
	Abilities    []string `json:"abilities"`
	AgainstTrait bool     `json:"against_trait"`
	// Odds are for the heroes' side, whichever side the hero is on.
	Odds events.Odds `json:"odds"`
	// Assumed names the other heroes who have yet to choose. Each is taken to roll a d8 alone.
	Assumed []string `json:"assumed"`
}

// ForecastOf returns the odds for a conflict.roll command.
func ForecastOf(d *decide.Decision, input []byte) (Forecast, error) {
	command, err := d.Parse(input)
	if err != nil {
		return Forecast{}, err
	}
	choice, ok := command.(*choose)
	if !ok {
		return Forecast{}, problem.Refuse("no_odds", "Odds are given only for [[conflict.roll|a roll in a conflict]].")
	}
	choice.typedRoll = typedRoll{}
	chosen, err := choice.choice(d)
	if err != nil {
		return Forecast{}, err
	}
	return forecast(d.State, *chosen), nil
}

// Forecasts returns the odds for every pool that each hero could choose, with no bonus or hampering.
func Forecasts(state *projections.State) []Forecast {
	forecasts := []Forecast{}
	conflict := state.Conflict()
	if conflict == nil || conflict.Fallen {
		return forecasts
	}
	attributes := []string{warrior, sorcerer, explorer}
	if conflict.Kind == events.Lore {
		attributes = []string{sorcerer}
	}
	for _, hero := range conflict.Rollers() {
		for _, attribute := range attributes {
			for _, abilities := range [][]int{nil, {10}, {6}, {10, 6}} {
				chosen := events.DiceChosen{Hero: hero, Attribute: attribute, Abilities: abilities}
				forecasts = append(forecasts, forecast(state, chosen))
				if chosen.AgainstTrait = conflict.Kind != events.Lore && !state.Scene.UsedD20(hero); chosen.AgainstTrait {
					forecasts = append(forecasts, forecast(state, chosen))
				}
			}
		}
	}
	return forecasts
}

func forecast(state *projections.State, chosen events.DiceChosen) Forecast {
	conflict, hero := state.Conflict(), state.Character(chosen.Hero)
	f := Forecast{
		Hero: hero.Name, Side: conflict.Side(hero.ID), Attribute: chosen.Attribute, AgainstTrait: chosen.AgainstTrait,
		Abilities: []string{}, Assumed: []string{},
	}
	for _, die := range chosen.Abilities {
		f.Abilities = append(f.Abilities, hero.AbilityName(die))
	}
	hands := append(forceHands(state, conflict), heroHand(hero, chosen))
	for _, id := range conflict.Rollers() {
		if id == hero.ID {
			continue
		}
		choice, _ := conflict.Choice(id)
		other := heroHand(state.Character(id), choice.DiceChosen)
		if choice.Attribute == "" {
			other.add(assumedDie, "")
			f.Assumed = append(f.Assumed, other.character.Name)
		}
		hands = append(hands, other)
	}
	var rolling []events.Result
	for _, h := range hands {
		rolling = append(rolling, events.Result{Side: conflict.Side(h.character.ID), Pool: h.pool(), Modifier: h.modifier})
	}
	f.Odds = *oddsOf(conflict, nil, rolling)
	return f
}
