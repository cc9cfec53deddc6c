package freeform

import (
	"slices"
	"strconv"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

func moves(d *decide.Decision) []decide.Move {
	held := atHand(d, func(c *projections.Character) bool { return c.Kind == events.KindCharacter && d.Holds(c) })
	fields := slices.Concat([]decide.Field{nameField}, decide.PersonaFields(), []decide.Field{hitPointsField.Folded(), countField.Folded().If(d.IsGM())})
	offered := []decide.Move{decide.NewMove(decide.GroupCast, "Make a character", "character.create", nil, fields...).UrgentIf(!d.IsGM() && len(held) == 0)}
	for _, c := range held {
		onSheet := rollMoves(d, c)
		if len(c.Counters) > 0 {
			onSheet = append(onSheet, changeCounter(c))
		}
		for _, move := range append(onSheet, newCounter(c), newRoll(c)) {
			move.Subject = c.ID
			offered = append(offered, move)
		}
	}
	return slices.Concat(offered, orderMoves(d), clockMoves(d))
}

// atHand is AtHand, with the party and those in the turn order however long ago they were made.
func atHand(d *decide.Decision, matches func(*projections.Character) bool) []*projections.Character {
	found, order := d.AtHand(matches), d.State.TurnOrder()
	for _, c := range d.State.Characters {
		isNear := c.Side == events.SideParty || order != nil && order.Place(c.ID) >= 0
		if isNear && c.Status == "" && matches(c) && !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	return found
}

var (
	nameField      = decide.Line.Ask("name", "Name").Inspired("names").Needed()
	hitPointsField = decide.Number.Ask("hit_points", "Hit points")
	countField     = decide.Number.Ask("count", "How many")
	why            = decide.Line.Ask("text", "Why")
)

func movesAbout(d *decide.Decision, id string) []decide.Move {
	c := d.State.Character(id)
	if c == nil || !d.Holds(c) {
		return nil
	}
	side := decide.Choice.Ask("side", "Side",
		decide.Option{Value: events.SideParty, Label: "The party"}, decide.Option{Value: events.SideAllies, Label: "Allies"},
		decide.Option{Value: events.SideFoes, Label: "Foes"}, decide.Option{Value: "", Label: "Not known"})
	var offered []decide.Move
	if c.Kind == events.KindCharacter {
		offered = append(counterMoves(c), keptRollMoves(d, c)...)
	}
	return append(offered, sheetMove(c, "Choose a side", "character.side", side.From(c.Side).Needed()))
}

func sheetMove(c *projections.Character, label, commandType string, fields ...decide.Field) decide.Move {
	return decide.NewMove(c.Name, label, commandType, decide.Settled{"character": c.ID}, fields...)
}

// oneOf asks which of some things is meant.
func oneOf[T any](name, label string, items []T, option func(T) decide.Option) decide.Field {
	field := decide.Choice.Ask(name, label).Needed()
	for _, item := range items {
		field.Options = append(field.Options, option(item))
	}
	return field
}

func counterMoves(c *projections.Character) []decide.Move {
	if len(c.Counters) == 0 {
		return []decide.Move{newCounter(c)}
	}
	var values []decide.Field
	for _, counter := range c.Counters {
		field := decide.Number.Ask("counters", counter.Name).From(counter.Value).Needed()
		field.Key = counter.Name
		values = append(values, field)
	}
	set := oneOf("name", "Which", c.Counters, func(counter projections.Counter) decide.Option {
		most := decide.Number.Ask("max", "Maximum")
		if counter.Max != 0 {
			most = most.From(counter.Max).Like("0 for none").Needed()
		}
		return decide.Option{Value: counter.Name, Label: counter.Name, Fields: []decide.Field{decide.Number.Ask("value", "To").From(counter.Value).Needed(), most}}
	})
	return []decide.Move{
		newCounter(c),
		changeCounter(c),
		sheetMove(c, "Set a counter", "counter.set", set, why),
		sheetMove(c, "Remove a counter", "counter.remove", whichCounter(c)),
		sheetMove(c, "Correct the sheet", "sheet.correct", slices.Concat(values, decide.CorrectionFields())...),
	}
}

func newCounter(c *projections.Character) decide.Move {
	return sheetMove(c, "Add a counter", "counter.create", decide.Line.Ask("name", "Name").Like("hit points, stress, gold").Needed(),
		decide.Number.Ask("value", "It starts at").Needed(), decide.Number.Ask("max", "Maximum"))
}

func changeCounter(c *projections.Character) decide.Move {
	return sheetMove(c, "Change a counter", "counter.add", whichCounter(c), decide.Number.Ask("amount", "Add, or with a minus, take away").Needed(), why)
}

func whichCounter(c *projections.Character) decide.Field {
	return oneOf("name", "Which", c.Counters, func(counter projections.Counter) decide.Option {
		return decide.Option{Value: counter.Name, Label: counter.Name}
	})
}

func clockMoves(d *decide.Decision) []decide.Move {
	size := oneOf("segments", "Segments", []int{4, 6, 8, 10, 12}, func(n int) decide.Option { return decide.Option{Value: n, Label: strconv.Itoa(n)} })
	offered := []decide.Move{decide.NewMove(decide.GroupScene, "Draw a clock", "clock.draw", nil,
		decide.Line.Ask("name", "Name").Like("the guards close in").Needed(), size.From(4))}
	for _, clock := range d.State.Freeform.Clocks {
		if !holdsClock(d, clock) {
			continue
		}
		move := func(label, commandType string, fields ...decide.Field) decide.Move {
			made := decide.NewMove(clock.Name, label, commandType, decide.Settled{"clock": clock.ID}, fields...)
			made.Subject = clock.ID
			return made
		}
		offered = append(offered,
			move("Move it, and say why", "clock.tick", decide.Number.Ask("by", "Fill, or with a minus, empty").From(1).Needed(), why),
			move("Rename or resize", "clock.change", decide.Line.Ask("name", "Name").From(clock.Name).Needed(), decide.Number.Ask("segments", "Segments").From(clock.Segments).Needed()),
			move("Remove the clock", "clock.remove").Confirmed("This takes “"+clock.Name+"” off the table."))
	}
	return offered
}
