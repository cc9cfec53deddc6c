package rules

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "armour-reduction", Name: "Armour as damage reduction", Chapter: game.Combat,
		Summary: "Armour no longer makes one harder to hit. It takes points off each blow, or is a pool that blows wear down, or turns aside low dice.",
		Sheets:  "Armour leaves armour class. As a pool it starts full, and a night's rest mends it.",
	}, &armourReduction{Mode: "reduce", Most: 3, Below: 3})
}

type armourReduction struct {
	Mode  string `json:"mode" enum:"reduce,hit-points,deflect" doc:"Take off half its points, rounded up; be a pool of its points; or ignore low dice."`
	Most  int    `json:"most" min:"1" max:"10" doc:"The most that it takes off."`
	Below int    `json:"below" min:"2" max:"6" doc:"Damage dice below this are ignored."`
}

func (*armourReduction) ArmourClass(_ *game.Game, c *game.Creature) int { return -c.Armour() }

func (r *armourReduction) Fit(g *game.Game, c *game.Creature) {
	switch points, pool := c.Armour(), c.Pool(game.Armour); {
	case r.Mode != "hit-points" || points == 0:
		r.Drop(g, c)
	case pool == nil:
		c.Pools = append(c.Pools, events.Pool{Name: game.Armour, Left: points, Max: points, Worn: true})
	default:
		pool.Left, pool.Max = max(pool.Left+points-pool.Max, 0), points
	}
}

func (*armourReduction) Drop(_ *game.Game, c *game.Creature) { c.RemovePool(game.Armour) }

func (r *armourReduction) Rest(g *game.Game, c *game.Creature, rest game.Rest) {
	if rest.Nights() > 0 {
		r.Drop(g, c) // Fit then gives a full pool.
	}
}

func (r *armourReduction) points(c *game.Creature) int { return min((c.Armour()+1)/2, r.Most) }

func (r *armourReduction) Soften(g *game.Game, b *game.Blow) {
	points, stopped := r.points(b.To)-b.Pierce, 0
	switch {
	case !b.Armed() || points <= 0:
		return
	case r.Mode == "hit-points":
		g.Say(b.To, "What is left of %s's armour takes the damage first.", b.To.Name)
		return
	case r.Mode == "reduce":
		stopped = points
	case len(b.Faces) > 0 && slices.Max(b.Faces) < r.Below:
		stopped = b.Damage
	default:
		for _, face := range b.Faces {
			stopped += flag(face < r.Below) * face
		}
	}
	b.Damage = max(b.Damage-stopped, 0)
	g.Say(b.To, "%s's armour stops %d, leaving %d.", b.To.Name, stopped, b.Damage)
}

func (r *armourReduction) Figure(c *game.Creature) (label, value string) {
	stops := game.Either(r.Mode == "reduce", strconv.Itoa(r.points(c)), fmt.Sprint("dice under ", r.Below))
	return "Armour stops", prose.When(r.Mode != "hit-points" && c.Armour() > 0, stops)
}
