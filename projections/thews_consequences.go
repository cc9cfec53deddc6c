package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// foldConsequences folds what conflicts write on sheets and take off them.
func (g *Game) foldConsequences(e *events.Event) {
	if cause := e.Cause(); cause != nil && cause.By != "" {
		g.editConflict(func(c *Conflict) { c.spend(cause.Free) })
	}
	switch data := e.Data.(type) {
	case *events.BonusGained:
		g.editCharacter(data.Hero, func(c *Character) { c.gainBonus(data) })
	case *events.BonusUsed:
		g.editCharacter(data.Hero, func(c *Character) {
			c.Bonuses = without(c.Bonuses, func(b Bonus) bool { return b.ID == data.Bonus })
		})
	case *events.InjuryTaken:
		g.editCharacter(data.Character, func(c *Character) { c.Injuries = with(c.Injuries, Injury{ID: e.ID, Text: data.Text}) })
		g.noteHurt(data.Character, data.Cause)
	case *events.InjuryShed:
		g.editCharacter(data.Character, func(c *Character) {
			c.Injuries = without(c.Injuries, func(i Injury) bool { return i.ID == data.Injury })
		})
	case *events.TakenOut:
		g.takeOut(data, e.Seq)
	case *events.IntentBlocked:
		g.editConflict(func(c *Conflict) { c.Blocked = true })
	case *events.TokenTaken:
		g.editCharacter(data.Hero, func(c *Character) { c.Tokens++ })
		g.Offers = without(g.Offers, func(o Offer) bool { return o == Offer{Hero: data.Hero, From: data.Offer} })
	case *events.TokenDeclined:
		g.Offers = without(g.Offers, func(o Offer) bool { return o == Offer{Hero: data.Hero, From: data.Offer} })
	case *events.TokenSpent:
		g.editCharacter(data.Hero, func(c *Character) { c.Tokens-- })
	}
}

func (c *Conflict) spend(free bool) {
	c.Spent = true
	if free {
		c.Free--
	} else {
		c.Degrees = max(c.Degrees-1, 0)
	}
}

func (c *Character) gainBonus(gained *events.BonusGained) {
	stack := func(b Bonus) bool { return b.ID == gained.Bonus }
	if slices.ContainsFunc(c.Bonuses, stack) {
		c.Bonuses = changed(c.Bonuses, stack, func(b *Bonus) { b.Amount += gained.Amount })
		return
	}
	c.Bonuses = with(c.Bonuses, Bonus{ID: gained.Bonus, For: gained.For, Amount: gained.Amount})
}

func (g *Game) noteHurt(character string, cause events.Cause) {
	if cause.Conflict != "" {
		g.editConflict(func(c *Conflict) { c.Hurt = with(c.Hurt, character) })
	}
}

func (g *Game) takeOut(out *events.TakenOut, seq uint64) {
	g.noteHurt(out.Character, out.Cause)
	if !out.Killed {
		g.editScene(func(s *Scene) { s.Down = with(s.Down, Incident{out.Character, seq}) })
		return
	}
	g.editCharacter(out.Character, func(c *Character) {
		if c.Count--; c.Count <= 0 {
			c.Status = Dead
		}
	})
}
