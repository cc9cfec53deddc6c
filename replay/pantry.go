package replay

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A Fight is one of a Pantry campaign's fights.
type Fight struct {
	ID string `json:"id"`
	// Seq is that of the event that began it, and Text says who fought.
	Seq  uint64 `json:"seq"`
	Text string `json:"text"`

	started *events.FightStarted
	first   uint64
}

// Fights lists the fights that stand, oldest first.
func Fights(view *projections.View) ([]Fight, error) {
	entries, err := kept.Unstruck(view, projections.Query{Types: []string{events.TypeOf(&events.FightStarted{})}})
	if err != nil {
		return nil, err
	}
	fights := []Fight{}
	for _, entry := range entries {
		if started, ok := entry.Data.(*events.FightStarted); ok {
			fights = append(fights, Fight{ID: entry.ID, Seq: entry.Seq, Text: Describe(view.State, entry.Event), started: started, first: entry.First})
		}
	}
	return fights, nil
}

// A Comparison is how one fight might have gone.
type Comparison struct {
	Fight Fight `json:"fight"`
	engine.WhatIfAnswer
}

// WhatIf replays the fight with this id or seq, or the latest if none is given. It stores nothing.
func WhatIf(ctx context.Context, view *projections.View, ref string, q engine.WhatIfQuestion) (*Comparison, error) {
	fights, err := Fights(view)
	if err != nil {
		return nil, err
	}
	if len(fights) == 0 {
		return nil, problem.NotFound.New("no_such_fight", "This campaign has had no fight under the Pantry's rules, so there is none to try them on.")
	}
	i := len(fights) - 1
	if ref != "" {
		i = slices.IndexFunc(fights, func(f Fight) bool { return strings.EqualFold(f.ID, ref) || strconv.FormatUint(f.Seq, 10) == ref })
	}
	if i < 0 {
		return nil, problem.NotFound.New("no_such_fight", "[[No fight has the id or seq %.40q. The latest began at event %d|That fight is no longer in the journal]].", ref, fights[len(fights)-1].Seq)
	}
	// The command that began the fight may follow a declaration of its roll, which changed nothing.
	before, err := view.At(fights[i].first - 1)
	if err != nil {
		return nil, err
	}
	hidden := func(c *projections.Character) bool { return !view.SeesHealth(c.Creature) }
	answer, err := engine.WhatIf(ctx, before, fights[i].started, hidden, q)
	if err != nil {
		return nil, err
	}
	return &Comparison{Fight: fights[i], WhatIfAnswer: *answer}, nil
}
