package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "splintered-shields", Name: "Shields shall be splintered", Chapter: game.Combat,
		Summary: "One of the party who is hit may lose their shield in place of taking the blow. Play waits for the choice.",
	}, &splinteredShields{When: "before"})
}

type splinteredShields struct {
	When    string `json:"when" enum:"before,after" doc:"Whether the choice comes before the damage is rolled."`
	Save    bool   `json:"save" doc:"It works only with a saving throw. The shield is lost either way."`
	Absorbs int    `json:"absorbs" min:"0" max:"100" doc:"The damage that it stops; 0 for all."`
}

const shieldStops = "shield stops"

func (r *splinteredShields) Parry(g *game.Game, b *game.Blow) {
	if r.When == "before" {
		offerShield(g, b, "the hit")
	}
}

func (r *splinteredShields) Ward(g *game.Game, b *game.Blow) {
	if r.When == "after" && b.Damage > 0 {
		offerShield(g, b, g.Words("%d damage", b.Damage))
	}
}

func offerShield(g *game.Game, b *game.Blow, what string) {
	if c := b.To; b.Armed() && !c.IsMonster() && !c.Down && c.Best(game.Shield) != nil {
		g.Ask(c, g.Words("Splinter the shield, or take %s?", what), "splinter", "Splinter the shield", "take", "Take it")
	}
}

func (r *splinteredShields) Answer(g *game.Game, c *game.Creature, answer string) {
	b, shield := g.Blow(), c.Best(game.Shield)
	if answer != "splinter" || shield == nil {
		return
	}
	g.Happen("splinter", c, "caught the blow on the %s, which burst to splinters", shield.Name)
	g.Lose(c, shield.Name, 1)
	switch {
	case r.Save && !g.Save(c, "", 0, "the blow"):
	case r.Absorbs == 0:
		b.Stopped = true
	case r.When == "after":
		b.Damage = max(b.Damage-r.Absorbs, 0)
	default:
		game.Mark(&b.Marks, shieldStops, r.Absorbs)
	}
}

func (*splinteredShields) Soften(g *game.Game, b *game.Blow) {
	if stops := b.Marks[shieldStops]; stops > 0 {
		b.Damage = max(b.Damage-stops, 0)
		g.Say(b.To, "The shield stops %d, leaving %d.", stops, b.Damage)
	}
}
