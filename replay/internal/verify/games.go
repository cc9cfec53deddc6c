package verify

import (
	"cmp"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Games is filled in by package games.
var Games []Game

// A Game is one ruleset's part in checking the proof of one roll. An archive needs none, since the engine decides it again.
// Any function may be nil, and gives nothing for what is another game's.
type Game struct {
	// Contest returns the id of the contest that e opens or goes into, where a roll rests on earlier commands.
	Contest func(e *events.Event) string
	// Nonce returns one that e gives for a later draw.
	Nonce func(e *events.Event) *events.Nonce
	// Check follows a roll from its faces to its result. If no game can, the report says that nothing did.
	Check func(x *Excerpt, roll *events.Event) (checked bool, err error)
	// MayUseSecret reports whether a roll is of a kind whose command may depend on a secret, or have a secret part.
	MayUseSecret func(roll *events.Event) bool
	// IsSecretState reports whether e only changes what is secret in a state, which may lack what it was before.
	IsSecretState func(state *projections.State, e *events.Event) bool
}

// WrongOutcome is the fault of a roll whose result does not follow from its faces.
func WrongOutcome(roll *events.Event, format string, args ...any) error {
	return fault(roll.Seq, wrongOutcome, format, args...)
}

func contestOf(e *events.Event) (id string) {
	for _, game := range Games {
		if game.Contest != nil {
			id = cmp.Or(id, game.Contest(e))
		}
	}
	return id
}

func earlierNonce(e *events.Event) (nonce *events.Nonce) {
	for _, game := range Games {
		if game.Nonce != nil {
			nonce = cmp.Or(nonce, game.Nonce(e))
		}
	}
	return nonce
}
