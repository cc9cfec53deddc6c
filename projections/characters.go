package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
)

// The statuses of a character who is out of play.
const (
	Dead    = "dead"
	Retired = "retired"
)

// A Character is anyone with a name: a hero, a foe or group of foes, a bystander.
type Character struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	events.Persona
	// Status is Dead, Retired or empty.
	Status string `json:"status,omitempty"`
	// Count is how many are alive: 1, but for a group.
	Count int `json:"count"`
	// Group is set if it was made as more than one.
	Group bool `json:"group,omitempty"`

	Attributes events.Attributes `json:"attributes,omitzero"`
	Abilities  []events.Ability  `json:"abilities,omitempty"`
	Trait      string            `json:"trait,omitempty"`
	Tokens     int               `json:"tokens,omitempty"`
	Injuries   []Injury          `json:"injuries,omitempty"`
	Bonuses    []Bonus           `json:"bonuses,omitempty"`
	// Studied are the subjects of the hero's lore rolls, each with its conflict's id.
	Studied []Note `json:"studied,omitempty"`
	Die     int    `json:"die,omitempty"`
	Wants   string `json:"wants,omitempty"`
	Ally    bool   `json:"ally,omitempty"`

	// Side is events.SideParty, SideAllies, SideFoes or empty.
	Side     string      `json:"side,omitempty"`
	Counters []Counter   `json:"counters,omitempty"`
	Rolls    []NamedRoll `json:"rolls,omitempty"`
	Notes    []Note      `json:"notes,omitempty"`
	// Merged holds the ids of all who were merged into it, directly or not.
	Merged []string `json:"merged,omitempty"`

	// Made is the seq of the event that made it, and Revised that of the last to change its name or description.
	Made    uint64 `json:"made,omitempty"`
	Revised uint64 `json:"revised,omitempty"`

	Creature *Creature `json:"creature,omitempty"`
}

// InParty reports whether the character is a player's, in any game, living or not. An ally is not.
func (c *Character) InParty() bool {
	return c.Seat != "" || c.Side == events.SideParty || c.Kind == events.KindHero || c.Kind == events.KindAdventurer
}

// An Injury is a wound written on a sheet.
type Injury struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// A Bonus is a stack of +1s toward one future action.
type Bonus struct {
	ID     string `json:"id"`
	For    string `json:"for"`
	Amount int    `json:"amount"`
}

// A Counter is a named number on a freeform sheet.
type Counter struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
	// Max is 0 if it has no maximum.
	Max int `json:"max,omitempty"`
}

// A Note is free text on a sheet.
type Note struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// AbilityName returns the name of the ability with this die, or "".
func (c *Character) AbilityName(die int) string {
	ability, _ := first(c.Abilities, func(a events.Ability) bool { return a.Die == die })
	return ability.Name
}

// FindAbility returns the ability with this name.
func (c *Character) FindAbility(name string) (events.Ability, bool) {
	return first(c.Abilities, func(a events.Ability) bool { return names.Same(a.Name, name) })
}

// FindBonus returns the bonus with this id or wording.
func (c *Character) FindBonus(ref string) (Bonus, bool) {
	return first(c.Bonuses, func(b Bonus) bool { return b.ID == ref || names.Same(b.For, ref) })
}

// FindCounter returns the counter with this name.
func (c *Character) FindCounter(name string) (Counter, bool) {
	return first(c.Counters, func(counter Counter) bool { return names.Same(counter.Name, name) })
}

// FindRoll returns the named roll with this name.
func (c *Character) FindRoll(name string) (NamedRoll, bool) {
	return first(c.Rolls, func(roll NamedRoll) bool { return names.Same(roll.Name, name) })
}

func (g *Game) foldCharacters(e *events.Event) {
	switch data := e.Data.(type) {
	case *events.HeroCreated:
		g.Characters = with(g.Characters, &Character{
			ID: e.ID, Kind: events.KindHero, Persona: data.Persona, Count: 1,
			Attributes: data.Attributes, Abilities: data.Abilities, Trait: data.Trait,
		})
	case *events.FoeCreated:
		g.Characters = with(g.Characters, &Character{
			ID: e.ID, Kind: data.Rank, Persona: data.Persona, Count: data.Count, Group: data.Count > 1,
			Die: data.Die, Abilities: data.Abilities, Wants: data.Wants, Ally: data.Ally,
		})
	case *events.CharacterCreated:
		g.Characters = with(g.Characters, &Character{ID: e.ID, Kind: data.Kind, Persona: data.Persona, Count: 1})
	case *events.CharacterMet:
		g.Characters = with(g.Characters, &Character{ID: e.ID, Kind: events.KindCharacter, Persona: data.Persona, Count: 1, Side: data.Side})
	case *events.AbilityNamed:
		g.editCharacter(data.Character, func(c *Character) { c.Abilities = with(c.Abilities, data.Ability) })
	case *events.CharacterDied:
		g.editCharacter(data.Character, func(c *Character) { c.Status = Dead })
	case *events.CharacterRetired:
		g.editCharacter(data.Character, func(c *Character) { c.Status = Retired })
	case *events.CharacterReturned:
		g.editCharacter(data.Character, func(c *Character) { c.Status, c.Count = "", max(c.Count, 1) })
	case *events.CounterSet:
		g.editCharacter(data.Character, func(c *Character) { c.setCounter(data) })
	case *events.NoteAdded:
		g.editCharacter(data.Character, func(c *Character) { c.Notes = with(c.Notes, Note{ID: e.ID, Text: data.Text}) })
	case *events.NoteRemoved:
		g.editCharacter(data.Character, func(c *Character) {
			c.Notes = without(c.Notes, func(n Note) bool { return n.ID == data.Note })
		})
	case *events.SheetCorrected:
		g.editCharacter(data.Character, func(c *Character) { c.correct(data) })
		if data.Trait != "" {
			g.Map.Poles = changed(g.Map.Poles, func(p Pole) bool { return p.Hero == data.Character }, func(p *Pole) { p.Trait = data.Trait })
		}
		if data.Down != nil {
			g.editScene(func(scene *Scene) { scene.setDown(data.Character, *data.Down, e.Seq) })
		}
	}
}

func (c *Character) setCounter(set *events.CounterSet) {
	named := func(counter Counter) bool { return counter.Name == set.Name }
	c.Counters = put(c.Counters, Counter{Name: set.Name, Value: set.Value, Max: set.Max}, set.Removed, named)
}

func (c *Character) correct(fix *events.SheetCorrected) {
	if fix.Tokens != nil {
		c.Tokens = *fix.Tokens
	}
	if fix.Attributes != nil {
		c.Attributes = *fix.Attributes
	}
	if fix.Abilities != nil {
		c.Abilities = fix.Abilities
	}
	if fix.Trait != "" {
		c.Trait = fix.Trait
	}
	if fix.Die != 0 {
		if c.Die = fix.Die; c.Kind == events.KindBystander {
			c.Kind = events.KindMajor
		}
	}
	if fix.Count != nil {
		c.Count, c.Group = *fix.Count, c.Group || *fix.Count > 1
	}
	c.Injuries = without(c.Injuries, func(i Injury) bool { return slices.Contains(fix.Removed, i.ID) })
	c.Bonuses = without(c.Bonuses, func(b Bonus) bool { return slices.Contains(fix.Removed, b.ID) })
}
