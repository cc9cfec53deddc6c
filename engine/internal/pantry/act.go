package pantry

import (
	"cmp"
	"strings"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

type act struct {
	game.Input
	Character string   `json:"character" max:"100" form:"-"`
	Do        string   `json:"do,omitempty" max:"40" form:"-" doc:"attack (if left out), cast, use, move, flee, wait, other, or a deed that a rule adds."`
	Target    string   `json:"target,omitempty" max:"100" form:"-"`
	Targets   []string `json:"targets,omitempty" max:"20" form:"-" doc:"For a spell that touches several."`
	With      string   `json:"with,omitempty" max:"100" form:"-" doc:"A weapon, spell, item or ability. Left out, the first weapon."`
	Text      string   `json:"text,omitempty" label:"In your own words"`
	Stunt     string   `json:"stunt,omitempty" max:"200" rule:"stunts" doc:"What you want besides damage."`
	events.Edge
}

func (a *act) Play(g *game.Game) error {
	deed := events.Deed{Do: strings.ToLower(cmp.Or(a.Do, game.DoAttack)), With: a.With, Text: a.Text, Stunt: a.Stunt, Edge: a.Edge}
	d, err := lookUpDeed(g, a.Character, append(given(a.Target), a.Targets...), deed)
	if err != nil {
		return err
	}
	if err := g.VetTurn(d.Actor); err != nil {
		return err
	}
	if err := g.VetDeed(d); err != nil {
		return err
	}
	if err := g.TakeFaces(d); err != nil {
		return err
	}
	g.Choose(d)
	return nil
}
