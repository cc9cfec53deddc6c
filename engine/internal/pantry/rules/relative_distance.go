package rules

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "relative-distance", Name: "Relative distance", Chapter: game.Combat,
		Summary:   "There is no map: fighters are close, near, far or distant from each other. An action moves one band; blows need close, and shots and spells have a range in bands.",
		Supplants: list(game.DoMove),
		Deeds: []*game.DeedKind{
			{Name: "advance", Label: "Close in", Aim: game.AtOne, Movement: true, Fallback: true, Vet: vetAdvance, Do: advance},
			{Name: "retreat", Label: "Fall back", Movement: true, Do: retreat},
		},
	}, &relativeDistance{Start: "near", Range: 1})
}

type relativeDistance struct {
	Start string `json:"start" enum:"close,near,far,distant" doc:"How far off the foes begin, unless the GM says."`
	Range int    `json:"range" min:"1" max:"3" doc:"How many bands a shot or spell carries."`
}

// position places fighters along a line. The party begins at 0, and the foes above it.
const position = "position"

var bands = list("close", "near", "far", "distant")

// gap is how many bands lie from one fighter to another, with its direction.
func gap(from, to *game.Creature) int {
	return to.Fighter.Marks[position] - from.Fighter.Marks[position]
}

func (*relativeDistance) Apart(from, to *game.Creature) (int, string) {
	apart := max(gap(from, to), gap(to, from))
	return apart, bands[min(apart, len(bands)-1)]
}

func (r *relativeDistance) Join(_ *game.Game, c *game.Creature, distance string) {
	game.Mark(&c.Fighter.Marks, position, flag(c.Fighter.Side == events.SideFoes)*slices.Index(bands, cmp.Or(distance, r.Start)))
}

func (r *relativeDistance) VetDeed(g *game.Game, d *game.Deed) error {
	if d.Kind.Free || d.Do == "advance" {
		return nil
	}
	reach := game.Either(d.IsShot() || d.Do == game.DoCast, r.Range, flag(d.Kind.Movement))
	for _, c := range d.On {
		if apart, band := r.Apart(d.Actor, c); apart > reach {
			return g.Refuse("out_of_range", "%s and %s are %s, and that reaches only what is %s.", d.Actor.Name, c.Name, band, bands[reach])
		}
	}
	return nil
}

// Doing carries one who charges to the target.
func (*relativeDistance) Doing(_ *game.Game, d *game.Deed) {
	if d.Kind.Attacks && d.Kind.Movement {
		game.AddMark(&d.Actor.Fighter.Marks, position, gap(d.Actor, d.On[0]))
	}
}

func vetAdvance(g *game.Game, d *game.Deed) error {
	if gap(d.Actor, d.On[0]) == 0 && !d.Due {
		return g.Refuse("already_close", "%s is already close.", d.On[0].Name)
	}
	return nil
}

func advance(g *game.Game, d *game.Deed) {
	game.AddMark(&d.Actor.Fighter.Marks, position, cmp.Compare(gap(d.Actor, d.On[0]), 0))
	happened := g.Happen("advance", d.Actor, "closed in on")
	happened.Other, happened.Words = d.On[0].ID, d.Text
}

func retreat(g *game.Game, d *game.Deed) {
	game.AddMark(&d.Actor.Fighter.Marks, position, game.Either(d.Actor.Fighter.Side == events.SideFoes, 1, -1))
	g.Happen("retreat", d.Actor, "fell back").Words = d.Text
}
