package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "time-tracking", Name: "Formal time tracking", Chapter: game.Simulation,
		Summary: "Turns have consequences: lights burn down, the party tires without a rest, each day takes a ration, and encounter checks come round by themselves.",
		Sheets:  "Dropping it lifts weariness and hunger.",
	}, &timeTracking{CheckEvery: 2, LightTurns: 6, RestEvery: 6, Rations: true})
}

type timeTracking struct {
	CheckEvery int  `json:"check_every" min:"0" max:"48" doc:"Turns between encounter checks, if there are encounter tables; 0 for none."`
	LightTurns int  `json:"light_turns" min:"0" max:"48" doc:"Turns that a light lasts; 0 for ever."`
	RestEvery  int  `json:"rest_every" min:"0" max:"48" doc:"Turns without a rest that leave one weary, at -1; 0 for never."`
	Rations    bool `json:"rations" doc:"Everyone eats on each day of travel and night in the open, or is hungry, at -1."`
}

const (
	weary     = "weary"
	hungry    = "hungry"
	sinceRest = "turns since rest"
)

func (r *timeTracking) Pass(g *game.Game, party []*game.Creature, activity string) bool {
	due := func(every int) bool { return every > 0 && g.World.Turns%every == 0 }
	if activity == game.Travel {
		for _, c := range party {
			r.eat(g, c, party)
		}
	} else {
		if due(r.LightTurns) && !useShared(g, party, game.Light) {
			g.Happen("darkness", nil, "the party had no light left to burn")
		}
		game.AddMark(&g.World.Marks, sinceRest, flag(activity == game.Explore))
		for _, c := range party {
			if r.RestEvery > 0 && g.World.Marks[sinceRest] >= r.RestEvery && !c.Has(weary) {
				g.Afflict(c, events.Condition{Name: weary, Modifier: -1}).Bookkeeping = true
			}
		}
	}
	tables, checked := game.Find[*encounterTables](g)
	return checked && (due(r.CheckEvery) || activity == game.Travel && r.CheckEvery > 0) && tables.check(g, party, activity, nil)
}

// useShared uses an item of a kind, from the first who has one.
func useShared(g *game.Game, party []*game.Creature, kind string) bool {
	for _, c := range party {
		if item := c.Best(kind); item != nil {
			g.Consume(c, item.Name)
			return true
		}
	}
	return false
}

func (r *timeTracking) eat(g *game.Game, c *game.Creature, party []*game.Creature) {
	if !r.Rations || useShared(g, append([]*game.Creature{c}, party...), game.Food) {
		c.Lift(hungry)
		g.Refresh(c)
	} else if !c.Has(hungry) {
		g.Afflict(c, events.Condition{Name: hungry, Modifier: -1})
	}
}

func (r *timeTracking) Rest(g *game.Game, c *game.Creature, rest game.Rest) {
	game.Mark(&g.World.Marks, sinceRest, 0)
	if c.Lift(weary); rest.Safe {
		c.Lift(hungry)
		return
	}
	for range rest.Nights() {
		r.eat(g, c, g.Present())
	}
}

func (*timeTracking) Drop(g *game.Game, c *game.Creature) {
	game.Mark(&g.World.Marks, sinceRest, 0)
	c.Lift(weary)
	c.Lift(hungry)
}

func (r *timeTracking) Retune(_ *game.Game, c *game.Creature) {
	if r.RestEvery == 0 {
		c.Lift(weary)
	}
	if !r.Rations {
		c.Lift(hungry)
	}
}
