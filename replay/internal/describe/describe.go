// Package describe says in one plain sentence what an event records.
package describe

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

// Games is filled in by package games. Each describes its own events, and gives "" for others.
var Games []func(Describer) string

// Event describes e, calling characters and seats by the names they have in state. It does not say
// which earlier entry e speaks of, so show it beside that one. A Reader does say.
func Event(state *projections.State, e *events.Event) string {
	return Describer{State: state, Event: e}.sentence()
}

// Numbered is Event for a log in which every event has its number, and so gives seqs and ids.
func Numbered(state *projections.State, e *events.Event) string {
	return Describer{State: state, Event: e, numbered: true}.sentence()
}

// Entry is Numbered for an event as it reads now.
func Entry(state *projections.State, entry projections.Entry) string {
	return Numbered(state, entry.Event) + asPlayed(entry)
}

func asPlayed(entry projections.Entry) string {
	return prose.When(entry.AsPlayed, " (As played, before the dice were corrected.)")
}

// A Describer words one event.
type Describer struct {
	*projections.State
	Event *events.Event

	numbered bool
	// reader is nil if earlier entries cannot be read. Secret is set if the event is, and so may quote secrets.
	reader *Reader
	secret bool
}

func (d Describer) sentence() string {
	if d.Event.IsSealed() {
		return "A sealed event."
	}
	if text := d.Words(); text != "" {
		return Sentence(text)
	}
	text := strings.NewReplacer(".", " ", "_", " ").Replace(d.Event.Type)
	if texts := d.Event.Texts(); len(texts) > 0 {
		text += Because(texts[0].Value)
	}
	return Sentence(text)
}

var topics = []func(Describer) string{Describer.dice, Describer.scene, Describer.late, Describer.character, Describer.correction, Describer.table, Describer.prep}

// Words returns "" for an event that nothing has words for.
func (d Describer) Words() string {
	for _, each := range [][]func(Describer) string{Games, topics} {
		for _, topic := range each {
			if text := topic(d); text != "" {
				return text
			}
		}
	}
	return d.remark() // It describes other events in turn, so it cannot be among the topics.
}

// Seat returns the name of the seat with this id. No seat means the server itself.
func Seat(state *projections.State, id string) string {
	if seat, found := state.FindSeat(id); found {
		return seat.Name
	}
	return "the host"
}

func (d Describer) Actor() string { return Seat(d.State, d.Event.Seat) }

func (d Describer) speaker(who events.Speaker) string {
	if who.Character != "" {
		return d.Name(who.Character)
	}
	return cmp.Or(who.Name, d.Actor())
}

func (d Describer) Names(ids []string) string {
	listed := make([]string, len(ids))
	for i, id := range ids {
		listed[i] = d.Name(id)
	}
	return List(listed)
}

// Sentence capitalises text and ends it, unless the table's own words already did.
func Sentence(text string) string {
	if !strings.ContainsAny(text[len(text)-1:], ".!?") && !strings.HasSuffix(text, "”") {
		text += "."
	}
	return prose.Capitalise(text)
}

// Quote marks the table's own words.
func Quote(text string) string { return "“" + text + "”" }

// Because appends the table's words, if there are any.
func Because(text string) string { return prose.When(text != "", ": "+Quote(text)) }

// List joins items as "a, b and c".
func List(items []string) string { return names.List(items, "and") }

// Die names a size of die: "d6", or "dF".
func Die(sides int) string {
	if sides == events.FateSides {
		return "dF"
	}
	return "d" + strconv.Itoa(sides)
}

// Faces lists dice as "d8 = 3, d6 = 5".
func Faces(dice []events.Die) string {
	const most = 24
	var parts []string
	for _, die := range dice[:min(len(dice), most)] {
		parts = append(parts, Die(die.Sides)+" = "+strconv.Itoa(die.Face))
	}
	return strings.Join(parts, ", ") + prose.When(len(dice) > most, fmt.Sprintf(" and %d more", len(dice)-most))
}

// Number writes a total with no needless decimals.
func Number(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
