package game

import (
	"testing"

	"github.com/skald-journal/skald/events"
)

func TestBinomialAgreesWithCounting(t *testing.T) {
	const dice, sides = 4, 5
	for good := -1; good <= sides+1; good++ {
		for need := range dice + 2 {
			want := events.Likelihood{OutOf: 625}
			for throw := range 625 {
				hits := 0
				for range dice {
					hits, throw = hits+count(throw%sides < good), throw/sides
				}
				want.Ways += int64(count(hits >= need))
			}
			if got := Binomial(dice, sides, good, need); got != want {
				t.Errorf("%d good faces, %d needed: %v, not %v", good, need, got, want)
			}
		}
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"d8", "2d6+1", "d6-3", "12", "40D100+999", "d", "-d-", "9d1", "99999999999999999999d6"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed := ParseFormula(text)
		if parsed.Count > 40 || parsed.Count > 0 && (parsed.Sides < 2 || parsed.Sides > 100) {
			t.Fatalf("%q reads as %+v", text, parsed)
		}
		if VetFormula("dice", text) == nil && (VetFormula("dice", parsed.String()) != nil || ParseFormula(parsed.String()) != parsed) {
			t.Fatalf("%q reads as %+v, and is written as %q", text, parsed, parsed)
		}
	})
}
