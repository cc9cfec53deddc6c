package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "advantage", Name: "Advantage and disadvantage", Chapter: game.Tasks,
		Summary: "With advantage a task or attack rolls two dice and keeps the better; with disadvantage, the worse. Having both is having neither. A pool gains or loses a die.",
	}, &advantage{Attacks: true})
}

type advantage struct {
	Attacks bool `json:"attacks" doc:"It applies to attacks as well as tasks."`
}

func (r *advantage) VetEdge(g *game.Game, _ *game.Creature, edge events.Edge, doing string) error {
	if (edge.Advantage || edge.Disadvantage) && !r.Attacks && doing != game.ForTask && doing != "stunt" {
		return g.Refuse("no_advantage", "At this table, advantage and disadvantage are for tasks alone.")
	}
	return nil
}

func (*advantage) Ready(g *game.Game, b *game.Blow) { citeAdvantage(g, b.From, b.Edge) }

func (*advantage) Help(g *game.Game, t *game.Task) { citeAdvantage(g, t.Actor, t.Edge) }

func citeAdvantage(g *game.Game, c *game.Creature, edge events.Edge) {
	if edge.Advantage && edge.Disadvantage {
		g.Say(c, "Advantage and disadvantage cancel.")
	} else if game.Tilt(edge) != 0 {
		g.Cite("advantage")
	}
}
