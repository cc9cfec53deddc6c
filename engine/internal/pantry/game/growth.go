package game

import (
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// MaxLevel is the highest level, and the most hit dice of a monster.
const MaxLevel = 30

// MaxTally is where coins and experience stop, so that no sum overflows.
const MaxTally = 1_000_000_000

// A Class is what a calling gives an adventurer.
type Class struct {
	Name   string
	HitDie int
	Save   int
	// Prime is the ability that suits it.
	Prime  string
	Spells []events.Spell
}

// Classes are those that Skald knows. Any other name is a class too, with a d6.
var Classes = []Class{
	{Name: "fighter", HitDie: 10, Save: 14, Prime: Strength},
	{Name: "thief", HitDie: 6, Save: 14, Prime: Dexterity},
	{Name: "cleric", HitDie: 8, Save: 13, Prime: Wisdom, Spells: []events.Spell{{Name: "mending hand", Uses: 1, Healing: "d6+1"}}},
	{Name: "magic-user", HitDie: 4, Save: 15, Prime: Intelligence, Spells: []events.Spell{
		{Name: "ember dart", Uses: 1, Damage: "d6+1"},
		{Name: "heavy eyes", Uses: 1, Save: "negates", Targets: 3, Condition: &events.Condition{Name: "asleep", Helpless: true}},
	}},
}

// FindClass returns the class with this name.
func FindClass(name string) Class {
	for _, class := range Classes {
		if names.Same(class.Name, name) {
			return class
		}
	}
	return Class{Name: name, HitDie: 6, Save: 15}
}

// SaveAt returns a saving throw at a level: one better for every two.
func SaveAt(first, level int) int { return max(first-(level-1)/2, 2) }

// Award gives an adventurer experience, as the rules in force scale it.
func (g *Game) Award(c *Creature, points int, reason string) {
	if !c.IsAdventurer() || c.Fate != "" {
		return
	}
	source := g.rule
	for rule := range Each[AwardScaler](g) {
		if g.rule != source {
			points = rule.ScaleAward(g, c, points)
		}
	}
	if points = min(points, MaxTally-c.XP); points > 0 {
		c.XP += points
		g.Tell(&events.ExperienceGained{For: reason, Character: c.ID, Rule: source, Points: points, Total: c.XP})
	}
}

// Share divides experience among the adventurers, rounded down. The shares of the dead are lost.
func (g *Game) Share(among []*Creature, points int, reason string) {
	among = Those(among, (*Creature).IsAdventurer)
	if len(among) > 0 && points > 0 {
		g.Say(nil, "%d experience for %s, among %d: %d each.", points, reason, len(among), points/len(among))
		for _, c := range among {
			g.Award(c, points/len(among), reason)
		}
	}
}

// VetLevel refuses a level that has not been earned. With no rule for levels, the GM grants them.
func (g *Game) VetLevel(c *Creature) error {
	switch {
	case !c.IsAdventurer():
		return problem.Refuse("no_levels", "Only adventurers gain levels. The GM can correct %s's sheet.", c.Name)
	case c.Level >= MaxLevel:
		return problem.Refuse("no_levels", "Level %d is the highest.", MaxLevel)
	}
	for rule := range Each[Leveller](g) {
		if level, next := rule.Earned(c); level <= c.Level {
			return g.Refuse("level_not_earned", "%s has not earned level %d: it takes %s.", c.Name, c.Level+1, next)
		}
		return nil
	}
	if !g.IsGM() {
		return problem.Forbidden.New("gm_only", "With no rule for levels in force, the GM grants them.")
	}
	return nil
}

// LevelUp raises a character by one level.
func (g *Game) LevelUp(c *Creature) {
	c.Level++
	c.Save = max(c.Save-c.Level%2, 2)
	g.Tell(&events.LevelGained{Character: c.ID, Level: c.Level})
	for rule := range Each[Advancer](g) {
		rule.Advance(g, c)
	}
	g.GrowHitDice(c)
}
