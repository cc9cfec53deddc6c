package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "depletion", Name: "Depletion", Chapter: game.Equipment, Job: game.TrackingSupplies, Needs: list("encounter-tables"),
		Summary: "Lights and food are a point or two, not a count. The die of the encounter check wears them down: lights underground, and food overland. One face of the attack die may do the same to ammunition.",
		Sheets:  "Every three of a light or food, and ten of ammunition, become a point. Counts come back if it is dropped.",
	}, &depletion{Face: 6})
}

type depletion struct {
	Face       int `json:"face" min:"1" max:"20" doc:"The face of the encounter die that depletes."`
	Ammunition int `json:"ammunition" min:"0" max:"20" doc:"The face of a shot's d20 that depletes ammunition, such as 13; 0 to count it as usual."`
}

func (r *depletion) Agree(g *game.Game) error {
	if sides := game.Settings[*encounterTables](g).Sides; r.Face > sides {
		return badSetting(`[["face"|The face that depletes]] is %d, which the d%d of [[encounter-tables never shows|the encounter check never shows.]]`, r.Face, sides)
	}
	return nil
}

// perPoint is how many of an item make a point, or 0 if the rule leaves it alone.
func (r *depletion) perPoint(item events.Item) int {
	if item.Kind == game.Ammunition {
		return 10 * flag(r.Ammunition > 0)
	}
	return 3 * flag(item.Kind == game.Light || item.Kind == game.Food)
}

func (r *depletion) Fit(_ *game.Game, c *game.Creature) {
	for i := range c.Gear {
		if item, per := &c.Gear[i], r.perPoint(c.Gear[i]); per > 0 && item.Points == 0 {
			item.Points = (item.Count + per - 1) / per
		}
	}
}

func (*depletion) Drop(_ *game.Game, c *game.Creature) {
	for i := range c.Gear {
		c.Gear[i].Points = 0
	}
}

func (r *depletion) Consume(_ *game.Game, _ *game.Creature, item *events.Item) bool {
	return r.perPoint(*item) > 0
}

func (r *depletion) deplete(g *game.Game, c *game.Creature, name string) {
	item := c.Item(name)
	g.Say(c, "That face depletes %s's %s.", c.Name, name)
	if item.Points--; item.Points <= 0 {
		g.Exhaust(c, name)
		return
	}
	item.Count = min(item.Count, item.Points*r.perPoint(*item))
	g.Happen("depletion", c, "was running low on %s", name)
}

func (r *depletion) readEncounterDie(g *game.Game, party []*game.Creature, activity string, face int) {
	for _, c := range party {
		for _, item := range slices.Clone(c.Gear) {
			if face == r.Face && item.Kind == game.Either(activity == game.Travel, game.Food, game.Light) {
				r.deplete(g, c, item.Name)
			}
		}
	}
}

func (r *depletion) Follow(g *game.Game, b *game.Blow) {
	if r.Ammunition > 0 && b.IsAttack() && b.Natural == r.Ammunition {
		if item := b.From.Item(b.Weapon.Ammunition); item != nil && r.perPoint(*item) > 0 {
			r.deplete(g, b.From, item.Name)
		}
	}
}

func (r *depletion) Retune(_ *game.Game, c *game.Creature) {
	for i := range c.Gear {
		c.Gear[i].Points *= flag(r.perPoint(c.Gear[i]) > 0)
	}
}
