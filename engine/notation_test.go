package engine_test

import (
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
)

func TestAnOldRollKeepsItsOldReading(t *testing.T) {
	g := newCountedGame(t, "freeform")
	for typed, comment := range map[string]string{"1d20 − 2": "− 2", "1d10 × 10": "× 10", "d20+5 adv": "adv", "1d6+2 vs 2d10": "vs 2d10"} {
		command := &events.Command{Input: []byte(`{"type":"roll","faces":[4],"dice":"` + typed + `"}`), Rules: 1}
		decided, err := engine.Redecide(g, g.State(), []*events.Event{{Seat: g.State().GM().ID, Command: command}})
		if err != nil {
			t.Fatal(err)
		}
		if rolled := decided[0].Data.(*events.DiceRolled); rolled.Notation != typed || rolled.For != comment {
			t.Errorf("%s under version 1 of the rules gave %+v", typed, rolled)
		}
	}
}
