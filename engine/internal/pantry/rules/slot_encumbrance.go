package rules

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "slot-encumbrance", Name: "Slot encumbrance", Chapter: game.Equipment, DeedRolls: list("fetch"),
		Summary: "A character carries so many slots of gear, and bulky things take several. Only the top of the list may be to hand in a fight, and hardship may take slots away.",
		Sheets:  "Nobody loses gear, but whoever has too much cannot move on, or pick up more, until they drop some.",
		Deeds:   []*game.DeedKind{{Name: "fetch", Label: "Fetch from the pack", With: "item", Fallback: true, Vet: vetFetch, Do: fetch}},
	}, &slotEncumbrance{Slots: 10, Fetch: "action"})
}

type slotEncumbrance struct {
	Slots    int    `json:"slots" min:"1" max:"40" doc:"Slots for an average character."`
	Strength bool   `json:"strength" doc:"Strength adds to them."`
	Handy    int    `json:"handy" min:"0" max:"40" doc:"How many items at the top of the list are to hand in a fight; 0 for all."`
	Fetch    string `json:"fetch" enum:"action,roll" doc:"Fetching another takes an action, and with roll also 2d6 that reach its place in the list."`
	Fatigue  bool   `json:"fatigue" doc:"Each condition that hinders takes a slot away."`
}

// bulk counts a bundle of supplies as one thing.
func bulk(item events.Item) int {
	return item.Slots * game.Either(game.Consumable(item), 1, item.Count)
}

func (r *slotEncumbrance) Fit(_ *game.Game, c *game.Creature) {
	if c.IsMonster() {
		return
	}
	c.Slots, c.Load = max(r.Slots+flag(r.Strength)*c.Modifier(game.Strength)-flag(r.Fatigue)*hindrances(c), 1), 0
	for _, item := range c.Gear {
		c.Load += bulk(item)
	}
}

func (*slotEncumbrance) Drop(_ *game.Game, c *game.Creature) { c.Slots, c.Load = 0, 0 }

func (*slotEncumbrance) VetCarry(g *game.Game, c *game.Creature, item events.Item) error {
	joinsBundle := game.Consumable(item) && c.Item(item.Name) != nil
	if !c.IsMonster() && !joinsBundle && c.Load+bulk(item) > c.Slots {
		return g.Refuse("no_room", "%s has filled %d of %s, and that takes %d.", c.Name, c.Load, prose.Count(c.Slots, "slot"), bulk(item))
	}
	return nil
}

func (*slotEncumbrance) VetMarch(g *game.Game, c *game.Creature) error {
	if c.Load > c.Slots {
		return g.Refuse("overloaded", "%s has %d slots of gear and room for %d. Something must be dropped first.", c.Name, c.Load, c.Slots)
	}
	return nil
}

func (r *slotEncumbrance) packed(c *game.Creature, item string) bool {
	return r.Handy > 0 && !c.IsMonster() && c.Place(item) >= r.Handy
}

func (r *slotEncumbrance) VetDeed(g *game.Game, d *game.Deed) error {
	if item := game.Either(d.Kind.Attacks, d.Weapon().Name, d.With); (d.Kind.Attacks || d.Do == game.DoUse) && r.packed(d.Actor, item) {
		return g.Refuse("packed_away", "%s must fetch the %s from the pack first.", d.Actor.Name, item)
	}
	return nil
}

func vetFetch(g *game.Game, d *game.Deed) error {
	if !game.Settings[*slotEncumbrance](g).packed(d.Actor, d.With) {
		return g.Refuse("not_packed", "%s has no %.100q packed away.", d.Actor.Name, d.With)
	}
	return nil
}

func fetch(g *game.Game, d *game.Deed) {
	c, place := d.Actor, min(d.Actor.Place(d.With)+1, 12)
	if game.Settings[*slotEncumbrance](g).Fetch == "roll" && g.Throw("fetch", c, "2d6", g.Words("Rummaging for item %d", place)) < place {
		g.Happen("fetch", c, "rummaged in vain for the %s", d.With)
		return
	}
	g.Happen("fetch", c, "dug out the %s", c.PutFirst(d.With).Name)
}

func (r *slotEncumbrance) Figure(c *game.Creature) (label, value string) {
	return "To hand", prose.When(r.Handy > 0 && !c.IsMonster(), fmt.Sprint("the first ", r.Handy))
}
