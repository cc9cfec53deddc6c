package pantry

import (
	"maps"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// carry makes a character again, unhurt and rested. The new campaign's own rules then refit the sheet.
func carry(state *projections.State, character *projections.Character) []map[string]any {
	g, err := game.Open(state, state.GM())
	if err != nil || character.Creature == nil {
		return nil
	}
	c := g.Creature(character.ID)
	g.ChangeRules(&game.Book{}, []*game.Creature{c})
	for i := range c.Spells {
		c.Spells[i].Used = 0
	}
	for ability, score := range c.Abilities {
		c.Abilities[ability] = min(max(score, 1), 30)
	}
	fields := map[string]any{"hp": min(c.MaxHP, 1000), "items": c.Gear, "spells": append([]events.Spell{}, c.Spells...), "station": c.Station}
	switch c.Kind {
	case events.KindAdventurer:
		maps.Copy(fields, map[string]any{
			"as_written": true, "class": c.Class, "ancestry": c.Ancestry, "level": c.Level, "hit_die": c.HitDie, "xp": c.XP,
			"abilities": c.Abilities, "traits": c.Traits, "skills": c.Skills, "coins": c.Coins,
		})
	case events.KindHireling:
		maps.Copy(fields, map[string]any{"trade": c.Class, "level": c.Level, "morale": c.Morale})
	default:
		maps.Copy(fields, map[string]any{
			"hit_dice": c.Level, "hit_die": c.HitDie, "armour_class": 10 + c.Hide, "morale": c.Morale, "save": c.Save,
			"leader": c.Leader, "abilities": c.Abilities, "open": !c.Veiled,
		})
	}
	return []map[string]any{decide.Remake(c.Kind+".create", character, fields)}
}
