package notation

import (
	"math"
	"testing"
)

func chanceOf(chances []Chance, total float64) float64 {
	for _, chance := range chances {
		if chance.Total == total {
			return chance.Probability
		}
	}
	return 0
}

func TestKnownOdds(t *testing.T) {
	for _, test := range []struct {
		text        string
		total, want float64
	}{
		{"2d6", 7, 6.0 / 36}, {"4d6k3", 18, 21.0 / 1296}, {"2d20kh1+5", 25, 39.0 / 400}, {"4dF", 0, 19.0 / 81},
		{"1d6!", 6, 0}, {"1d6!", 14, 1.0 / 216}, {"1d6/2", 2.5, 1.0 / 6}, {"{1d6,1d8}kh1", 8, 1.0 / 8},
		{"10d10>8", 10, math.Pow(0.3, 10)}, {"2d6!kh1", 6, 11.0 / 36}, {"100d2", 100, math.Pow(0.5, 100)},
	} {
		chances, ok := mustParse(t, test.text).Odds()
		if got := chanceOf(chances, test.total); !ok || math.Abs(got-test.want) > 1e-12*test.want {
			t.Errorf("%s gives %v with chance %v (%v), want %v", test.text, test.total, got, ok, test.want)
		}
	}
}

func TestOddsAgreeWithRollingEverySequence(t *testing.T) {
	for _, text := range []string{
		"3d4dh1dl1", "3d6ro<2kl2", "2d6r1>4f2", "1d8r1ro<3", "2d6!!kh1", "1d6!p", "1d6>4!", "1d8>4f1!p",
		"3dFk2", "4d4>3k2", "0d6k1", "floor(1d8/1d3)-1d4", "1d8!1", "1d8!!=8>10",
	} {
		expression := mustParse(t, text)
		chances, ok := expression.Odds()
		oracle := reckoner{budget: 50 * oddsBudget}
		outcomes := oracle.enumerate(expression.root)
		if !ok || oracle.gaveUp() {
			t.Fatalf("%s: no odds (%v, %v)", text, ok, oracle.gaveUp())
		}
		for _, want := range outcomes {
			if got := chanceOf(chances, toFloat(want.value)); math.Abs(got-want.probability) > 1e-12 {
				t.Errorf("%s gives %v with chance %v, want %v", text, want.value, got, want.probability)
			}
		}
	}
}

func TestOddsDeclineWhatIsCostlyOrMayFail(t *testing.T) {
	for _, text := range []string{"1000d1000", "1d1000000", "500d100k250", "{9d20,9d20}k1", "1d6/(1d4-1)", "1d1000!>2"} {
		if _, ok := mustParse(t, text).Odds(); ok {
			t.Errorf("%s has odds", text)
		}
	}
}
