package core

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// MovesAbout returns the shared moves that concern the character, place or pole with this id.
func MovesAbout(d *decide.Decision, id string) []decide.Move {
	if c := d.State.Character(id); c != nil && d.Holds(c) {
		return slices.Concat(sheetMoves(d, c), prepMoves(c), renameMoves(d, id), mergeMoves(d, c), []decide.Move{speakerMarkMove(d, c, 0)}, partingMoves(d, c))
	}
	erase := decide.NewMove(decide.GroupMap, "Erase", "map.erase", decide.Settled{"name": id}).Confirmed("This takes it off the map.")
	if _, found := d.State.Map.FindPlace(id); found {
		move := decide.NewMove(decide.GroupMap, "Move", "map.move", decide.Settled{"place": id}, decide.Point.Ask("", "Tap where it lies").Needed())
		return append(renameMoves(d, id), move, erase)
	}
	if slices.ContainsFunc(d.State.Map.Poles, func(pole projections.Pole) bool { return pole.ID == id }) {
		return []decide.Move{erase}
	}
	return nil
}

func characterMove(c *projections.Character, label, commandType string, fields ...decide.Field) decide.Move {
	return decide.NewMove(c.Name, label, commandType, decide.Settled{"character": c.ID}, fields...)
}

func sheetMoves(d *decide.Decision, c *projections.Character) []decide.Move {
	moves := []decide.Move{characterMove(c, "Write a note", "note.add", decide.Text.Ask("text", "Note").Needed())}
	var notes, seats []decide.Option
	for _, note := range c.Notes {
		notes = append(notes, decide.Option{Value: note.ID, Label: note.Text})
	}
	if len(notes) > 0 {
		moves = append(moves, characterMove(c, "Rub out a note", "note.remove", decide.Choice.Ask("note", "Which", notes...).Needed()))
	}
	for _, seat := range d.State.Seats {
		if seat.Role != events.Spectator && !seat.Revoked && seat.ID != c.Seat && (c.Seat != "" || seat.Role != events.GM) {
			seats = append(seats, decide.Option{Value: seat.ID, Label: seat.Name})
		}
	}
	if len(seats) > 0 {
		moves = append(moves, characterMove(c, "Hand over", "character.assign", decide.Choice.Ask("seat", "To", seats...).Needed()))
	}
	pronouns := decide.PronounsField()
	if c.Pronouns != "" {
		pronouns.Default = c.Pronouns
	}
	proper := decide.Choice.Ask("proper", "The name is", decide.Option{Value: true, Label: "a name, like Chuul"}, decide.Option{Value: false, Label: "a description, like the priest"})
	return append(moves, characterMove(c, "Describe", "character.describe", decide.Line.Ask("about", "In a phrase").From(c.About), pronouns, proper.From(c.Proper).Needed()))
}

// renameMoves returns none unless the id is that of a place, or of a character that the seat holds.
func renameMoves(d *decide.Decision, id string) []decide.Move {
	to := func(name string) decide.Field { return decide.Line.Ask("to", "New name").From(name).Needed() }
	if place, found := d.State.Map.FindPlace(id); found {
		return []decide.Move{decide.NewMove(decide.GroupMap, "Rename", "rename", decide.Settled{"place": id}, to(place.Name))}
	}
	c := d.State.Character(id)
	if c == nil || !d.Holds(c) {
		return nil
	}
	moves := []decide.Move{characterMove(c, "Rename", "rename", to(c.Name)).Advised("The whole story follows.")}
	var abilities []decide.Option
	for _, ability := range c.Abilities {
		abilities = append(abilities, decide.Option{Value: ability.Name, Label: ability.Name, Fields: []decide.Field{to(ability.Name)}})
	}
	if len(abilities) > 0 {
		moves = append(moves, characterMove(c, "Rename an ability", "rename", decide.Choice.Ask("ability", "Which", abilities...).Needed()))
	}
	return moves
}

func partingMoves(d *decide.Decision, c *projections.Character) []decide.Move {
	var moves []decide.Move
	who := parting{Character: c.ID}
	for _, way := range []struct {
		label, commandType string
		trial              decide.Command
	}{
		{"Enter the scene", "scene.enter", &enterScene{Character: c.ID}},
		{"Leave the scene", "scene.leave", &leaveScene{Character: c.ID}},
		{"Retire", "character.retire", &retire{who}},
		{"Record a death", "character.kill", &kill{who}},
		{"Return to play", "character.return", &bringBack{who}},
	} {
		if d.Accepts(way.trial) {
			moves = append(moves, characterMove(c, way.label, way.commandType, decide.Line.Ask("text", "How it comes about")))
		}
	}
	return moves
}
