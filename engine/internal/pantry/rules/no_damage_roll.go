package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "no-damage-roll", Name: "No damage roll", Chapter: game.Combat, Job: game.SizingDamage,
		Uses: uses(game.WithAttackRoll), Removes: uses(game.WithDamageRoll),
		Summary: "One roll does both jobs: a hit's damage is how far the attack beat its target.",
	}, &noDamageRoll{})
}

type noDamageRoll struct {
	Least int `json:"least" min:"0" max:"10" doc:"The damage of a hit that only just lands."`
}

func (r *noDamageRoll) Size(g *game.Game, b *game.Blow) {
	b.SetDamage(game.Formula{Plus: max(b.Margin, r.Least)})
	g.Say(b.From, "The attack beat its target by %d, for %d damage.", b.Margin, b.Plus)
}
