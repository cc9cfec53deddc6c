package game

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// The ways that time passes.
const (
	Explore = "explore"
	Travel  = "travel"
	// Pause is a turn of rest in a place that is not safe.
	Pause = "pause"
)

// The lengths of a rest.
const (
	Turn  = "turn"
	Night = "night"
	Week  = "week"
)

// A Rest is time spent recovering.
type Rest struct {
	Length string
	// Quality runs from -3, a wet ditch, to 3, the best of beds. Safe is set in a civilised place.
	Quality int
	Safe    bool
}

// Nights returns how many nights the rest lasts.
func (r Rest) Nights() int { return count(r.Length == Night) + 7*count(r.Length == Week) }

// A Return is the party's coming home.
type Return struct {
	Party []*Creature
	// Depth is the deepest dungeon level reached, and Hexes the farthest from home.
	Depth, Hexes int
}

// PassTime spends turns exploring or days travelling, until a rule stops the party.
func (g *Game) PassTime(party []*Creature, activity string, units int, text string) {
	passed := &events.TimePassed{Text: text, Activity: activity, Unit: Either(activity == Travel, "day", Turn)}
	g.Tell(passed)
	for stop := false; !stop && passed.Count < units; {
		passed.Count++
		*Either(activity == Travel, &g.World.Days, &g.World.Turns)++
		for rule := range Each[Timekeeper](g) {
			stop = rule.Pass(g, party, activity) || stop
		}
	}
}

// TakeRest has characters rest. A night gives back their spells, and passing conditions wear off.
func (g *Game) TakeRest(party []*Creature, rest Rest, text string) {
	g.Tell(&events.TimePassed{Text: text, Activity: "rest", Unit: rest.Length, Count: 1})
	g.World.Turns, g.World.Days = g.World.Turns+count(rest.Length == Turn), g.World.Days+rest.Nights()
	for _, c := range party {
		c.Conditions = slices.DeleteFunc(c.Conditions, func(held events.Condition) bool { return held.Rounds > 0 })
		if rest.Nights() > 0 {
			for i := range c.Spells {
				c.Spells[i].Used = 0
			}
		}
		for rule := range Each[Rester](g) {
			if c.Fate == "" {
				rule.Rest(g, c, rest)
			}
		}
		g.Refresh(c)
	}
	if rest.Length == Turn && !rest.Safe {
		for rule := range Each[Timekeeper](g) {
			rule.Pass(g, party, Pause)
		}
	}
}
