package freeform

import (
	"fmt"
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

const maxValue = 1_000_000_000

func setAll(d *decide.Decision, character string, counters map[string]int) error {
	for _, name := range slices.Sorted(maps.Keys(counters)) {
		if err := (&counter{Character: character, Name: name}).change(d, func(set *events.CounterSet) { set.Value = counters[name] }); err != nil {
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

// change gives edit an event that leaves the counter as it is.
func (c *counter) change(d *decide.Decision, edit func(*events.CounterSet)) error {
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
	set := &events.CounterSet{Character: character.ID, Name: old.Name, Was: old.Value, Value: old.Value, Max: old.Max, Text: c.Text}
	if edit(set); set.Value < -maxValue || set.Value > maxValue {
		return problem.Refuse("out_of_range", "A counter runs from %d to %d, and %s would be %d.", -maxValue, maxValue, old.Name, set.Value)
	}
	d.Emit(set)
	return nil
}

type setCounter struct {
	counter
	Value *int `json:"value"`
	Max   *int `json:"max,omitempty" min:"0" doc:"Its maximum, or 0 for none. Unchanged if absent."`
}

func (c *setCounter) Decide(d *decide.Decision) error {
	return c.change(d, func(set *events.CounterSet) {
		if set.Value = *c.Value; c.Max != nil {
			set.Max = *c.Max
		}
	})
}

type createCounter struct {
	setCounter
	Replace bool `json:"replace,omitempty" doc:"If the sheet has a counter of this name, set that."`
}

func (c *createCounter) Decide(d *decide.Decision) error {
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	if old, found := character.FindCounter(c.Name); found && !c.Replace {
		taken := problem.Refuse("counter_exists", `%s already has a counter called %s, which is at %s. Choose another name[[, or send "replace": true]].`, character.Name, old.Name, reading(old))
		if old.Value = *c.Value; c.Max != nil {
			old.Max = *c.Max
		}
		return problem.Offer(taken, fmt.Sprintf("Set %s to %s instead", old.Name, reading(old)), map[string]any{"replace": true})
	}
	return c.setCounter.Decide(d)
}

func reading(c projections.Counter) string {
	if c.Max == 0 {
		return fmt.Sprint(c.Value)
	}
	return fmt.Sprint(c.Value, " of ", c.Max)
}

type addToCounter struct {
	counter
	Amount *int `json:"amount"`
}

func (c *addToCounter) Decide(d *decide.Decision) error {
	return c.change(d, func(set *events.CounterSet) {
		wanted := set.Was + *c.Amount
		if set.Value = wanted; set.Max != 0 {
			// One that was set beyond an end goes no further out, and is not pulled in.
			set.Value = min(max(wanted, min(set.Was, 0)), max(set.Was, set.Max))
			set.Excess = max(wanted-set.Value, set.Value-wanted)
		}
	})
}

type removeCounter struct{ counter }

func (c *removeCounter) Decide(d *decide.Decision) error {
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	old, found := character.FindCounter(c.Name)
	if !found {
		return problem.Refuse("no_such_counter", "%s has no counter called [[%[2]q|“%[2]s”]].", character.Name, c.Name)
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
