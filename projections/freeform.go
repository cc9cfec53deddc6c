package projections

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
)

// Freeform is what a freeform table keeps beside its sheets.
type Freeform struct {
	// Order is as its events gave it. Game.TurnOrder follows merges too.
	Order  *TurnOrder   `json:"order,omitempty"`
	Clocks []TableClock `json:"clocks,omitempty"`
}

// A TurnOrder outlasts scenes and sessions, until it is ended.
type TurnOrder struct {
	Turns []events.Turn `json:"turns,omitempty"`
	// Round is 0, and Up is empty, until the first turn.
	Round int    `json:"round"`
	Up    string `json:"up,omitempty"`
	// Since is the id of the event that began this turn, or else the order.
	Since string `json:"since"`
}

// A TableClock is a circle of segments that fill.
type TableClock struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Segments int    `json:"segments"`
	Filled   int    `json:"filled"`
	// Seat is the player who drew it. It is empty for the GM's.
	Seat string `json:"seat,omitempty"`
}

// A NamedRoll is dice that a sheet keeps.
type NamedRoll struct {
	Name string `json:"name"`
	Dice string `json:"dice"`
}

// A FreeformSheet is what a freeform sheet has beside its counters.
type FreeformSheet struct {
	// Maxima has the maximum of each counter that has one.
	Maxima map[string]int `json:"maxima,omitempty"`
	Rolls  []NamedRoll    `json:"rolls,omitempty"`
}

// A FreeformStage is a freeform table as a viewer reads it.
type FreeformStage struct {
	Order []StageTurn `json:"order,omitempty"`
	// Round is 0 until the first turn.
	Round  int          `json:"round,omitempty"`
	Clocks []TableClock `json:"clocks,omitempty"`
}

// A StageTurn is a place in the turn order as a viewer reads it.
type StageTurn struct {
	events.Turn
	Name string `json:"name"`
	// Up marks whose turn it is, and Out one who is dead or retired.
	Up  bool `json:"up,omitempty"`
	Out bool `json:"out,omitempty"`
}

// TurnOrder returns the turn order, or nil. Characters who have been merged share one place.
func (g *Game) TurnOrder() *TurnOrder {
	return edited(g.Freeform.Order, func(order *TurnOrder) {
		stored, up := order.Turns, order.Up
		order.Turns, order.Up = nil, g.survivor(up)
		for _, turn := range stored {
			id := g.survivor(turn.Character)
			if order.Place(id) < 0 && g.Character(id) != nil && (id != order.Up || turn.Character == up || !slices.ContainsFunc(stored, turnOf(up))) {
				order.Turns = append(order.Turns, events.Turn{Character: id, Initiative: turn.Initiative})
			}
		}
	})
}

// Place returns where a character stands in the order, from 0, or -1.
func (o *TurnOrder) Place(character string) int {
	return slices.IndexFunc(o.Turns, turnOf(character))
}

func turnOf(character string) func(events.Turn) bool {
	return func(turn events.Turn) bool { return turn.Character == character }
}

func (g *Game) foldFreeform(e *events.Event) {
	table := &g.Freeform
	switch data := e.Data.(type) {
	case *events.RollKept:
		g.editCharacter(data.Character, func(c *Character) {
			c.Rolls = put(c.Rolls, NamedRoll{Name: data.Name, Dice: data.Notation}, data.Removed, func(r NamedRoll) bool { return r.Name == data.Name })
		})
	case *events.ClockSet:
		clock := TableClock{ID: cmp.Or(data.Clock, e.ID), Name: data.Name, Segments: data.Segments, Filled: data.Filled, Seat: data.Seat}
		table.Clocks = put(table.Clocks, clock, data.Removed, func(other TableClock) bool { return other.ID == clock.ID })
	case *events.OrderSet:
		table.Order = edited(cmp.Or(table.Order, &TurnOrder{Since: e.ID}), func(order *TurnOrder) { order.Turns = with(nil, data.Order...) })
	case *events.TurnBegan:
		table.Order = edited(table.Order, func(order *TurnOrder) { order.Round, order.Up, order.Since = data.Round, data.Character, e.ID })
	case *events.OrderEnded:
		table.Order = nil
	}
}

// put adds an item to a copy of a list, or replaces or removes the one that matches.
func put[T any](items []T, item T, removed bool, matches func(T) bool) []T {
	switch {
	case removed:
		return without(items, matches)
	case slices.ContainsFunc(items, matches):
		return changed(items, matches, func(old *T) { *old = item })
	}
	return with(items, item)
}

func freeformSheet(c *Character) *FreeformSheet {
	maxima := map[string]int{}
	for _, counter := range c.Counters {
		if counter.Max != 0 {
			maxima[counter.Name] = counter.Max
		}
	}
	if len(maxima)+len(c.Rolls) == 0 {
		return nil
	}
	return &FreeformSheet{Maxima: maxima, Rolls: c.Rolls}
}

func freeformStage(state *State) *FreeformStage {
	stage := &FreeformStage{Clocks: state.Freeform.Clocks}
	if order := state.TurnOrder(); order != nil {
		stage.Round = order.Round
		for _, turn := range order.Turns {
			c := state.Character(turn.Character)
			stage.Order = append(stage.Order, StageTurn{Turn: turn, Name: c.Name, Up: c.ID == order.Up, Out: c.Status != ""})
		}
	}
	if len(stage.Order)+len(stage.Clocks) == 0 {
		return nil
	}
	return stage
}
