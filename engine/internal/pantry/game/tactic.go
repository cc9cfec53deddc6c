package game

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

// Tactic says, for people, what Improvise does.
const Tactic = "Everyone heals a fallen friend if they have the spell, casts a harmful spell while they have one, and otherwise " +
	"attacks with the first weapon that the rules allow, spreading out over the enemies. They close in or reload when they " +
	"must, take the first answer to every choice (a shield is splintered at the first hit), and never flee unless morale breaks."

// Improvise returns what the simple tactic has a fighter do.
func (g *Game) Improvise(c *Creature) *Deed {
	enemies := g.Enemies(c)
	if len(enemies) == 0 {
		return g.Deed(events.Deed{Character: c.ID, Do: DoWait})
	}
	first := slices.Index(g.fighters, c) % len(enemies)
	enemies = slices.Concat(enemies[first:], enemies[:first])
	for _, spell := range c.Spells {
		if on := g.spellTargets(c, spell, enemies); len(on) > 0 {
			if d := g.allowed(c, DoCast, spell.Name, on...); d != nil {
				return d
			}
		}
	}
	if d := g.Engage(c, enemies); d != nil {
		return d
	}
	return g.Deed(events.Deed{Character: c.ID, Do: DoWait})
}

func (g *Game) allowed(c *Creature, do, with string, on ...*Creature) *Deed {
	d := &Deed{Deed: events.Deed{Character: c.ID, Do: do, With: with}, Kind: g.deedKind(do), Actor: c, On: on}
	if g.VetDeed(d) != nil {
		return nil
	}
	d.Targets = IDs(on)
	return d
}

// Engage returns an attack on the first enemy that a fighter can strike, or else a deed that leads to one, or nil.
func (g *Game) Engage(c *Creature, enemies []*Creature) *Deed {
	var weapons []string
	for _, item := range c.Gear {
		if item.Kind == Weapon {
			weapons = append(weapons, item.Name)
		}
	}
	if len(weapons) == 0 {
		weapons = []string{""}
	}
	for _, kind := range g.DeedKinds() {
		if kind.Name != DoAttack && !kind.Fallback {
			continue
		}
		for _, with := range weapons {
			for _, enemy := range enemies {
				if d := g.allowed(c, kind.Name, prose.When(kind.With != "", with), Either(kind.Aim == AtOne, []*Creature{enemy}, nil)...); d != nil {
					return d
				}
			}
		}
	}
	return nil
}

func (g *Game) spellTargets(c *Creature, spell events.Spell, enemies []*Creature) (on []*Creature) {
	switch {
	case spell.Used >= spell.Uses:
	case spell.Healing != "":
		on = Those(g.Side(c.Fighter.Side), func(friend *Creature) bool { return friend.Down && friend.InReach() })
	case spell.Damage != "", spell.Condition != nil && (spell.Condition.Helpless || spell.Condition.Modifier < 0):
		on = enemies
	}
	return on[:min(len(on), max(spell.Targets, 1))]
}

// Autoplay makes the next decision of a fight by the simple tactic, for a fighter that matches. It returns false if there is none.
func (g *Game) Autoplay(matches func(*Creature) bool) bool {
	switch {
	case g.Prompt != nil:
		if !matches(g.Creature(g.Prompt.Character)) {
			return false
		}
		g.Answer(g.Prompt.Answers[0])
	case g.Fight == nil:
		return false
	default:
		// With no rounds everyone is always up, and still each gets one go before anyone has two.
		i := slices.IndexFunc(g.fighters, func(c *Creature) bool {
			return c.Fighter.Actions > 0 && matches(c) && slices.Contains(g.Fight.Up, c.ID)
		})
		if i < 0 {
			return false
		}
		g.Choose(g.Improvise(g.fighters[i]))
	}
	g.Proceed()
	return true
}

// PlayOut has everyone follow the simple tactic until the fight ends, and ends it with no winner after so many rounds.
// It returns how many turns that took.
func (g *Game) PlayOut(rounds int) (turns int) {
	everyone := func(*Creature) bool { return true }
	for g.Proceed(); g.Fight != nil; turns++ {
		if g.Fight.Round > rounds {
			g.EndFight("", "")
		} else if !g.Autoplay(everyone) {
			_ = g.Next(true) // It refuses only when it may not skip.
			g.Proceed()
		}
	}
	return turns
}
