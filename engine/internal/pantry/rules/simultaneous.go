package rules

import "github.com/skald-journal/skald/engine/internal/pantry/game"

func init() {
	game.Register(game.Entry{
		ID: "simultaneous", Name: "Simultaneous", Chapter: game.Initiative, Job: game.OrderingTurns,
		Summary: "Everyone declares, and may think again, until the GM resolves the round. It all happens at once: whoever is felled still finishes their action.",
	}, &simultaneous{})
}

type simultaneous struct{}

func (*simultaneous) Order(*game.Game) {}

func (*simultaneous) Declaring() game.Declaring { return game.Declaring{Revise: true, Together: true} }
