package whatif_test

import (
	"testing"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/engine/internal/pantry/whatif"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

func TestALongFightIsFoughtFewerTimes(t *testing.T) {
	campaign := draft.New(nil, chance.Seeded(1, "key"))
	err := campaign.Script([]byte(`{"type":"campaign.create","title":"Siege","ruleset":"pantry","preset":"base"}
{"type":"monster.create","name":"golem","count":12,"hp":1000,"damage":"1"}`))
	if err != nil {
		t.Fatal(err)
	}
	state, fight := campaign.State(), &events.FightStarted{}
	for i, c := range state.Characters {
		side := game.Either(i%2 == 0, &fight.Party, &fight.Foes)
		*side = append(*side, c.ID)
	}
	const want = 50_000_000 / (12 * 12 * 50) // Twelve fighters each take a turn in each of 50 rounds.
	most, err := whatif.Affordable(t.Context(), state, fight, 0)
	if err != nil || most > want || most < want*9/10 {
		t.Errorf("by default it is fought %d times: %v", most, err)
	}
	if runs, err := whatif.Affordable(t.Context(), state, fight, most); runs != most {
		t.Errorf("asking for the most gave %d: %v", runs, err)
	}
	hidden := func(*projections.Character) bool { return false }
	if _, err := whatif.Ask(t.Context(), state, fight, hidden, whatif.Question{Runs: most + 1}); !problem.Is(err, "too_many") {
		t.Errorf("asking for more gave %v", err)
	}
}
