package rules

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

func table(t *testing.T, id, settings string) (*game.Game, *game.Creature) {
	t.Helper()
	book, err := new(game.Book).Amend(game.Amendment{Adopt: map[string]json.RawMessage{id: json.RawMessage(settings)}})
	if err != nil {
		t.Fatal(err)
	}
	return game.Rehearse(&projections.State{}, book, rand.New(rand.NewPCG(1, 2))), &game.Creature{Kind: events.KindAdventurer}
}

func TestAUsageDieLastsAsLongAsItShould(t *testing.T) {
	const trials = 4000
	g, c := table(t, "usage-die", "{}")
	for i, want := range []float64{2, 5, 9, 14, 20, 30} {
		sides, uses := dieSteps[i+1], 0
		for range trials {
			for c.Gear = []events.Item{{Name: "oil", Kind: game.Supply, Count: 1, Usage: sides}}; len(c.Gear) > 0; uses++ {
				g.Consume(c, "oil")
			}
		}
		if got := float64(uses) / trials; math.Abs(got-want) > 0.04*want {
			t.Errorf("a d%d lasts %.2f uses, not %v", sides, got, want)
		}
	}
}

func TestRollingBetweenHasTheOddsOfAPenalty(t *testing.T) {
	g, c := table(t, "roll-under", "{}")
	for _, equal := range []bool{false, true} {
		under, between := &rollUnder{underScore{equal}}, &rollBetween{underScore{equal}}
		for score := 1; score <= 25; score++ {
			c.SetAbility(game.Strength, score)
			for difficulty := -5; difficulty <= 22; difficulty++ {
				task := func() *game.Task {
					return &game.Task{Actor: c, Help: game.Sum{Total: score % 3}, Task: events.Task{Ability: game.Strength, Difficulty: difficulty}}
				}
				want := events.Likelihood{Ways: int64(min(max(score-1+flag(equal)+score%3-difficulty, 0), 20)), OutOf: 20}
				if a, b := under.Trial(g, task()).Odds(), between.Trial(g, task()).Odds(); a != want || b != want {
					t.Fatalf("score %d, difficulty %d: under gives %v and between %v, not %v", score, difficulty, a, b, want)
				}
			}
		}
	}
}

// Tumbling one real die must give just the 24 ways that lying does.
func TestACaterpillarDieLiesAsARealOneCan(t *testing.T) {
	real := []cube{{top: 1, front: 2, right: 3}}
	for i := 0; i < len(real); i++ {
		die := real[i]
		for _, turned := range []cube{{die.top, die.right, 7 - die.front}, {die.front, 7 - die.top, die.right}} {
			if !slices.Contains(real, turned) {
				real = append(real, turned)
			}
		}
	}
	seen := map[cube]bool{}
	for i := range 24 {
		die := lying(i/4+1, i%4+1)
		if seen[die] = true; !slices.Contains(real, die) {
			t.Errorf("no die lies as %+v", die)
		}
	}
	if len(seen) != 24 || len(real) != 24 {
		t.Errorf("there are %d ways, and %d real ones", len(seen), len(real))
	}
}

func TestCaterpillarFrontsAndBacksMake21(t *testing.T) {
	g, c := table(t, "caterpillar-dice", "{}")
	for range 500 {
		new(caterpillarDice).Generate(g, c, nil)
		if a := c.Abilities; a[game.Strength]+a[game.Constitution] != 21 || a[game.Charisma] < 8 || a[game.Charisma] > 13 {
			t.Fatalf("the scores are %v", a)
		}
	}
}
