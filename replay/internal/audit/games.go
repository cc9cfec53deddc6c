package audit

import (
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// Games is filled in by package games.
var Games []Game

// A Game is one ruleset's part in the audit. Any function may be nil, and gives nothing for what is another game's.
type Game struct {
	// Explain adds the stakes, arithmetic, odds and consequences of a roll.
	Explain func(x *Explainer) error
	// Why says what put a die in the pool, and Purpose what it was for in a spreadsheet's row.
	Why     func(x *Explainer, die events.Die) string
	Purpose func(e *events.Event, die events.Die) string
	// Rollers returns the characters that a roll was for, where its dice may not name them all.
	Rollers func(e *events.Event) []string
	// GivenAlone reports whether any of a roll's results came without dice.
	GivenAlone func(e *events.Event) bool
	// Watch returns a function that is shown a span's events but for its rolls, in order, and names the section that lists each.
	Watch func(notes *kept.Notes) func(e *events.Event) string
	Count func(c *Counter) Tallier
	// Prove adds what a roll rests on to its proof, and returns any more characters that those events name.
	// Committed is the entry that promised the roll's secret, or the zero Entry.
	Prove func(g *Gatherer, roll, committed projections.Entry) []string
	// Makers are the types of event that make its characters.
	Makers []string
}

// A Tallier is a game's part in one count of the dice.
type Tallier struct {
	// Add is shown each roll once its faces are counted, and each event of these Types.
	Add   func(entry projections.Entry)
	Types []string
	// Seat, if set, returns whose a character's dice are, or "" for the seat that sent the roll.
	Seat func(e *events.Event, character string) string
}
