package rules

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "no-initiative", Name: "No initiative", Chapter: game.Initiative, Job: game.OrderingTurns, Removes: uses(game.WithRounds),
		Summary: "There are no rounds. Anyone may act at any time, and more than once, unless the GM points to who is next. Timed conditions tick once everyone has had a go.",
		Commands: []game.Spec{game.Define[spotlight](game.Spec{
			Type: "fight.spotlight", Label: "Say who is next", Group: game.GroupFight, Access: decide.GMOnly, When: game.InAFight,
			Summary: "Have one fighter act before anyone else may.",
		})},
	}, &noInitiative{})
}

type noInitiative struct{}

func (*noInitiative) Order(*game.Game) {}

func (*noInitiative) Narrow(g *game.Game, up []*game.Creature) []*game.Creature {
	if up[0].Fighter.First {
		return up
	}
	return ready(g)
}

type spotlight struct {
	game.Input
	Character string `json:"character" max:"100" pick:"fighters"`
}

func (s *spotlight) Play(g *game.Game) error {
	next, err := g.Able(s.Character)
	if err != nil {
		return err
	}
	if next.Fighter == nil || !g.Ready(next) {
		return g.Refuse("not_fighting", "%s cannot act in this fight now.", next.Name)
	}
	for _, c := range g.Fighters() {
		c.Fighter.First = c == next
	}
	next.Fighter.Actions = 1
	g.Log("spotlight", next, "was next to act")
	return nil
}
