package replay

import (
	"slices"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/games"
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
	carried, err := games.World(view)
	if err != nil {
		return nil, err
	}
	return append(engine.Carry(view.State, chosen), carried...), nil
}
