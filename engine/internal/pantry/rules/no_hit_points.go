package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "no-hit-points", Name: "No hit points", Chapter: game.HitPoints, Job: game.TakingDamage, Removes: uses(game.WithHitPoints),
		Summary: "Nobody has a cushion: any damage goes straight to what happens at zero. A night's rest brings round whoever is down.",
		Sheets:  "Hit points are put aside, and come back as they were if it is dropped.",
	}, &noHitPoints{})
}

type noHitPoints struct {
	Save bool `json:"save" doc:"A saving throw shrugs a wound off."`
}

func (*noHitPoints) Fit(_ *game.Game, c *game.Creature) { c.Unused = true }

func (*noHitPoints) Drop(_ *game.Game, c *game.Creature) { c.Unused = false }

func (r *noHitPoints) Absorb(g *game.Game, b *game.Blow, damage int) (int, bool) {
	if r.Save && g.Save(b.To, "", 0, "the wound") {
		b.Damage = 0
		return 0, false
	}
	g.Say(b.To, "%s has no hit points to take it.", b.To.Name)
	return damage, true
}

func (*noHitPoints) Rest(g *game.Game, c *game.Creature, rest game.Rest) {
	if c.Down && rest.Nights() > 0 {
		g.Heal(c, max(c.Wounds(), 1), nil, "")
	}
}
