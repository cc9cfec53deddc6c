package rules

import (
	"cmp"
	"encoding/json"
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
	Mass     map[string]json.RawMessage `json:"mass" hint:"Rules of initiative and combat, with their settings, for a battle." doc:"The same for a battle."`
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
			if !entry.FitsOneFight() {
				return badSetting("[[%s|“%s”]] cannot hold for one fight alone[[|.]]", id, entry.Name)
			}
		}
		if _, err := new(game.Book).Amend(game.Amendment{Adopt: adopted}); err != nil {
			return err
		}
	}
	return nil
}

func (r *combatScales) Scale(g *game.Game) (string, game.Amendment) {
	size := cmp.Or(g.Fight.Marks[fightersAtStart], len(game.Those(g.Fighters(), (*game.Creature).TookPart)))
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
		ids := slices.Sorted(maps.Keys(change.Adopt))
		g.Log("scale", nil, "this was a %s, fought under %s", name, game.Either(g.Since(game.RulesWithPlainWords), game.RuleNames(ids, "and"), names.List(ids, "and")))
	}
}
