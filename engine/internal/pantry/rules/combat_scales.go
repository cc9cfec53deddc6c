package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/internal/text/names"
)

func init() {
	game.Register(game.Entry{
		ID: "combat-scales", Name: "Combat scales", Chapter: game.Combat,
		Summary: "Duels and battles have rules of their own. For that fight alone they are adopted, in place of any that they exclude.",
	}, &combatScales{
		Duel: map[string]json.RawMessage{"opposed-combat": json.RawMessage("{}")},
		Mass: map[string]json.RawMessage{"pooled-combat": json.RawMessage("{}")}, MassFrom: 12,
	})
}

type combatScales struct {
	Duel     map[string]json.RawMessage `json:"duel" doc:"Rules of initiative and combat, with their settings, for one against one."`
	Mass     map[string]json.RawMessage `json:"mass" doc:"The same for a battle."`
	MassFrom int                        `json:"mass_from" min:"3" max:"60" doc:"How many fighters make a battle."`
}

const fightersAtStart = "fighters at the start"

func (r *combatScales) Validate() error {
	for _, adopted := range []map[string]json.RawMessage{r.Duel, r.Mass} {
		for _, id := range slices.Sorted(maps.Keys(adopted)) {
			entry, err := game.Lookup(id)
			if err != nil {
				return err
			}
			_, refits := entry.Defaults().(game.Fitter)
			if refits || id == "combat-scales" || entry.Chapter != game.Initiative && entry.Chapter != game.Combat {
				return fmt.Errorf("%s cannot hold for one fight alone", id)
			}
		}
		if _, err := new(game.Book).Amend(game.Amendment{Adopt: adopted}); err != nil {
			return err
		}
	}
	return nil
}

func (r *combatScales) Scale(g *game.Game) (string, game.Amendment) {
	size := cmp.Or(g.Fight.Marks[fightersAtStart], len(g.Fighters()))
	switch game.Mark(&g.Fight.Marks, fightersAtStart, size); {
	case size == 2:
		return "duel", game.Amendment{Adopt: r.Duel, Replace: true}
	case size >= r.MassFrom:
		return "battle", game.Amendment{Adopt: r.Mass, Replace: true}
	}
	return "skirmish", game.Amendment{}
}

func (r *combatScales) StartRound(g *game.Game) {
	if name, change := r.Scale(g); g.Fight.Round == 1 && len(change.Adopt) > 0 && g.Recording() {
		g.Log("scale", nil, "this was a %s, fought under %s", name, names.List(slices.Sorted(maps.Keys(change.Adopt)), "and"))
	}
}
