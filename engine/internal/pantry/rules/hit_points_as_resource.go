package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "hit-points-as-resource", Name: "Hit points as a resource", Chapter: game.HitPoints, Uses: uses(game.WithHitPoints),
		Summary: "Hit points can be spent, all but the last: to cast a spell without using it up, to add to a blow's damage, or to add to a task.",
	}, &hitPointsAsResource{On: list(game.DoCast, game.DoAttack, game.ForTask), SpellCost: 3, Most: 5})
}

type hitPointsAsResource struct {
	On        []string `json:"on" max:"3" enum:"cast,attack,task" doc:"What they may be spent on."`
	SpellCost int      `json:"spell_cost" min:"1" max:"100" doc:"The price of a spell."`
	Most      int      `json:"most" min:"1" max:"20" doc:"The most for one blow or task, each adding 1."`
}

func (r *hitPointsAsResource) VetEdge(g *game.Game, c *game.Creature, edge events.Edge, doing string) error {
	switch {
	case edge.Spend == 0:
	case !slices.Contains(r.On, doing):
		return g.Refuse("cannot_spend", "This table does not spend hit points on that.")
	case doing == game.DoCast && edge.Spend != r.SpellCost:
		return g.Refuse("cannot_spend", "A spell costs %s.", prose.Count(r.SpellCost, "hit point"))
	case doing != game.DoCast && edge.Spend > r.Most:
		return g.Refuse("cannot_spend", "At most %d may be spent at once.", r.Most)
	case !c.CanSpend(edge.Spend):
		return g.Refuse("cannot_spend", "%s has too few hit points: the last cannot be spent.", c.Name)
	}
	return nil
}

func (*hitPointsAsResource) Ready(g *game.Game, b *game.Blow) {
	if b.Spend > 0 {
		g.SpendHitPoints(b.From, b.Spend, "on the blow")
	}
}

func (*hitPointsAsResource) Worsen(g *game.Game, b *game.Blow) {
	if b.Plus += b.Spend; b.Spend > 0 {
		g.Say(b.From, "The hit points spent add %d to the damage.", b.Spend)
	}
}

func (*hitPointsAsResource) Help(g *game.Game, t *game.Task) {
	t.Help.Add(g, t.Spend, "for hit points spent")
}

func (*hitPointsAsResource) AfterTask(g *game.Game, t *game.Task, _ bool) {
	if t.Spend > 0 {
		g.SpendHitPoints(t.Actor, t.Spend, "on the effort")
	}
}
