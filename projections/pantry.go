package projections

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
)

// Pantry is the table of a Pantry campaign, apart from its sheets.
type Pantry struct {
	// Rules are those in force, in order of id.
	Rules        []events.HouseRule `json:"rules,omitempty"`
	OpenMonsters bool               `json:"open_monsters,omitempty"`
	World        events.World       `json:"world,omitzero"`
	Action       events.Action      `json:"action,omitzero"`
	Clocks       []Clock            `json:"clocks,omitempty"`
	// Encounters are the GM's secret tables. No view has them.
	Encounters []events.EncountersKept `json:"encounters,omitempty"`
	// Concealed are the blind choices that are not yet all in.
	Concealed []Concealed `json:"concealed,omitempty"`
}

// A Secrecy says which event a piece of state came from, and who may see it.
type Secrecy struct {
	Seq      uint64          `json:"seq"`
	Audience events.Audience `json:"audience,omitempty"`
}

// A Clock is a doom clock as it stands.
type Clock struct {
	events.Clock
	Secrecy
}

// A Concealed is one blind choice.
type Concealed struct {
	events.Deed
	Secrecy
}

// A Creature is the Pantry's part of a character.
type Creature struct {
	events.PantrySheet
	// HealthFrom is zero if the event that held its Health is sealed.
	HealthFrom Secrecy `json:"health_from,omitzero"`
}

func (g *Game) foldPantry(e *events.Event) {
	from := Secrecy{Seq: e.Seq, Audience: e.Audience}
	switch data := e.Data.(type) {
	case *events.RulesChanged:
		g.Pantry.changeRules(data)
	case *events.CreatureCreated:
		g.Characters = with(g.Characters, &Character{ID: e.ID, Kind: data.Kind, Persona: data.Persona, Count: 1, Creature: &Creature{}})
	case *events.ClockChanged:
		g.Pantry.changeClock(Clock{Clock: data.Clock, Secrecy: from}, data.Removed)
	case *events.EncountersKept:
		g.Pantry.Encounters = without(g.Pantry.Encounters, func(kept events.EncountersKept) bool { return kept.ID == data.ID })
		if len(data.Lines) > 0 {
			g.Pantry.Encounters = with(g.Pantry.Encounters, *data)
		}
	case *events.ActionConcealed:
		g.Pantry.Concealed = with(g.Pantry.Concealed, Concealed{Deed: data.Deed, Secrecy: from})
	case *events.ActionDeclared, *events.RoundStarted, *events.FightEnded:
		g.Pantry.Concealed = nil
	case *events.PantryChanged:
		if data.World != nil {
			g.Pantry.World = *data.World
		}
		if data.Action != nil {
			g.Pantry.Action = *data.Action
		}
		edit := g.characterEditor()
		for _, patch := range data.Sheets {
			edit(patch.Character, func(c *Character) {
				c.Creature = edited(c.Creature, func(creature *Creature) { creature.patch(patch, from) })
			})
		}
	}
}

func (p *Pantry) changeRules(change *events.RulesChanged) {
	p.Rules = with(without(p.Rules, func(held events.HouseRule) bool {
		return slices.Contains(change.Dropped, held.ID) ||
			slices.ContainsFunc(change.Adopted, func(adopted events.HouseRule) bool { return adopted.ID == held.ID })
	}), change.Adopted...)
	if len(change.Adopted) > 0 {
		slices.SortFunc(p.Rules, func(a, b events.HouseRule) int { return strings.Compare(a.ID, b.ID) })
	}
	if change.OpenMonsters != nil {
		p.OpenMonsters = *change.OpenMonsters
	}
}

func (p *Pantry) changeClock(clock Clock, removed bool) {
	same := func(other Clock) bool { return other.ID == clock.ID }
	switch {
	case removed:
		p.Clocks = without(p.Clocks, same)
	case slices.ContainsFunc(p.Clocks, same):
		p.Clocks = changed(p.Clocks, same, func(held *Clock) { *held = clock })
	default:
		p.Clocks = with(p.Clocks, clock)
	}
}

func (c *Creature) patch(patch events.SheetPatch, from Secrecy) {
	if patch.Build != nil {
		c.Build = *patch.Build
	}
	if patch.Health != nil {
		c.Health, c.HealthFrom = *patch.Health, from
	}
	if patch.Status != nil {
		c.Status = *patch.Status
	}
	if patch.Kit != nil {
		c.Kit = *patch.Kit
	}
}
