package core

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Carry returns the commands that give a new campaign the state's map, and these characters.
func Carry(ruleset *decide.Ruleset, state *projections.State, characters []*projections.Character) []map[string]any {
	var commands []map[string]any
	for _, character := range characters {
		if character.Kind == events.KindBystander {
			commands = append(commands, decide.Remake("bystander.create", character, nil))
		} else if ruleset != nil && ruleset.Carry != nil {
			commands = append(commands, ruleset.Carry(state, character)...)
		}
		if character.Side != "" {
			commands = append(commands, map[string]any{"type": "character.side", "character": character.Name, "side": character.Side})
		}
		for _, note := range character.Notes {
			commands = append(commands, map[string]any{"type": "note.add", "character": character.Name, "text": note.Text})
		}
	}
	for _, pole := range state.Map.Poles {
		command := map[string]any{"type": "map.pole", "x": pole.X, "y": pole.Y}
		if slices.Contains(characters, state.Character(pole.Hero)) {
			command["hero"] = state.Name(pole.Hero)
		} else {
			command["trait"] = pole.Trait
		}
		commands = append(commands, command)
	}
	for _, place := range state.Map.Places {
		command := map[string]any{"type": "map.place", "name": place.Name, "about": place.About, "x": place.X, "y": place.Y}
		if place.Unsited {
			command["unsited"] = true
		}
		commands = append(commands, command)
	}
	return commands
}
