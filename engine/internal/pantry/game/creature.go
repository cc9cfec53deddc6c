package game

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
)

// A Creature is a character with a sheet, as the command has left it so far.
type Creature struct {
	ID, Name, Kind, Seat string
	// Fate is dead, retired or empty.
	Fate string
	events.PantrySheet
	// Fighter is nil unless it is in the open fight.
	Fighter *events.Fighter
	// veiledIn is set if its Health was a secret when the command began.
	veiledIn *Game
}

// IsAdventurer reports whether it is a player character.
func (c *Creature) IsAdventurer() bool { return c.Kind == events.KindAdventurer }

// IsMonster reports whether it is neither an adventurer nor a hireling.
func (c *Creature) IsMonster() bool { return c.Kind == events.KindMonster }

// Helpless reports whether a condition keeps it from acting.
func (c *Creature) Helpless() bool {
	return slices.ContainsFunc(c.Conditions, func(held events.Condition) bool { return held.Helpless })
}

// InReach reports whether it is alive and has not left the fight.
func (c *Creature) InReach() bool { return c.Fate == "" && (c.Fighter == nil || !c.Fighter.Fled) }

// Standing reports whether it can act now, or will again without help.
func (c *Creature) Standing() bool {
	return c.InReach() && !c.Down &&
		!slices.ContainsFunc(c.Conditions, func(held events.Condition) bool { return held.Helpless && held.Rounds == 0 })
}

// Has reports whether it has the condition.
func (c *Creature) Has(condition string) bool {
	return slices.ContainsFunc(c.Conditions, func(held events.Condition) bool { return names.Same(held.Name, condition) })
}

// Lift takes a condition away, and reports whether it was there.
func (c *Creature) Lift(condition string) bool {
	had := len(c.Conditions)
	c.Conditions = slices.DeleteFunc(c.Conditions, func(held events.Condition) bool { return names.Same(held.Name, condition) })
	return len(c.Conditions) < had
}

// Knows reports whether a skill or trait is on its sheet.
func Knows(listed []string, name string) bool {
	return slices.ContainsFunc(listed, func(held string) bool { return names.Same(held, name) })
}

// Spell returns the spell with this name, or nil.
func (c *Creature) Spell(name string) *events.Spell {
	for i := range c.Spells {
		if names.Same(c.Spells[i].Name, name) {
			return &c.Spells[i]
		}
	}
	return nil
}

// Make announces a new character, whose sheet the caller fills in.
func (g *Game) Make(made *events.CreatureCreated) *Creature {
	c := &Creature{ID: g.Announce(made), Name: made.Name, Kind: made.Kind, Seat: made.Seat}
	g.creatures[c.ID] = c
	return c
}

// Refresh brings what the rules work out for a sheet up to date.
func (g *Game) Refresh(c *Creature) {
	for rule := range Each[Fitter](g) {
		rule.Fit(g, c)
	}
	c.ArmourClass = g.ArmourClass(c)
}

// ArmourClass is what an attack on the creature must reach.
func (g *Game) ArmourClass(c *Creature) int {
	class := 10 + c.Modifier(Dexterity) + c.Armour()
	for rule := range Each[Armourer](g) {
		class += rule.ArmourClass(g, c)
	}
	return class
}
