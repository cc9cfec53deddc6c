package freeform

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

func moves(d *decide.Decision) []decide.Move {
	held := d.AtHand(func(c *projections.Character) bool { return c.Kind == events.KindCharacter && d.Holds(c) })
	fields := append([]decide.Field{decide.Line.Ask("name", "Name").Inspired("names").Needed()}, decide.PersonaFields()...)
	offered := []decide.Move{decide.NewMove(decide.GroupCast, "Make a character", "character.create", nil, fields...).UrgentIf(!d.IsGM() && len(held) == 0)}
	for _, c := range held {
		move := newCounter(c)
		if len(c.Counters) > 0 {
			move = sheetMove(c, "Change a counter", "counter.add", which(c), decide.Number.Ask("amount", "Add, or with a minus, take away").Needed(), why)
		}
		move.Subject = c.ID
		offered = append(offered, move)
	}
	return offered
}

func movesAbout(d *decide.Decision, id string) []decide.Move {
	c := d.State.Character(id)
	if c == nil || !d.Holds(c) {
		return nil
	}
	side := decide.Choice.Ask("side", "Side",
		decide.Option{Value: events.SideParty, Label: "The party"}, decide.Option{Value: events.SideAllies, Label: "Allies"},
		decide.Option{Value: events.SideFoes, Label: "Foes"}, decide.Option{Value: "", Label: "Not known"})
	return append(counterMoves(c), sheetMove(c, "Choose a side", "character.side", side.From(c.Side).Needed()))
}

func counterMoves(c *projections.Character) []decide.Move {
	if c.Kind != events.KindCharacter {
		return nil
	}
	if len(c.Counters) == 0 {
		return []decide.Move{newCounter(c)}
	}
	var values []decide.Field
	for _, counter := range c.Counters {
		field := decide.Number.Ask("counters", counter.Name).From(counter.Value).Needed()
		field.Key = counter.Name
		values = append(values, field)
	}
	return []decide.Move{
		newCounter(c),
		sheetMove(c, "Set a counter", "counter.set", which(c), decide.Number.Ask("value", "To").Needed(), why),
		sheetMove(c, "Remove a counter", "counter.remove", which(c)),
		sheetMove(c, "Correct the sheet", "sheet.correct", slices.Concat(values, decide.CorrectionFields())...),
	}
}

var why = decide.Line.Ask("text", "Why")

func sheetMove(c *projections.Character, label, commandType string, fields ...decide.Field) decide.Move {
	return decide.NewMove(c.Name, label, commandType, decide.Settled{"character": c.ID}, fields...)
}

func newCounter(c *projections.Character) decide.Move {
	return sheetMove(c, "Add a counter", "counter.set", decide.Line.Ask("name", "Name").Like("hit points, gold, sanity").Needed(), decide.Number.Ask("value", "It starts at").From(0).Needed())
}

func which(c *projections.Character) decide.Field {
	field := decide.Choice.Ask("name", "Which").Needed()
	for _, counter := range c.Counters {
		field.Options = append(field.Options, decide.Option{Value: counter.Name, Label: counter.Name})
	}
	return field
}
