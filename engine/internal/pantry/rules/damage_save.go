package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "damage-save", Name: "Damage save", Chapter: game.HitPoints,
		Summary: "Once in a fight, an adventurer who is hit may gamble on a saving throw: less damage if it is made, and all of it with a setback if not.",
	}, &damageSave{Reduces: "d6", Setback: "dazed", Penalty: 2})
}

type damageSave struct {
	Reduces string `json:"reduces" max:"20" format:"dice" doc:"Taken off the damage by a save."`
	Setback string `json:"setback" max:"100" doc:"The condition that a failure brings, until the end of the next round."`
	Penalty int    `json:"penalty" min:"0" max:"20" doc:"What it takes off attacks and tasks."`
}

const saveUsed = "damage save used"

func (*damageSave) Ward(g *game.Game, b *game.Blow) {
	if c := b.To; b.Armed() && b.Damage > 0 && c.IsAdventurer() && !c.Down && c.Fighter != nil && c.Fighter.Marks[saveUsed] == 0 {
		g.Ask(c, g.Words("Use this fight's saving throw against %d damage?", b.Damage), "save", "Try the save", "take", "Take the damage")
	}
}

func (r *damageSave) Answer(g *game.Game, c *game.Creature, answer string) {
	if answer != "save" {
		return
	}
	game.Mark(&c.Fighter.Marks, saveUsed, 1)
	if b := g.Blow(); g.Save(c, "", 0, "the blow") {
		b.Damage = max(b.Damage-g.Throw(game.ForSave, c, r.Reduces, "Taken off the damage"), 0)
	} else {
		g.Afflict(c, events.Condition{Name: r.Setback, Modifier: -r.Penalty, Rounds: 2})
	}
}
