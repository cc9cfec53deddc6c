package rules

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
)

func init() {
	game.Register(game.Entry{
		ID: "round-phases", Name: "Phases of a round", Chapter: game.Initiative, Uses: uses(game.WithRounds),
		Summary: "Fighters choose their deeds in turn order as usual, but the deeds are carried out by kind: all of one phase before any of the next.",
	}, &roundPhases{Phases: list("movement", "melee", "missile", "magic")})
}

type roundPhases struct {
	Phases []string `json:"phases" max:"4" shape:"ranking" enum:"movement,melee,missile,magic" doc:"The four phases, in order. Other deeds go with movement."`
}

func (r *roundPhases) Validate() error {
	if len(r.Phases) != 4 {
		return badSetting(`[["phases"|The phases]] must list movement, melee, missile and magic, each once[[|.]]`)
	}
	return nil
}

func (r *roundPhases) Phase(d *game.Deed) int {
	phase := "movement"
	switch {
	case d.Do == game.DoCast:
		phase = "magic"
	case d.IsShot():
		phase = "missile"
	case d.IsMelee():
		phase = "melee"
	}
	return slices.Index(r.Phases, phase)
}
