package rules

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "xp-attendance", Name: "Points for attendance", Chapter: game.Experience, Uses: uses(game.WithExperience),
		Summary: "Every adventurer scores the same at the end of a session, unless the GM marked the player absent.",
		Commands: []game.Spec{game.Define[markAbsent](game.Spec{
			Type: "absence.mark", Label: "Mark who is absent", Group: game.GroupRewards, Access: decide.GMOnly,
			Summary: "Say whose players are missing this session. It replaces the last list.",
		})},
	}, &xpAttendance{Points: 500})
}

type xpAttendance struct {
	Points int `json:"points" min:"1" max:"1000000" doc:"Points for a session."`
}

const absent = "absent"

func (r *xpAttendance) EndSession(g *game.Game) {
	for _, c := range g.Party() {
		g.Award(c, flag(c.Marks[absent] == 0)*r.Points, "the session")
		r.Drop(g, c)
	}
}

func (*xpAttendance) Drop(_ *game.Game, c *game.Creature) { game.Mark(&c.Marks, absent, 0) }

type markAbsent struct {
	game.Input
	Characters []string `json:"characters,omitempty" pick:"adventurers"`
}

func (m *markAbsent) Play(g *game.Game) error {
	missing, err := g.Several(m.Characters)
	for _, c := range g.Party() {
		game.Mark(&c.Marks, absent, flag(slices.Contains(missing, c)))
	}
	g.Log("absence", nil, "absent this session: %s", cmp.Or(game.Names(missing), "nobody"))
	return err
}
