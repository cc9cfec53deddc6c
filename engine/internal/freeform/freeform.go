// Package freeform is the ruleset for any other game: counters, named rolls, clocks and a turn order, and no rules.
package freeform

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

// Ruleset returns the freeform ruleset.
func Ruleset() *decide.Ruleset {
	return &decide.Ruleset{
		Name: events.RulesetFreeform, Title: "Any other game", Summary: "Scenes, speech, any dice, counters, clocks and a turn order, with no rules applied.",
		NewNames: true, Preparable: []string{"character.create"},
		Commands: []decide.Spec{
			decide.Define[create]("character.create", decide.Players, "Make a character, who joins the open scene."),
			decide.Define[takeSide]("character.side", decide.GMOnly, "Count a character in the party, among its allies or among its foes.").Anytime(),
			decide.Define[createCounter]("counter.create", decide.Players, "Put a counter on a sheet, unless it has one of that name."),
			decide.Define[setCounter]("counter.set", decide.Players, "Give a named counter a value."),
			decide.Define[addToCounter]("counter.add", decide.Players, "Add to a counter, or take from it. A new one starts at 0, and one with a maximum stops there and at 0."),
			decide.Define[removeCounter]("counter.remove", decide.Players, "Take a counter off a sheet."),
			decide.Define[correct]("sheet.correct", decide.GMOnly, "Mend a sheet's counters, with a reason that the audit shows."),
			decide.Define[keepRoll]("roll.keep", decide.Players, "Write dice on a sheet under a name."),
			decide.Define[forgetRoll]("roll.forget", decide.Players, "Take a named roll off a sheet."),
			decide.Define[drawClock]("clock.draw", decide.Players, "Put a clock on the table. Its maker and the GM can move it."),
			decide.Define[tickClock]("clock.tick", decide.Players, "Fill or empty segments of a clock."),
			decide.Define[changeClock]("clock.change", decide.Players, "Rename a clock, or change its size."),
			decide.Define[removeClock]("clock.remove", decide.Players, "Take a clock off the table."),
			decide.Define[startOrder]("order.start", decide.GMOnly, "Start a turn order, with initiative rolled or typed."),
			decide.Define[joinOrder]("order.join", decide.Players, "Put characters into the turn order. Only the GM can replace an initiative."),
			decide.Define[nextTurn]("order.next", decide.Players, "End a turn, and begin the next. A player can end only their own."),
			decide.Define[leaveOrder]("order.leave", decide.GMOnly, "Take a character out of the turn order."),
			decide.Define[endOrder]("order.end", decide.GMOnly, "Put the turn order away."),
		},
		IsHero:     isHero,
		Beat:       beat,
		Carry:      carry,
		Moves:      moves,
		MovesAbout: movesAbout,
	}
}

func isHero(c *projections.Character) bool { return c.Kind == events.KindCharacter && c.Seat != "" }

func carry(_ *projections.State, c *projections.Character) []map[string]any {
	counters := map[string]int{}
	commands := []map[string]any{decide.Remake("character.create", c, map[string]any{"counters": counters})}
	for _, counter := range c.Counters {
		if counter.Max == 0 {
			counters[counter.Name] = counter.Value
		} else {
			commands = append(commands, map[string]any{"type": "counter.set", "character": c.Name, "name": counter.Name, "value": counter.Value, "max": counter.Max})
		}
	}
	// Merges can leave a sheet with more than a new one may have.
	for _, roll := range c.Rolls {
		commands = append(commands, map[string]any{"type": "roll.keep", "character": c.Name, "name": roll.Name, "dice": roll.Dice})
	}
	return commands
}

type create struct {
	decide.Persona
	Counters  map[string]int `json:"counters,omitempty"`
	HitPoints *int           `json:"hit_points,omitempty" min:"1" doc:"Gives it a full counter called HP."`
	Count     *int           `json:"count,omitempty" min:"1" max:"20" doc:"How many there are, for a group that shares a sheet. Each has a counter: HP 1, HP 2 and so on."`
}

func (c *create) Decide(d *decide.Decision) error {
	_, err := c.make(d)
	return err
}

func (c *create) make(d *decide.Decision) (id string, err error) {
	isGroup := c.Count != nil && *c.Count > 1
	if isGroup && c.HitPoints == nil {
		return "", decide.Missing("hit_points", "each of a group gets a counter of them")
	}
	persona, err := d.NewPersona(c.Persona, !isGroup && names.LooksProper(c.Name))
	if err != nil {
		return "", err
	}
	id = d.Emit(&events.CharacterCreated{Persona: persona, Kind: events.KindCharacter}).ID
	d.Enter(id)
	if isGroup {
		for n := range *c.Count {
			d.Emit(&events.CounterSet{Character: id, Name: fmt.Sprint("HP ", n+1), Value: *c.HitPoints, Max: *c.HitPoints})
		}
	} else if c.HitPoints != nil {
		d.Emit(&events.CounterSet{Character: id, Name: "HP", Value: *c.HitPoints, Max: *c.HitPoints})
	}
	return id, setAll(d, id, c.Counters)
}

type takeSide struct {
	Character string `json:"character"`
	Side      string `json:"side,omitempty" enum:"party,allies,foes" doc:"Empty or absent if it is not known."`
}

func (c *takeSide) Decide(d *decide.Decision) error {
	character, err := d.Character(c.Character)
	if err != nil {
		return err
	}
	d.Emit(&events.CharacterSided{Character: character.ID, Side: c.Side})
	return nil
}
