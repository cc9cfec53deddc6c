package freeform

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/english"
)

// Describe is the game's part in package describe.
func Describe(d describe.Describer) string {
	switch data := d.Event.Data.(type) {
	case *events.CounterSet:
		return whose(d, data.Character) + " " + data.Name + " " + counterWords(data)
	case *events.RollKept:
		if data.Removed {
			return whose(d, data.Character) + " roll " + describe.Quote(data.Name) + " was removed"
		}
		return whose(d, data.Character) + " roll " + describe.Quote(data.Name) + " is now " + data.Notation
	case *events.ClockSet:
		return "the clock " + describe.Quote(data.Name) + " " + clockWords(data) + describe.Because(data.Text)
	case *events.InitiativeRolled:
		var results []string
		for _, each := range data.Initiatives {
			results = append(results, fmt.Sprintf("%s (%s)", d.Name(each.Character), initiativeWords(each)))
		}
		return "initiative was rolled for " + describe.List(results)
	case *events.OrderSet:
		return orderWords(d, data)
	case *events.TurnBegan:
		return fmt.Sprintf("round %d: %s turn", data.Round, whose(d, data.Character))
	case *events.OrderEnded:
		return "the turn order ended" + prose.When(data.Round > 0, fmt.Sprint(" in round ", data.Round))
	}
	return ""
}

func whose(d describe.Describer, id string) string {
	c := d.Known(id)
	if c != nil && !c.Proper && english.IsPlural(c.Name) {
		return english.Possessive(c.Name, true)
	}
	return d.Name(id) + "'s"
}

func counterWords(set *events.CounterSet) string {
	if set.Removed {
		return "was removed"
	}
	words := fmt.Sprintf("went from %d to %d", set.Was, set.Value)
	if set.Max != 0 && set.Was == set.Value {
		words = fmt.Sprint("is at ", set.Value)
	}
	return words + prose.When(set.Max != 0, fmt.Sprint(" of ", set.Max)) +
		prose.When(set.Excess != 0, fmt.Sprintf(", with %d left over", set.Excess)) + describe.Because(set.Text)
}

func clockWords(set *events.ClockSet) string {
	switch {
	case set.Removed:
		return "was removed"
	case set.Clock == "":
		return fmt.Sprintf("was drawn, at %d of %d", set.Filled, set.Segments)
	case set.Filled == set.Segments:
		return fmt.Sprintf("is full, at %d of %d", set.Filled, set.Segments)
	case set.Filled == set.Was:
		return fmt.Sprintf("is at %d of %d", set.Filled, set.Segments)
	}
	return fmt.Sprintf("went from %d to %d of %d", set.Was, set.Filled, set.Segments)
}

func initiativeWords(rolled events.Initiative) string {
	if rolled.Total == nil {
		return rolled.Notation + " failed"
	}
	return rolled.Notation + ": " + describe.Number(*rolled.Total)
}

func orderWords(d describe.Describer, set *events.OrderSet) string {
	if set.Left != "" {
		return d.Name(set.Left) + " left the turn order"
	}
	var listed []string
	for _, turn := range set.Order {
		name := d.Name(turn.Character)
		if turn.Initiative != nil {
			name += " (" + describe.Number(*turn.Initiative) + ")"
		}
		if set.Placed == nil || slices.Contains(set.Placed, turn.Character) {
			listed = append(listed, name)
		}
	}
	if set.Placed == nil {
		return "the turn order is " + describe.List(listed)
	}
	return describe.List(listed) + " took a place in the turn order"
}
