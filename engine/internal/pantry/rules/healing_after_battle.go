package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "healing-after-battle", Name: "Healing after battle", Chapter: game.HitPoints, Uses: uses(game.WithHitPoints),
		Summary: "Once after each fight, before moving on, the hurt may bind their wounds for a few points. The roll is never below zero.",
		Commands: []game.Spec{game.Define[tendWounds](game.Spec{
			Type: "wounds.tend", Label: "Bind wounds", When: game.BetweenFights, Rolls: list(game.ForHealing), Summary: "Heal a little, once, straight after a fight.",
		})},
	}, &healingAfterBattle{Heals: "d4"})
}

type healingAfterBattle struct {
	Heals string `json:"heals" max:"20" format:"dice" doc:"Such as d4, or d6-3."`
}

const mayTend = "may bind wounds"

func (*healingAfterBattle) EndFight(g *game.Game, _ string) {
	for _, c := range g.Fighters() {
		game.Mark(&c.Marks, mayTend, flag(!c.IsMonster() && c.Fate == "" && c.Wounds() > 0))
	}
}

func (r *healingAfterBattle) Pass(g *game.Game, party []*game.Creature, activity string) bool {
	for _, c := range party {
		if activity != game.Pause {
			r.Drop(g, c)
		}
	}
	return false
}

func (*healingAfterBattle) Drop(_ *game.Game, c *game.Creature) { game.Mark(&c.Marks, mayTend, 0) }

type tendWounds struct {
	game.Input
	Character string `json:"character" max:"100"`
}

func (t *tendWounds) Play(g *game.Game) error {
	c, err := g.Own(t.Character)
	if err != nil {
		return err
	}
	if !t.Offered(g, c) {
		return g.Refuse("nothing_to_tend", "%s has no fresh wounds to bind. It is done once, straight after a fight.", c.Name)
	}
	game.Mark(&c.Marks, mayTend, 0)
	g.Heal(c, g.Throw(game.ForHealing, c, game.Settings[*healingAfterBattle](g).Heals, "Binding wounds"), nil, "")
	return nil
}

func (*tendWounds) Offered(_ *game.Game, c *game.Creature) bool { return c.Marks[mayTend] > 0 }

func (*tendWounds) Urgent(*game.Game) bool { return true }
