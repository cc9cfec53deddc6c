package rules

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "stunts", Name: "Stunts", Chapter: game.Combat,
		Summary: "Fighters can go for position as well as blood: by a task in place of an attack, or free with a hit that beats its target by enough. The GM says what comes of it.",
		Deeds:   []*game.DeedKind{{Name: "stunt", Label: "Try a stunt", With: "ability", Tests: true, Rolls: list(game.ForTask), Vet: vetStunt, Do: tryStunt}},
	}, &stunts{Method: "check", Margin: 5, Great: 10})
}

type stunts struct {
	Method string `json:"method" enum:"check,margin" doc:"A task of its own, or a rider on a good hit."`
	Margin int    `json:"margin" min:"1" max:"20" doc:"How far a hit must beat its target for a stunt."`
	Great  int    `json:"great" min:"1" max:"30" doc:"And for a great one."`
}

func (r *stunts) Validate() error {
	if r.Great < r.Margin {
		return badSetting(`[["great" may not be below "margin"|A great stunt may not take less than a plain one.]]`)
	}
	return nil
}

func stuntTask(d *game.Deed) *game.Task {
	return &game.Task{Actor: d.Actor, Task: events.Task{Character: d.Actor.ID, Stakes: cmp.Or(d.Stunt, d.Text), Ability: d.With, Edge: d.Edge}}
}

func vetStunt(g *game.Game, d *game.Deed) error {
	switch {
	case game.Settings[*stunts](g).Method != "check":
		return g.Refuse("no_such_deed", `At this table a stunt rides on an attack: attack, and [[name it in "stunt"|say there what the stunt is]].`)
	case d.Stunt+d.Text == "":
		return g.Refuse("field_needed", `[["stunt" is needed: say what it|Say what the stunt]] is to achieve.`)
	}
	return g.VetAttempt(stuntTask(d))
}

func tryStunt(g *game.Game, d *game.Deed) {
	g.Cite("stunts")
	g.Attempt(stuntTask(d))
}

func (r *stunts) VetDeed(g *game.Game, d *game.Deed) error {
	if d.Stunt != "" && d.Do != "stunt" && (r.Method != "margin" || !d.Kind.Attacks || g.Book.Without(game.WithAttackRoll) != "") {
		return g.Refuse("no_stunt", `A stunt cannot ride on that. It takes the [["margin"|margin]] method and an attack roll, or else the deed [["stunt"|“Try a stunt”]].`)
	}
	return nil
}

func (r *stunts) Follow(g *game.Game, b *game.Blow) {
	if r.Method == "margin" && b.IsHit() && b.Margin >= r.Margin {
		g.Say(b.From, "The attack beat its target by %d.", b.Margin)
		happened := g.Happen("stunt", b.From, "%s", game.Either(b.Margin >= r.Great, "wholly outfought", "gained the upper hand over"))
		happened.Other, happened.Words = b.To.ID, b.Stunt
	}
}
