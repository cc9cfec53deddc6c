package notation

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

var errNoFaces = errors.New("no faces left")

func scripted(faces ...int) Source {
	return func(int) (int, error) {
		if len(faces) == 0 {
			return 0, errNoFaces
		}
		face := faces[0]
		faces = faces[1:]
		return face, nil
	}
}

func mustParse(t *testing.T, text string) *Expression {
	t.Helper()
	expression, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return expression
}

func TestRoll(t *testing.T) {
	for _, test := range []struct {
		text    string
		faces   []int
		total   float64
		working string
	}{
		{"2d8 + 4[grit]", []int{8, 3}, 15, "2d8 (8, 3) + 4 [grit] = 15"},
		{"D%-1", []int{42}, 41, "D% (42) - 1 = 41"},
		{"3dF", []int{-1, -1, 1}, -1, "3dF (-1, -1, 1) = -1"},
		{"3dF=-1", []int{-1, 0, -1}, 2, "3dF=-1 (-1 success, 0, -1 success) = 2"},
		{"2d12kh", []int{5, 11}, 11, "2d12kh (5 dropped, 11) = 11"},
		{"3d20dh1dl1", []int{19, 2, 8}, 8, "3d20dh1dl1 (19 dropped, 2 dropped, 8) = 8"},
		{"2d4k9", []int{1, 2}, 3, "2d4k9 (1, 2) = 3"},
		{"2d8!", []int{8, 1, 8, 2}, 19, "2d8! (8!, 8!, 2, 1) = 19"},
		{"2d8!!kl1", []int{8, 7, 1}, 7, "2d8!!kl1 (8!+1 dropped, 7) = 7"},
		{"1d8!p", []int{8, 8, 1}, 15, "1d8!p (8!, 8! less 1, 1 less 1) = 15"},
		{"1d8r<2!", []int{2, 8, 1, 3}, 11, "1d8r<2! (2 rerolled to 8!, 1 rerolled to 3) = 11"},
		{"1d8ro", []int{1, 1}, 1, "1d8ro (1 rerolled to 1) = 1"},
		{"3d10>=7f1", []int{7, 1, 6}, 0, "3d10>=7f1 (7 success, 1 failure, 6) = 0"},
		{"2d20cs>18cf", []int{18, 1}, 19, "2d20cs>18cf (18 critical, 1 fumble) = 19"},
		{"3d6sd", []int{2, 6, 4}, 12, "3d6sd (6, 4, 2) = 12"},
		{"{1d4+3, 1d10}kl1", []int{4, 6}, 6, "{1d4 (4) + 3 = 7 dropped; 1d10 (6) = 6}kl1 = 6"},
		{"{2d4+1d12+1}k1", []int{4, 1, 3}, 5, "{2d4 (4, 1 dropped) + 1d12 (3 dropped) + 1}k1 = 5"},
		{"{2d10-2}>6", []int{8, 7}, 1, "{2d10 (8 success, 7) - 2}>6 = 1"},
		{"(1d4)d8", []int{2, 5, 6}, 11, "(1d4)d8 with (1d4 (2)) (5, 6) = 11"},
		{"(5/2)d4", []int{1, 1, 1}, 3, "(5/2)d4 (1, 1, 1) = 3"},
		{"0.1+.2", nil, 0.3, "0.1 + 0.2 = 0.3"},
		{"floor(1d6/49*49)", []int{1}, 1, "floor(1d6 (1) / 49 * 49) = 1"},
		{"round(-1d6/2)", []int{5}, -2, "round(-1d6 (5) / 2) = -2"},
		{"ceil(-1d6/4)", []int{1}, 0, "ceil(-1d6 (1) / 4) = 0"},
		{"-1d8%3", []int{7}, -1, "-1d8 (7) % 3 = -1"},
		{"-2**1d4**2", []int{2}, -16, "-2 ** 1d4 (2) ** 2 = -16"},
		{"1d10**0.5+2**-1", []int{9}, 3.5, "1d10 (9) ** 0.5 + 2 ** -1 = 3.5"},
		{"010", nil, 10, "10 = 10"},
	} {
		result, err := mustParse(t, test.text).Roll(scripted(test.faces...))
		if err != nil || result.Total != test.total || result.Working != test.working || len(result.Dice) != len(test.faces) {
			t.Errorf("%s on %v = %+v, %v; want %v, %q", test.text, test.faces, result, err, test.total, test.working)
		}
	}
}

func TestDiceAreMarkedInDrawOrder(t *testing.T) {
	result, _ := mustParse(t, "2d6r!k2").Roll(scripted(1, 6, 2, 4))
	want := []Die{
		{Sides: 6, Face: 1, Rerolled: true}, {Sides: 6, Face: 6},
		{Sides: 6, Face: 2, Dropped: true}, {Sides: 6, Face: 4, Extra: true},
	}
	if !reflect.DeepEqual(result.Dice, want) {
		t.Errorf("got %+v", result.Dice)
	}
}

func TestComment(t *testing.T) {
	for text, want := range map[string]string{
		"1d8": "", "1d8 duck under 3d6 arrows": "duck under 3d6 arrows", "1d8#2d6": "2d6",
		"1d8 [ice] (from behind)": "(from behind)", "1d8 for Þóra": "for Þóra", "1d8 dfor": "dfor",
	} {
		if got := mustParse(t, text).Comment(); got != want {
			t.Errorf("comment of %q = %q, want %q", text, got, want)
		}
	}
}

func TestParseRefusesWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"  ": "nothing to roll", "dagger": "number of sides", "2d6+": "ends too soon", "2d6 1d4": "operator",
		"4d6 kh3": "no space", "2d6x": `"x"`, "(2d6": "closing )", "2d6)": `")"`, "{2d6": "closing }", "1d6[a": "never closed",
		"3d0": "at least one side", "1d1000001": "at most", "1001d6": "too many dice", "600d6+600d4": "too many dice",
		"(40*40)d6": "too many dice", "(-1)d6": "negative", "1.5d6": "whole numbers", "1d4!<4": "never end",
		"1d3r1r2!": "never end", "1dFr<0!": "never end", "1d8%(2-2)": "by zero", "1d8+0**-1": "by zero",
		"9**9**9": "too large", "1d6**0.3": "whole number or a half", "2d6f1": "success test", "2d6>": "compare",
		"2d6!!!p": "one way", "{1d6,1d8}!": "group", "{2d6*1d4}>3": "+ alone", "{{2d6}}k1": "another group",
		"2d6k99999999999": "too large", "1d6 \xff": "UTF-8", strings.Repeat("1+", 600) + "1": "characters long",
		strings.Repeat("(", 33) + "1" + strings.Repeat(")", 33): "nested", strings.Repeat("-", 99) + "1": "nested",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.30q) = %v, want an error about %q", text, err, want)
		}
	}
}

func TestFailedRollKeepsItsDice(t *testing.T) {
	alwaysSix := func(int) (int, error) { return 6, nil }
	for _, test := range []struct {
		text, want string
		source     Source
		drawn      int
	}{
		{"1d8/(1d6-6)", "by zero", alwaysSix, 2},
		{"1d6!", "still exploding", alwaysSix, MaxDraws},
		{"1d6**999", "too large", alwaysSix, 1},
		{"(1d6*200)d6", "too many dice", alwaysSix, 1},
		{"1d6+1d4", "from 1 to 4", alwaysSix, 1},
		{"3d6", "die 3: no faces left", scripted(1, 2), 2},
	} {
		result, err := mustParse(t, test.text).Roll(test.source)
		if err == nil || !strings.Contains(err.Error(), test.want) || len(result.Dice) != test.drawn {
			t.Errorf("%s: %v after %d dice, want %q after %d", test.text, err, len(result.Dice), test.want, test.drawn)
		}
	}
	if _, err := mustParse(t, "d6").Roll(scripted()); !errors.Is(err, errNoFaces) {
		t.Errorf("the source's error is lost in %v", err)
	}
}

func FuzzNotation(f *testing.F) {
	for _, seed := range []string{"4d6r1!kh3+2[a] b", "{2d8!!,(1d4)dF}kl1>3f<0", "floor(d%/3)**2%5", "{3d20+5}k2>21", "9d9!pro<2sd"} {
		f.Add(seed, uint64(len(seed)))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		expression, err := Parse(text)
		if err != nil {
			return
		}
		random := rand.New(rand.NewPCG(seed, 0))
		var faces []int
		first, err := expression.Roll(func(sides int) (int, error) {
			lowest, highest := faceRange(sides)
			faces = append(faces, lowest+random.IntN(highest-lowest+1))
			return faces[len(faces)-1], nil
		})
		second, errAgain := expression.Roll(scripted(faces...))
		if !reflect.DeepEqual(first, second) || (err == nil) != (errAgain == nil) || len(first.Dice) != len(faces) {
			t.Fatalf("the same faces gave %+v, %v and %+v, %v", first, err, second, errAgain)
		}
		if math.IsInf(first.Total, 0) || math.IsNaN(first.Total) {
			t.Fatalf("total %v", first.Total)
		}
		if seed%8 != 0 {
			return // odds are slow, and would starve the fuzzer
		}
		if chances, ok := expression.Odds(); ok {
			sum := 0.0
			for _, chance := range chances {
				sum += chance.Probability
			}
			if math.Abs(sum-1) > 1e-9 {
				t.Fatalf("the odds sum to %v", sum)
			}
		}
	})
}
