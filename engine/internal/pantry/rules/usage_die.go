package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "usage-die", Name: "Usage die", Chapter: game.Equipment, Job: game.TrackingSupplies, DeedRolls: list("usage"),
		Summary: "Supplies are not counted. Each has a die that is rolled at every use and shrinks on a low face: d20, d12, d10, d8, d6, d4, gone. Anything can be given one.",
		Sheets:  "A count of two or more becomes the largest die that lasts no longer on average, and a die becomes a count again if it is dropped.",
	}, &usageDie{StepOn: 2})
}

type usageDie struct {
	StepOn int `json:"step_on" min:"1" max:"3" doc:"This face or lower shrinks the die."`
}

// meanUses is how long a die lasts on average, rounded down.
func (r *usageDie) meanUses(sides int) (total int) {
	for _, step := range dieSteps {
		total += flag(step <= sides) * step
	}
	return total / r.StepOn
}

func (r *usageDie) Fit(_ *game.Game, c *game.Creature) {
	for i := range c.Gear {
		item := &c.Gear[i]
		if item.Usage > 0 || !game.Consumable(*item) || item.Count < 2 {
			continue
		}
		for _, sides := range dieSteps[1:] {
			if item.Usage == 0 || r.meanUses(sides) <= item.Count {
				item.Usage = sides
			}
		}
	}
}

func (r *usageDie) Drop(_ *game.Game, c *game.Creature) {
	for i := range c.Gear {
		if item := &c.Gear[i]; item.Usage > 0 && game.Consumable(*item) {
			item.Count = r.meanUses(item.Usage)
		}
		c.Gear[i].Usage = 0
	}
}

func (r *usageDie) Consume(g *game.Game, c *game.Creature, item *events.Item) bool {
	if item.Usage == 0 {
		return false
	}
	face := g.Die("usage", c, item.Usage)
	g.Say(c, "Usage of %s's %s: d%d (%d).", c.Name, item.Name, item.Usage, face)
	if g.Judged(game.Binomial(1, item.Usage, item.Usage-r.StepOn, 1), face > r.StepOn); face > r.StepOn {
		return true
	}
	smaller, _ := slices.BinarySearch(dieSteps, item.Usage)
	if item.Usage = dieSteps[max(smaller-1, 0)]; item.Usage == 0 {
		g.Exhaust(c, item.Name)
		return true
	}
	item.Count = min(item.Count, r.meanUses(item.Usage))
	g.Log("usage", c, "had the %s shrink to a d%d", item.Name, item.Usage)
	return true
}
