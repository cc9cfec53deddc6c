package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "blind-simultaneous", Name: "Blind simultaneous", Chapter: game.Initiative, Job: game.OrderingTurns,
		Summary: "Everyone commits to a deed that nobody else can see, not even the GM. When the last is in they are all shown, and happen at once.",
	}, &blindSimultaneous{Rounds: 1})
}

type blindSimultaneous struct {
	Rounds int `json:"rounds" min:"1" max:"3" doc:"How many rounds' deeds are chosen at a time."`
}

func (*blindSimultaneous) Order(*game.Game) {}

func (r *blindSimultaneous) Declaring() game.Declaring {
	return game.Declaring{Blind: r.Rounds, Together: true}
}
