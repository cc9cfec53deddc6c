// Package toy is the ruleset of Knucklebones, a game that only tests play: a character casts 2d4 for something,
// and gets it on 5 or more. It has all that a new game needs in the engine.
package toy

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/rulesets"
	"github.com/skald-journal/skald/events"
)

// Name is the ruleset's, and Forgetful that of a copy which does not state that its secrets matter.
const (
	Name      = "knucklebones"
	Forgetful = "forgetful"
)

// Enough is the least total that wins.
const Enough = 5

// Cast is the game's one event. A real game's would be in package events.
type Cast struct {
	events.Roll
	Character string `json:"character"`
	For       string `json:"for" text:"free"`
	Won       bool   `json:"won"`
}

// Install stands in for a line in the list of rulesets.
func Install() {
	for _, name := range []string{Name, Forgetful} {
		rulesets.Library.Rulesets = append(rulesets.Library.Rulesets, &decide.Ruleset{
			Name: name, Title: "Knucklebones", Summary: "Two bones decide everything.", NewNames: true, SecretsMatter: name == Name,
			Commands: []decide.Spec{decide.Define[cast]("bones.cast", decide.Players, "Cast the bones for something.")},
		})
	}
}

type cast struct {
	decide.Entropy
	Character string `json:"character"`
	For       string `json:"for"`
	Secret    bool   `json:"secret,omitempty"`
}

func (c *cast) Decide(d *decide.Decision) error {
	caster, err := d.Meet(c.Character)
	if err != nil {
		return err
	}
	roller, err := d.Roller(c.Secret, c.Entropy)
	if err != nil {
		return err
	}
	bones := []events.Die{roller.Draw(4), roller.Draw(4)}
	d.EmitTo(d.Audience(c.Secret), &Cast{Roll: roller.Roll(bones), Character: caster.ID, For: c.For, Won: bones[0].Face+bones[1].Face >= Enough})
	if !c.Secret {
		was, _ := caster.FindCounter("casts")
		d.Emit(&events.CounterSet{Character: caster.ID, Name: "casts", Was: was.Value, Value: was.Value + 1})
	}
	return nil
}
