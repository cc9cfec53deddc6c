package engine_test

import (
	"crypto/rand"
	"fmt"
	"log"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/projections"
)

func ExampleDecide() {
	var diceKey [32]byte
	_, _ = rand.Read(diceKey[:])
	chance := engine.NewChance(diceKey, "the verifier key of whoever signs checkpoints")

	campaign := projections.NewMemory(nil)
	for _, command := range []string{
		`{"type":"campaign.create","title":"Long Haul","ruleset":"freeform"}`,
		`{"type":"roll","dice":"2d6+1"}`,
		`{"type":"conflict.close"}`,
	} {
		// A new campaign has no GM yet, and the empty seat is the host's own.
		state := campaign.Head().State
		decided, err := engine.Decide(campaign, state, engine.Request{Seat: state.GM().ID, Input: []byte(command)}, time.Now(), chance)
		if err != nil {
			fmt.Println("refused:", engine.ErrorCode(err))
			continue
		}
		if err := campaign.Add(decided...); err != nil {
			log.Fatal(err)
		}
		fmt.Println(decided[0].Type)
	}
	// Output:
	// campaign.created
	// dice.rolled
	// refused: wrong_ruleset
}
