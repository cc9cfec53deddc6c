package pantry

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

var gearCommands = []game.Spec{
	game.Define[useGear](game.Spec{
		Type: "gear.use", Label: "Use an item", When: game.BetweenFights, RareRolls: []string{game.ForHealing, game.ForDamage, game.ForSave, "usage"},
		Summary: "Use an item outside a fight. One that runs out is counted down.",
	}),
	game.Define[addGear](game.Spec{Type: "gear.add", Label: "Pick something up", Summary: "Add an item to a sheet. One on the price list needs only its name."}),
	game.Define[buyGear](game.Spec{
		Type: "gear.buy", Label: "Buy", When: game.BetweenFights, Rolls: []string{"wealth"},
		Summary: "Pay for an item, at the price list's cost or at one given.",
	}),
	game.Define[dropGear](game.Spec{Type: "gear.drop", Label: "Drop or hand over an item", Summary: "Leave an item, or give it to someone. Anyone may take from the dead."}),
	game.Define[readyGear](game.Spec{
		Type: "gear.ready", Label: "Put an item first", When: game.BetweenFights,
		Summary: "Move an item to the top of the list. The first weapon is the one in hand.",
	}),
	game.Define[payCoins](game.Spec{
		Type: "coins.pay", Label: "Pay", RareRolls: []string{"wealth"},
		Summary: "Spend coins, or hand them to someone. Anyone may take from the dead.",
	}),
}

type useGear struct {
	game.Input
	Character string `json:"character" max:"100"`
	Item      string `json:"item" max:"100" pick:"item"`
	Target    string `json:"target,omitempty" max:"100" pick:"anyone" label:"On"`
	Text      string `json:"text,omitempty" form:"more"`
}

func (u *useGear) Play(g *game.Game) error {
	return performNow(g, u.Character, given(u.Target), events.Deed{Do: game.DoUse, With: u.Item, Text: u.Text})
}

// given lists a name, unless it is empty.
func given(name string) []string { return game.Either(name == "", nil, []string{name}) }

type addGear struct {
	game.Input
	Character string `json:"character" max:"100"`
	events.Item
}

func (a *addGear) vet(g *game.Game) (*game.Creature, events.Item, error) {
	item := game.Complete(g.Recognise(a.Item))
	c, err := g.Own(a.Character)
	if err == nil {
		err = g.VetGain(c, item)
	}
	return c, item, err
}

func (a *addGear) Play(g *game.Game) error {
	c, item, err := a.vet(g)
	if err == nil {
		g.Happen("gear", c, "took the %s", item.Name)
		g.Gain(c, item)
	}
	return err
}

type buyGear struct{ addGear }

func (b *buyGear) Play(g *game.Game) error {
	c, item, err := b.vet(g)
	if err != nil {
		return err
	}
	cost := b.Cost
	if listed := g.Listed(item.Name); cost == 0 && listed != nil {
		bundle := max(listed.Count, 1)
		cost = (listed.Cost*item.Count + bundle - 1) / bundle
	}
	if cost == 0 {
		return decide.Missing("cost", "that is not on the price list")
	}
	paid, err := pay(g, c, cost)
	if paid {
		g.Log("purchase", c, "bought %s for %d gold", game.ItemWords(item), cost)
		g.Gain(c, item)
	}
	return err
}

// pay takes coins, unless a rule has another way to pay, which may fail without being refused.
func pay(g *game.Game, c *game.Creature, cost int) (paid bool, err error) {
	for rule := range game.Each[game.Purse](g) {
		return rule.Pay(g, c, cost), nil
	}
	if c.Coins < cost {
		return false, problem.Refuse("too_few_coins", "That costs %d gold, and %s has %d.", cost, c.Name, c.Coins)
	}
	c.Coins -= cost
	c.Haul = min(c.Haul, c.Coins)
	return true, nil
}

// giverAndTaker looks up the two ends of a gift. The taker is nil if there is none.
func giverAndTaker(g *game.Game, from, to string) (giver, taker *game.Creature, err error) {
	if giver, err = g.Find(from); err != nil {
		return nil, nil, err
	}
	if giver.Fate != projections.Dead || to == "" {
		if _, err := g.Own(from); err != nil {
			return nil, nil, err
		}
	}
	if to == "" {
		return giver, nil, nil
	}
	if taker, err = game.Either(giver.Fate == projections.Dead, g.Own, g.Living)(to); taker == giver {
		err = problem.Refuse("bad_target", "%s has that already.", giver.Name)
	}
	return giver, taker, err
}

type dropGear struct {
	game.Input
	Character string `json:"character" max:"100"`
	Item      string `json:"item" max:"100" pick:"item"`
	To        string `json:"to,omitempty" max:"100" pick:"party" label:"Give it to"`
	Count     int    `json:"count,omitempty" min:"1" max:"1000" form:"more" doc:"Left out, all of it."`
}

func (d *dropGear) Play(g *game.Game) error {
	giver, taker, err := giverAndTaker(g, d.Character, d.To)
	if err != nil {
		return err
	}
	held, err := giver.Carrying(d.Item)
	if err != nil {
		return err
	}
	item := *held
	if d.Count > 0 && d.Count != item.Count {
		if d.Count > item.Count || item.Usage+item.Points > 0 {
			return problem.Refuse("bad_count", "%s has %s, which cannot be split so.", giver.Name, game.ItemWords(item))
		}
		item.Count = d.Count
	}
	if taker == nil {
		g.Happen("gear", giver, "left the %s behind", item.Name)
	} else {
		if err := g.VetGain(taker, item); err != nil {
			return err
		}
		g.Happen("gear", taker, "took the %s from", item.Name).Other = giver.ID
		g.Gain(taker, item)
	}
	g.Lose(giver, item.Name, item.Count)
	return nil
}

func (*dropGear) OnTheDead() {}

type readyGear struct {
	game.Input
	Character string `json:"character" max:"100"`
	Item      string `json:"item" max:"100" pick:"item"`
}

func (r *readyGear) Play(g *game.Game) error {
	c, err := g.Own(r.Character)
	if err != nil {
		return err
	}
	if _, err := c.Carrying(r.Item); err != nil {
		return err
	}
	g.Log("gear", c, "readied the %s", c.PutFirst(r.Item).Name)
	return nil
}

type payCoins struct {
	game.Input
	Character string `json:"character" max:"100"`
	Coins     int    `json:"coins" min:"1"`
	For       string `json:"for,omitempty" max:"200"`
	To        string `json:"to,omitempty" max:"100" pick:"party"`
}

func (p *payCoins) Play(g *game.Game) error {
	giver, taker, err := giverAndTaker(g, p.Character, p.To)
	if err != nil {
		return err
	}
	if taker == nil {
		paid, err := pay(g, giver, p.Coins)
		if paid {
			g.Log("payment", giver, "paid %d gold", p.Coins).Words = p.For
		}
		return err
	}
	// Gold that was found stays found, whoever carries it out.
	haul := min(p.Coins, giver.Haul)
	if p.Coins > max(giver.Coins, haul) {
		return problem.Refuse("too_few_coins", "%s has only %d gold to hand over.", giver.Name, max(giver.Coins, giver.Haul))
	}
	coins := min(p.Coins, giver.Coins)
	giver.Coins, giver.Haul = giver.Coins-coins, giver.Haul-haul
	taker.Coins, taker.Haul = min(taker.Coins+coins, game.MaxTally), min(taker.Haul+haul, game.MaxTally)
	happened := g.Log("payment", taker, "took %d gold from", p.Coins)
	happened.Other, happened.Words = giver.ID, p.For
	return nil
}

func (*payCoins) OnTheDead() {}
