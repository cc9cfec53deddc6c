package rules

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "action-cards", Name: "Action cards", Chapter: game.Initiative, Job: game.OrderingTurns, Rolls: list(game.ForCard),
		Summary: "Each fighter, or band of monsters, has cards in a deck, and acts when one is drawn or holds it to play after any action. An ace gives the next an extra action; the joker ends the round and gathers every card.",
		Deeds:   []*game.DeedKind{{Name: "hold", Label: "Hold the card", Free: true, Do: holdCard}},
	}, &actionCards{Cards: 2, Aces: 2})
}

type actionCards struct {
	Cards int `json:"cards" min:"1" max:"6" doc:"Cards for each fighter or band."`
	Aces  int `json:"aces" min:"0" max:"4" doc:"Aces in the deck."`
}

const (
	cardsDrawn = "cards drawn"
	cardsHeld  = "cards held"
	mayPlay    = "may play a card"
	acesDrawn  = "aces drawn"
	aceWaiting = "ace waiting"
)

func (*actionCards) Order(g *game.Game) {
	game.Mark(&g.Fight.Marks, acesDrawn, 0)
	game.Mark(&g.Fight.Marks, aceWaiting, 0)
	for _, c := range g.Fighters() {
		c.Fighter.Actions = 0
		for _, mark := range list(cardsDrawn, cardsHeld, mayPlay) {
			game.Mark(&c.Fighter.Marks, mark, 0)
		}
	}
}

func holdCard(g *game.Game, d *game.Deed) {
	d.Actor.Fighter.Actions = 0
	game.AddMark(&d.Actor.Fighter.Marks, cardsHeld, 1)
	g.Log("hold", d.Actor, "held the card")
}

func (*actionCards) AfterTurn(g *game.Game, _ *game.Creature) {
	for _, c := range g.Fighters() {
		game.Mark(&c.Fighter.Marks, mayPlay, min(c.Fighter.Marks[cardsHeld], 1))
	}
}

func (*actionCards) Answer(_ *game.Game, c *game.Creature, answer string) {
	if answer == "play" {
		c.Fighter.Actions = 1
		game.AddMark(&c.Fighter.Marks, cardsHeld, -1)
	}
}

func (r *actionCards) GiveTurn(g *game.Game) bool {
	fighters := ready(g)
	for _, c := range fighters {
		if c.Fighter.Marks[mayPlay] > 0 {
			game.Mark(&c.Fighter.Marks, mayPlay, 0)
			g.Ask(c, "Play a held card now?", "play", "Play it", "keep", "Keep it")
			return true
		}
	}
	deck, owners := r.deck(g, fighters)
	i := g.Card(nil, deck)
	g.Say(nil, "The card drawn, of %d, is: %s.", len(deck), deck[i])
	switch {
	case i == len(deck)-1:
		return false
	case i >= len(owners):
		game.AddMark(&g.Fight.Marks, acesDrawn, 1)
		game.AddMark(&g.Fight.Marks, aceWaiting, 1)
		return true
	}
	for _, c := range fighters {
		if bandOf(c) == bandOf(owners[i]) {
			r.dealTurn(c)
			c.Fighter.Actions += g.Fight.Marks[aceWaiting]
		}
	}
	game.Mark(&g.Fight.Marks, aceWaiting, 0)
	return true
}

func (*actionCards) dealTurn(c *game.Creature) {
	c.Fighter.Actions = 1
	game.AddMark(&c.Fighter.Marks, cardsDrawn, 1)
}

// bandOf returns what monsters made together share, and nobody else does.
func bandOf(c *game.Creature) string { return cmp.Or(c.Band, c.ID) }

// deck lists the undrawn cards: the fighters', each with its owner, then the aces, then the joker.
func (r *actionCards) deck(g *game.Game, fighters []*game.Creature) (deck []string, owners []*game.Creature) {
	for i, c := range fighters {
		if slices.ContainsFunc(fighters[:i], func(other *game.Creature) bool { return bandOf(other) == bandOf(c) }) {
			continue
		}
		for range r.Cards - c.Fighter.Marks[cardsDrawn] {
			deck, owners = append(deck, game.Either(c.IsMonster(), c.Class, c.Name)), append(owners, c)
		}
	}
	for range r.Aces - g.Fight.Marks[acesDrawn] {
		deck = append(deck, "ace")
	}
	return append(deck, "joker"), owners
}
