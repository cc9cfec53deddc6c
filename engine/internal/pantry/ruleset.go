package pantry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

var ruleCommands = []game.Spec{
	game.Define[setRules](game.Spec{
		Type: "rules.set", Label: "Change the rules", Group: decide.GroupTable, Access: decide.GMOnly, When: game.BetweenFights,
		Summary: "Adopt and drop house rules, or switch to a preset. The event says what became of each sheet.",
	}),
}

type setRules struct {
	game.Input
	Change
	OpenMonsters *bool  `json:"open_monsters,omitempty" doc:"Whether everyone sees the hit points of monsters made from now on."`
	Reason       string `json:"reason,omitempty"`
}

func (c *setRules) Play(g *game.Game) error {
	if c.IsEmpty() && c.OpenMonsters == nil {
		return decide.Missing("adopt", `name a rule to adopt or drop, or a preset`)
	}
	next, err := c.Apply(g.Book)
	if err != nil {
		return err
	}
	// The party's dead and retired are refitted too, since they may come back,
	// and so are dead monsters with supplies that a rule tracks, since those may be taken.
	tracked := func(item events.Item) bool { return item.Usage+item.Points > 0 }
	var creatures []*game.Creature
	for _, character := range g.State.Characters {
		if character.Creature != nil && (character.Status == "" || character.Kind != events.KindMonster || slices.ContainsFunc(character.Creature.Gear, tracked)) {
			creatures = append(creatures, g.Creature(character.ID))
		}
	}
	changed := g.ChangeRules(next, creatures)
	changed.Reason, changed.Preset, changed.OpenMonsters = c.Reason, strings.ToLower(c.Preset), c.OpenMonsters
	g.Announce(changed)
	return nil
}

// Moves gives no fields: a page builds its own picker from the catalogue.
func (*setRules) Moves(_ *game.Game, _ *game.Creature, plain decide.Move) []decide.Move {
	plain.Fields = nil
	return []decide.Move{plain}
}

func begin(d *decide.Decision, preset string) error {
	first := &setRules{Change: Change{Preset: cmp.Or(preset, Presets()[0].Name)}}
	return game.Run(d, &first.Input, first.Play)
}
