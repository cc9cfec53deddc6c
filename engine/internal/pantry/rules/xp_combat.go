package rules

import (
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
)

func init() {
	game.Register(game.Entry{
		ID: "xp-combat", Name: "Points for combat", Chapter: game.Experience, Uses: uses(game.WithExperience),
		Summary: "Beaten foes score by their hit dice, split among the adventurers who took part and rounded down.",
	}, &xpCombat{PerHitDie: 100, Routed: true})
}

type xpCombat struct {
	PerHitDie int  `json:"per_hit_die" min:"1" max:"100000" doc:"Points for each hit die."`
	Routed    bool `json:"routed" doc:"Foes who flee or yield count as beaten."`
}

func (r *xpCombat) EndFight(g *game.Game, winner string) {
	dice := 0
	for _, c := range game.Those(g.Side(events.SideFoes), (*game.Creature).TookPart) {
		felled := c.Fate != "" || !c.Fighter.Fled && !c.Standing()
		if felled || r.Routed && (c.Fighter.Fled || winner == events.SideParty) {
			dice += c.Level
		}
	}
	g.Share(game.Those(g.Side(events.SideParty), (*game.Creature).TookPart), dice*r.PerHitDie, "foes beaten")
}
