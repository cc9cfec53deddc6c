package rules

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "stress-damage", Name: "Stress damage", Chapter: game.HitPoints, Uses: uses(game.WithHitPoints),
		Summary: "Faced with horror, a character takes damage to keep control, or gives way and flees, rages or raves. The player chooses before the die.",
		Commands: []game.Spec{game.Define[inflictStress](game.Spec{
			Type: "stress.inflict", Label: "Horror or dread", Group: game.GroupHarm, Access: decide.GMOnly, Summary: "Have characters choose between damage and giving way.",
		})},
	}, &stressDamage{Damage: "d6"})
}

type stressDamage struct {
	Damage string `json:"damage" max:"20" format:"dice" doc:"Unless the GM names another amount."`
}

var breakdowns = map[string]events.Condition{
	"flee": {Name: "panicked", Modifier: -2}, "fight": {Name: "blind with rage", Modifier: -2}, "madness": {Name: "raving", Modifier: -4},
}

func (*stressDamage) Parry(g *game.Game, b *game.Blow) {
	if b.Source == "stress-damage" {
		g.Ask(b.To, "Take the damage, or give way to "+b.Text+"?", "endure", "Take the damage", "flee", "Flee", "fight", "Lash out", "madness", "Go mad")
	}
}

func (*stressDamage) Answer(g *game.Game, c *game.Creature, answer string) {
	if b := g.Blow(); answer != "endure" {
		b.Stopped = true
		if g.Afflict(c, breakdowns[answer]).Words = b.Text; answer == "flee" && c.Fighter != nil && !c.Fighter.Fled {
			g.Flee(c, "")
		}
	}
}

func (*stressDamage) Rest(_ *game.Game, c *game.Creature, _ game.Rest) {
	c.Lift(breakdowns["flee"].Name)
	c.Lift(breakdowns["fight"].Name)
}

type inflictStress struct {
	game.Input
	Cause      string   `json:"cause" max:"200"`
	Characters []string `json:"characters,omitempty" max:"60" pick:"party" doc:"Left out, the party."`
	Damage     string   `json:"damage,omitempty" max:"20" format:"dice"`
}

func (s *inflictStress) Play(g *game.Game) error {
	party, err := g.Named(s.Characters)
	for _, c := range party {
		g.Deal("stress-damage", nil, c, cmp.Or(s.Damage, game.Settings[*stressDamage](g).Damage)).Text = s.Cause
	}
	return err
}
