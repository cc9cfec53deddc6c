package rules

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "xp-exploration", Name: "Points for exploration", Chapter: game.Experience, Uses: uses(game.WithExperience),
		Summary: "Each adventurer who gets home scores for how deep, or how far, the party went.",
	}, &xpExploration{PerLevel: 100, PerHex: 10})
}

type xpExploration struct {
	PerLevel int `json:"per_level" min:"0" max:"100000" doc:"Points for each dungeon level."`
	PerHex   int `json:"per_hex" min:"0" max:"100000" doc:"Points for each hex from home."`
}

func (r *xpExploration) Return(g *game.Game, back game.Return) {
	for _, c := range back.Party {
		g.Award(c, back.Depth*r.PerLevel, fmt.Sprintf("coming back from dungeon level %d", back.Depth))
		g.Award(c, back.Hexes*r.PerHex, fmt.Sprintf("coming back from hex %d", back.Hexes))
	}
}
