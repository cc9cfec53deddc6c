package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "xp-gold", Name: "Points for gold", Chapter: game.Experience, Uses: uses(game.WithExperience),
		Summary: "Treasure scores when it gets home. On a safe return the survivors split it, rounded down, or each scores what they carried.",
	}, &xpGold{Split: "evenly", PerGold: 1})
}

type xpGold struct {
	Split   string `json:"split" enum:"evenly,carried" doc:"How the points are divided."`
	PerGold int    `json:"per_gold" min:"1" max:"100" doc:"Points for each gold piece."`
}

func (r *xpGold) Return(g *game.Game, back game.Return) {
	gold := 0
	for _, c := range back.Party {
		if gold += c.Haul; r.Split == "carried" {
			g.Award(c, c.Haul*r.PerGold, "treasure carried home")
		}
	}
	if r.Split == "evenly" {
		g.Share(back.Party, gold*r.PerGold, "treasure brought home")
	}
}
