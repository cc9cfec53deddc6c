package projections

import "github.com/skald-journal/skald/events"

// A Sheet is a character as a viewer reads it. It has only the fields that its kind uses.
type Sheet struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	events.Persona
	Status string `json:"status,omitempty"`
	// Side is party, allies or foes, if it is known of a freeform character.
	Side string `json:"side,omitempty"`
	// Merged holds the names of the characters that were merged into this one.
	Merged []string `json:"merged,omitempty"`
	// Out is set for one who can do no more in the scene: taken out, dead or retired.
	Out     bool `json:"out"`
	InScene bool `json:"in_scene"`

	Attributes *events.Attributes `json:"attributes,omitempty"`
	Abilities  map[string]int     `json:"abilities,omitzero"`
	Trait      string             `json:"trait,omitempty"`
	Tokens     *int               `json:"tokens,omitempty"`
	// Offers counts the re-roll tokens that the hero may take now.
	Offers   int      `json:"offers,omitempty"`
	D20Used  bool     `json:"d20_used,omitempty"`
	Injuries []Injury `json:"injuries,omitzero"`
	Bonuses  []Bonus  `json:"bonuses,omitzero"`

	Die      int    `json:"die,omitempty"`
	Count    *int   `json:"count,omitempty"`
	Standing *int   `json:"standing,omitempty"`
	Wants    string `json:"wants,omitempty"`
	Ally     bool   `json:"ally,omitempty"`

	Counters map[string]int `json:"counters,omitzero"`
	Notes    []Note         `json:"notes,omitempty"`

	Pantry   *CreatureSheet `json:"pantry,omitempty"`
	Freeform *FreeformSheet `json:"freeform,omitempty"`
}

// Sheets returns every character's sheet in a state from At, or the head's.
func (v *View) Sheets(state *State) []Sheet {
	sheets := make([]Sheet, len(state.Characters))
	for i, character := range state.Characters {
		sheets[i] = v.Sheet(state, character)
	}
	return sheets
}

// Sheet returns the sheet of one of the state's characters.
func (v *View) Sheet(state *State, c *Character) Sheet {
	standing := state.Standing(c)
	sheet := Sheet{
		ID: c.ID, Kind: c.Kind, Persona: c.Persona, Status: c.Status, Side: c.Side, Notes: c.Notes,
		Out: standing == 0, InScene: state.Scene != nil && state.Scene.Has(c.ID),
	}
	for _, merge := range state.MergesInto(c) {
		sheet.Merged = append(sheet.Merged, merge.Character.Name)
	}
	if sheet.Pantry = v.creatureSheet(c.Creature); sheet.Pantry != nil && sheet.Pantry.Down {
		sheet.Out = true
	}
	switch c.Kind {
	case events.KindHero:
		sheet.Attributes, sheet.Trait, sheet.Tokens = new(c.Attributes), c.Trait, new(c.Tokens)
		sheet.Abilities, sheet.Injuries, sheet.Bonuses = abilityDice(c), listed(c.Injuries), listed(c.Bonuses)
		sheet.D20Used = state.Scene != nil && state.Scene.UsedD20(c.ID)
		for _, offer := range state.Offers {
			if offer.Hero == c.ID && c.Status == "" {
				sheet.Offers++
			}
		}
	case events.KindMinor, events.KindMajor:
		sheet.Die, sheet.Count, sheet.Standing, sheet.Wants, sheet.Ally = c.Die, new(c.Count), &standing, c.Wants, c.Ally
		sheet.Injuries = listed(c.Injuries)
		if c.Kind == events.KindMajor {
			sheet.Abilities = abilityDice(c)
		}
	case events.KindCharacter:
		sheet.Counters, sheet.Freeform = map[string]int{}, freeformSheet(c)
		for _, counter := range c.Counters {
			sheet.Counters[counter.Name] = counter.Value
		}
	}
	return sheet
}

func abilityDice(c *Character) map[string]int {
	dice := map[string]int{}
	for _, ability := range c.Abilities {
		dice[ability.Name] = ability.Die
	}
	return dice
}

// listed returns a slice that is written as [] when empty, never as null.
func listed[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
