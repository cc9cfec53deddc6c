package thews

import (
	"slices"
	"strconv"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

const (
	warrior  = "warrior"
	sorcerer = "sorcerer"
	explorer = "explorer"
)

// A hand is one character's dice in a conflict, before they fall.
type hand struct {
	character *projections.Character
	dice      []events.Die
	modifier  int
	typedRoll
}

func (h *hand) add(sides int, why string) {
	h.dice = append(h.dice, events.Die{Sides: sides, Character: h.character.ID, Why: why})
}

func heroHand(hero *projections.Character, chosen events.DiceChosen) hand {
	h := hand{character: hero, modifier: -hampering * len(chosen.Hampered), typedRoll: typedRoll{Faces: chosen.Faces, Result: chosen.Result}}
	switch chosen.Attribute {
	case warrior:
		h.add(hero.Attributes.Warrior, warrior)
	case sorcerer:
		h.add(hero.Attributes.Sorcerer, sorcerer)
	case explorer:
		h.add(hero.Attributes.Explorer, explorer)
	}
	for _, die := range chosen.Abilities {
		h.add(die, events.WhyAbility)
	}
	if chosen.AgainstTrait {
		h.add(traitDie, events.WhyTrait)
	}
	for _, id := range chosen.Bonuses {
		bonus, _ := hero.FindBonus(id)
		h.modifier += bonus.Amount
	}
	return h
}

func forceHands(state *projections.State, conflict *projections.Conflict) []hand {
	var hands []hand
	for _, f := range conflict.Forces() {
		h := hand{character: state.Character(f.Character), modifier: -hampering * len(f.Hampered)}
		for range f.Count {
			h.add(h.character.Die, events.WhyOwn)
		}
		for _, die := range f.Abilities {
			h.add(die, events.WhyAbility)
		}
		hands = append(hands, h)
	}
	return hands
}

func (h hand) pool() []int {
	var pool []int
	for _, die := range h.dice {
		pool = append(pool, die.Sides)
	}
	return pool
}

func (h hand) describe() string {
	pool := h.pool()
	if len(pool) > 1 && slices.Min(pool) == slices.Max(pool) {
		return strconv.Itoa(len(pool)) + "d" + strconv.Itoa(pool[0])
	}
	listed := make([]string, len(pool))
	for i, sides := range pool {
		listed[i] = "a d" + strconv.Itoa(sides)
	}
	return names.List(listed, "and")
}

// cast gives the hand's result and its dice, typed or drawn.
func (h hand) cast(roller *decide.Roller, side string) (events.Result, []events.Die) {
	result := events.Result{Character: h.character.ID, Side: side, Modifier: h.modifier}
	if h.Result != nil {
		result.Total = *h.Result
		return result, nil
	}
	dice, highest := slices.Clone(h.dice), 0
	for i := range dice {
		if h.Faces != nil {
			dice[i].Face, dice[i].Grade = h.Faces[i], events.GradeEntered
		} else {
			drawn := roller.Draw(dice[i].Sides)
			dice[i].Face, dice[i].Grade = drawn.Face, drawn.Grade
		}
		highest = max(highest, dice[i].Face)
	}
	result.Pool, result.Total = h.pool(), highest+h.modifier
	return result, dice
}
