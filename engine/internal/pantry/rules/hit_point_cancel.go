package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/prose"
)

func init() {
	game.Register(game.Entry{
		ID: "hit-point-cancel", Name: "Hit point cancel", Chapter: game.HitPoints, Uses: uses(game.WithHitPoints),
		Summary: "An adventurer about to suffer a condition, or outright death, may pay hit points instead. Play waits for the choice.",
	}, &hitPointCancel{Minor: 5, Serious: 10, Deadly: 20})
}

type hitPointCancel struct {
	Minor   int `json:"minor" min:"1" max:"100" doc:"The price of a condition."`
	Serious int `json:"serious" min:"1" max:"100" doc:"The price of one that leaves a character helpless."`
	Deadly  int `json:"deadly" min:"1" max:"100" doc:"The price of death."`
}

// price is 0 for a blow that holds nothing to cancel.
func (r *hitPointCancel) price(b *game.Blow) (points int, fate string) {
	switch {
	case b.Deadly:
		return r.Deadly, "killed"
	case b.Condition == nil || b.Condition.Modifier > 0:
		return 0, ""
	}
	return game.Either(b.Condition.Helpless, r.Serious, r.Minor), b.Condition.Name
}

func (r *hitPointCancel) Ward(g *game.Game, b *game.Blow) {
	if price, fate := r.price(b); price > 0 && b.To.IsAdventurer() && b.To.CanSpend(price) {
		g.Ask(b.To, g.Words("Pay %s, or be %s?", prose.Count(price, "hit point"), fate), "cancel", "Pay", "suffer", "Suffer it")
	}
}

func (r *hitPointCancel) Answer(g *game.Game, c *game.Creature, answer string) {
	if b := g.Blow(); answer == "cancel" {
		price, fate := r.price(b)
		g.SpendHitPoints(c, price, "to cancel it")
		g.Happen("cancel", c, "narrowly escaped being %s", fate)
		b.Condition, b.Deadly = nil, false
	}
}
