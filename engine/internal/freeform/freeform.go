// Package freeform is the ruleset for any other game: sheets of named counters and notes, and no rules.
package freeform

import (
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

const maxValue = 1_000_000_000

// Ruleset returns the freeform ruleset.
func Ruleset() *decide.Ruleset {
	return &decide.Ruleset{
		Name: events.RulesetFreeform, Title: "Any other game", Summary: "Scenes, speech, counters and any dice, with no rules applied.",
		NewNames: true,
		Commands: []decide.Spec{
			decide.Define[create]("character.create", decide.Players, "Make a character, who joins the open scene."),
			decide.Define[takeSide]("character.side", decide.GMOnly, "Count a character in the party, among its allies or among its foes.").Anytime(),
			decide.Define[setCounter]("counter.set", decide.Players, "Give a named counter a value."),
			decide.Define[addToCounter]("counter.add", decide.Players, "Add to a counter, or take from it. A new one starts at 0."),
			decide.Define[removeCounter]("counter.remove", decide.Players, "Take a counter off a sheet."),
			decide.Define[correct]("sheet.correct", decide.GMOnly, "Mend a sheet's counters, with a reason that the audit shows."),
		},
		IsHero:     func(c *projections.Character) bool { return c.Kind == events.KindCharacter && c.Seat != "" },
		Carry:      carry,
		Moves:      moves,
		MovesAbout: movesAbout,
	}
}

func carry(_ *projections.State, c *projections.Character) []map[string]any {
	counters := map[string]int{}
	for _, counter := range c.Counters {
		counters[counter.Name] = counter.Value
	}
	return []map[string]any{decide.Remake("character.create", c, map[string]any{"counters": counters})}
}

type create struct {
	decide.Persona
	Counters map[string]int `json:"counters,omitempty"`
}

func (c *create) Decide(d *decide.Decision) error {
	persona, err := d.NewPersona(c.Persona, names.LooksProper(c.Name))
	if err != nil {
		return err
	}
	id := d.Emit(&events.CharacterCreated{Persona: persona, Kind: events.KindCharacter}).ID
	d.Enter(id)
	return setAll(d, id, c.Counters)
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

func setAll(d *decide.Decision, character string, counters map[string]int) error {
	for _, name := range slices.Sorted(maps.Keys(counters)) {
		if err := (&counter{Character: character, Name: name}).change(d, func(int) int { return counters[name] }); err != nil {
			return err
		}
	}
	return nil
}

type counter struct {
	Character string `json:"character"`
	Name      string `json:"name" max:"100"`
	Text      string `json:"text,omitempty" doc:"Why it changed."`
}

func (c *counter) change(d *decide.Decision, to func(was int) int) error {
	character, err := d.Meet(c.Character)
	if err != nil {
		return err
	}
	if character.Kind != events.KindCharacter {
		return problem.Refuse("no_counters", "%s is a bystander, and has no counters.", character.Name)
	}
	old, found := character.FindCounter(c.Name)
	if !found {
		if old.Name, err = decide.CleanName(c.Name); err != nil {
			return err
		}
		if len(character.Counters) >= decide.MaxCounters {
			return problem.Refuse("too_many", "%s has %d counters, the most that a sheet holds. Remove one first.", character.Name, decide.MaxCounters)
		}
	}
	value := to(old.Value)
	if value < -maxValue || value > maxValue {
		return problem.Refuse("out_of_range", "A counter runs from %d to %d, and %s would be %d.", -maxValue, maxValue, old.Name, value)
	}
	d.Emit(&events.CounterSet{Character: character.ID, Name: old.Name, Was: old.Value, Value: value, Text: c.Text})
	return nil
}

type setCounter struct {
	counter
	Value *int `json:"value"`
}

func (c *setCounter) Decide(d *decide.Decision) error {
	return c.change(d, func(int) int { return *c.Value })
}

type addToCounter struct {
	counter
	Amount *int `json:"amount"`
}

func (c *addToCounter) Decide(d *decide.Decision) error {
	return c.change(d, func(was int) int { return was + *c.Amount })
}

type removeCounter struct{ counter }

func (c *removeCounter) Decide(d *decide.Decision) error {
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	old, found := character.FindCounter(c.Name)
	if !found {
		return problem.Refuse("no_such_counter", "%s has no counter called %q.", character.Name, c.Name)
	}
	d.Emit(&events.CounterSet{Character: character.ID, Name: old.Name, Was: old.Value, Removed: true, Text: c.Text})
	return nil
}

type correct struct {
	decide.Correction
	Counters map[string]int `json:"counters"`
}

func (c *correct) Decide(d *decide.Decision) error {
	character, fix, err := c.Begin(d)
	if err != nil {
		return err
	}
	d.Emit(fix)
	return setAll(d, character.ID, c.Counters)
}
