package rules

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "level-thresholds", Name: "Level thresholds", Chapter: game.Experience, Job: game.GainingLevels, Uses: uses(game.WithExperience),
		Summary: "Experience earns levels, each taking a multiple of the last. A player then chooses when to take it.",
		Sheets:  "Levels stay. Each sheet shows what its next one takes.",
	}, &levelThresholds{Second: 2000, Factor: 2})
}

type levelThresholds struct {
	Second int `json:"second" min:"1" max:"1000000" doc:"The experience that level 2 takes."`
	Factor int `json:"factor" min:"2" max:"10" doc:"Each level takes this many times the last."`
}

func (r *levelThresholds) after(level int) int {
	points := r.Second
	for range level - 1 {
		points = min(points, game.MaxTally/r.Factor) * r.Factor
	}
	return points
}

func (r *levelThresholds) Earned(c *game.Creature) (int, string) {
	return c.Level + flag(c.XP >= r.after(c.Level)), fmt.Sprintf("%d experience, and the sheet has %d", r.after(c.Level), c.XP)
}

func (r *levelThresholds) Fit(_ *game.Game, c *game.Creature) {
	if c.IsAdventurer() {
		c.NextLevel = r.after(c.Level)
	}
}

func (*levelThresholds) Drop(_ *game.Game, c *game.Creature) { c.NextLevel = 0 }
