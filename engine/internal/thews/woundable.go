package thews

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// woundable returns the heroes to whom the GM may give an injury on closing.
func woundable(state *projections.State, conflict *projections.Conflict) []string {
	o := conflict.Outcome
	struck := func(byWhom, leader string, achieves bool) bool {
		if conflict.Kind == events.Fighting {
			return achieves && conflict.MeansHarm(leader) && (!conflict.Blocked || o.Winner == byWhom)
		}
		return conflict.Kind != events.Lore && o.Winner == byWhom
	}
	var heroes []string
	if struck(events.Opposition, o.Opponent, o.OppositionAchieves) {
		heroes = append(heroes, conflict.Heroes...)
	}
	if struck(events.Heroes, o.Leader, o.HeroesAchieve) {
		heroes = append(heroes, conflict.Rivals...)
	}
	return slices.DeleteFunc(heroes, func(id string) bool {
		return slices.Contains(conflict.Hurt, id) || state.Standing(state.Character(id)) == 0
	})
}
