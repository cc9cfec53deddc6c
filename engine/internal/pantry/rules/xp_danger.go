package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "xp-danger", Name: "Points for danger", Chapter: game.Experience, Uses: uses(game.WithExperience),
		Summary: "Close calls score: a saving throw made in the open, more for a hard one, and coming round after being down.",
	}, &xpDanger{Save: 100, PerPenalty: 25, Revival: 100})
}

type xpDanger struct {
	Save       int `json:"save" min:"0" max:"100000" doc:"Points for a saving throw."`
	PerPenalty int `json:"per_penalty" min:"0" max:"100000" doc:"More for each point by which it was made harder."`
	Revival    int `json:"revival" min:"0" max:"100000" doc:"Points for coming round."`
}

func (r *xpDanger) Saved(g *game.Game, c *game.Creature, difficulty int) {
	g.Award(c, r.Save+difficulty*r.PerPenalty, "a narrow escape")
}

func (r *xpDanger) Healed(g *game.Game, c *game.Creature, revived bool) {
	g.Award(c, flag(revived)*r.Revival, "coming back from the brink")
}
