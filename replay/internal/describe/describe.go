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

// Event describes e, calling characters and seats by the names they have in state.
func Event(state *projections.State, e *events.Event) string {
	if e.IsSealed() {
		return "A sealed event."
	}
	d := describer{State: state, event: e}
	for _, topic := range []func() string{d.dice, d.conflict, d.consequence, d.scene, d.character, d.correction, d.table, d.pantry, d.pantryFight} {
		if text := topic(); text != "" {
			return sentence(text)
		}
	}
	text := strings.NewReplacer(".", " ", "_", " ").Replace(e.Type)
	if texts := e.Texts(); len(texts) > 0 {
		text += because(texts[0].Value)
	}
	return sentence(text)
}

type describer struct {
	*projections.State
	event *events.Event
}

// Seat returns the name of the seat with this id. No seat means the server itself.
func Seat(state *projections.State, id string) string {
	if seat, found := state.FindSeat(id); found {
		return seat.Name
	}
	return "the host"
}

func (d describer) actor() string { return Seat(d.State, d.event.Seat) }

func (d describer) speaker(who events.Speaker) string {
	if who.Character != "" {
		return d.Name(who.Character)
	}
	return cmp.Or(who.Name, d.actor())
}

func (d describer) names(ids []string) string {
	listed := make([]string, len(ids))
	for i, id := range ids {
		listed[i] = d.Name(id)
	}
	return List(listed)
}

// sentence capitalizes text and ends it, unless the table's own words already did.
func sentence(text string) string {
	if !strings.ContainsAny(text[len(text)-1:], ".!?") && !strings.HasSuffix(text, "”") {
		text += "."
	}
	return prose.Capitalise(text)
}

// Quote marks the table's own words.
func Quote(text string) string { return "“" + text + "”" }

// because appends the table's words, if there are any.
func because(text string) string { return prose.When(text != "", ": "+Quote(text)) }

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
