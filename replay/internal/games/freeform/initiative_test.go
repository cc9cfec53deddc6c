package freeform

import (
	"testing"

	"github.com/skald-journal/skald/events"
)

func TestAProofsInitiativesMustFollowFromItsDice(t *testing.T) {
	for name, forge := range map[string]func(*events.InitiativeRolled){
		"":                     func(*events.InitiativeRolled) {},
		"a higher total":       func(r *events.InitiativeRolled) { r.Initiatives[1].Total = new(19.0) },
		"another's die":        func(r *events.InitiativeRolled) { r.Dice[0].Character = "bo" },
		"a die of other sides": func(r *events.InitiativeRolled) { r.Dice[0].Sides = 12 },
		"a die left over":      func(r *events.InitiativeRolled) { r.Initiatives = r.Initiatives[:1] },
	} {
		rolled := &events.InitiativeRolled{
			Initiatives: []events.Initiative{{Character: "al", Notation: "d20+2", Total: new(9.0)}, {Character: "bo", Notation: "2d20kl1", Total: new(4.0)}},
			Roll:        events.Roll{Dice: []events.Die{{Sides: 20, Face: 7, Character: "al"}, {Sides: 20, Face: 19, Character: "bo"}, {Sides: 20, Face: 4, Character: "bo"}}},
		}
		forge(rolled)
		if checked, err := check(nil, &events.Event{Data: rolled}); !checked || (err == nil) != (name == "") {
			t.Errorf("with %q forged: checked %t, %v", name, checked, err)
		}
	}
}
