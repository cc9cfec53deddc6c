package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "no-attack-roll", Name: "No attack roll", Chapter: game.Combat, Job: game.ResolvingAttacks,
		Uses: uses(game.WithDamageRoll), Removes: uses(game.WithAttackRoll),
		Summary: "Every attack lands, and only its damage is rolled. Armour class counts for nothing, so it goes well with armour as damage reduction.",
	}, &noAttackRoll{})
}

type noAttackRoll struct{}

func (*noAttackRoll) VetDeed(g *game.Game, d *game.Deed) error {
	if d.Kind.Attacks && (d.Edge != events.Edge{Spend: d.Spend}) {
		return g.Refuse("no_roll", "There is no attack roll for a bonus, advantage or luck to change.")
	}
	return nil
}

func (*noAttackRoll) Strike(g *game.Game, b *game.Blow) bool {
	g.Say(b.From, "%s's attack on %s lands without a roll.", b.From.Name, b.To.Name)
	return true
}
