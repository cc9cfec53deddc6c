package game

import (
	"math"

	"github.com/skald-journal/skald/events"
)

// writeFigures notes what the rules make of a sheet and of its place in the fight, since no page runs a rule.
func (g *Game) writeFigures(c *Creature) {
	if !g.Since(RulesWithFigures) {
		return
	}
	c.Figures = nil
	for rule := range Each[Figurer](g) {
		if label, value := rule.Figure(c); value != "" {
			c.Figures = append(c.Figures, events.Figure{Label: label, Value: value})
		}
	}
	if c.Fighter == nil {
		return
	}
	c.Fighter.Distance = ""
	if rule, measures := Find[Ranger](g); measures && c.InReach() {
		nearest := math.MaxInt
		for _, enemy := range g.Enemies(c) {
			if apart, word := rule.Apart(c, enemy); apart < nearest {
				nearest, c.Fighter.Distance = apart, word
			}
		}
	}
}
