package replay

import (
	"slices"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// World returns the commands that give a new campaign of the same ruleset the view's map and lore, and the named characters.
func World(view *projections.View, characters []string) ([]map[string]any, error) {
	var chosen []*projections.Character
	for _, name := range characters {
		character := view.State.FindCharacter(name)
		if character == nil {
			return nil, problem.Refuse("no_such_character", "%s has no character called %.100q.", view.State.Title, name)
		}
		if !slices.Contains(chosen, character) {
			chosen = append(chosen, character)
		}
	}
	commands := engine.Carry(view.State, chosen)
	for entry, err := range view.Entries(projections.Query{Types: []string{events.TypeOf(&events.LoreRecalled{})}}) {
		if err != nil {
			return nil, err
		}
		if lore := entry.Data.(*events.LoreRecalled); entry.Retraction == nil {
			commands = append(commands, map[string]any{"type": "lore.record", "subject": lore.Subject, "text": lore.Text, "source": lore.Source})
		}
	}
	return commands, nil
}
