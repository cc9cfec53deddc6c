package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "healing-by-rest", Name: "Healing by rest", Chapter: game.HitPoints, Uses: uses(game.WithHitPoints),
		Summary: "Wounds mend without magic: all at once when a session or adventure ends, or night by night.",
	}, &healingByRest{Scheme: "session", Night: "anywhere"})
}

type healingByRest struct {
	Scheme string `json:"scheme" enum:"session,night,point-a-night,die-a-night" doc:"All when the session or adventure ends; all after a night; 1 a night; or d6 plus constitution a night."`
	Night  string `json:"night" enum:"anywhere,safe,safe-week" doc:"What counts as a night: any, one in a safe place, or a whole week in one."`
}

func mendAll(g *game.Game, party ...*game.Creature) {
	for _, c := range party {
		if c.Wounds() > 0 {
			g.Heal(c, c.Wounds(), nil, "")
		}
	}
}

func (r *healingByRest) EndSession(g *game.Game) {
	if r.Scheme == "session" && g.Fight == nil {
		mendAll(g, g.Party()...)
	}
}

func (r *healingByRest) Return(g *game.Game, back game.Return) {
	if r.Scheme == "session" {
		mendAll(g, back.Party...)
	}
}

func (r *healingByRest) Rest(g *game.Game, c *game.Creature, rest game.Rest) {
	nights := rest.Nights() * flag(rest.Safe || r.Night == "anywhere")
	if r.Night == "safe-week" {
		nights /= 7
	}
	if nights == 0 || c.Wounds() == 0 {
		return
	}
	switch r.Scheme {
	case "night":
		mendAll(g, c)
	case "point-a-night":
		g.Heal(c, nights, nil, "")
	case "die-a-night":
		dice := game.Formula{Count: nights, Sides: 6, Plus: nights * c.Modifier(game.Constitution)}
		g.Heal(c, g.Throw(game.ForHealing, c, dice.String(), "Rest heals "+c.Name), nil, "")
	}
}
