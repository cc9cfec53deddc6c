package notation

import (
	"reflect"
	"strings"
	"testing"
)

func TestReadRespells(t *testing.T) {
	for typed, want := range map[string]string{
		"1d20 − 2": "1d20 - 2", "1d20−2": "1d20-2", "1d20 – 2 in the dark": "1d20 - 2 in the dark", "1d20 — 2": "1d20 - 2", "1d20‑1d4": "1d20-1d4",
		"1d20 + −2": "1d20 + -2", "1d20 ➕ 3": "1d20 + 3", "d20 plus 5 minus d4": "d20 + 5 - d4", "1d20\u00a0+\u202f5": "1d20 + 5", "\u200e1d20\u200b +5": "1d20 +5",
		"1d10 × 10": "1d10 * 10", "1d10x10": "1d10*10", "3D6 X 10 gold": "3D6 * 10 gold", "(2d6+3) x2": "(2d6+3) *2", "2 x 1d6": "2 * 1d6", "1d6 ✖️ 2": "1d6 * 2",
		"1d6 times 10": "1d6 * 10", "1d6·2": "1d6*2", "1d6 + 1d10 × 10": "1d6 + 1d10 * 10", "1d8 + 2 × 1d6": "1d8 + 2 * 1d6", "1d6 ÷ 2": "1d6 / 2", "8d6 divided by 2": "8d6 / 2",
		"２ｄ６＋３　ゴブリン（大）": "2d6+3　ゴブリン（大）", "１ｄ２０ー２": "1d20-2", "1d20＃2d6": "1d20#2d6", "5d10≥7": "5d10>=7", "1d8[a − b x2] − 1": "1d8[a − b x2] - 1",
		"1d20 − 2 — Þóra’s guess": "1d20 - 2 — Þóra’s guess",

		"d20+5 adv": "2d20kh1+5", "D20+5 ADV": "2d20kh1+5", "1d20 + 5 dis": "2d20kl1 + 5", "d20 with advantage": "2d20kh1", "d20+5 at a disadvantage": "2d20kl1+5",
		"d20 adv +5": "2d20kh1 +5", "d20adv+5": "2d20kh1+5", "d20dis+5": "2d20kl1+5", "adv d20+5": "2d20kh1+5", "d20+5 (disadv)": "2d20kl1+5", "d20+5, w/ adv": "2d20kh1+5",
		"d20+5 adv Stealth": "2d20kh1+5 Stealth", "d20+5 adv. to hit": "2d20kh1+5 to hit", "d20+5 advantage, to hit": "2d20kh1+5 to hit", "d20+5 Stealth adv": "2d20kh1+5 Stealth",
		"d20 − 1 to hit, with disadvantage": "2d20kl1 - 1 to hit", "d20 Stealth (advantage)": "2d20kh1 Stealth", "d20 adv # from 2d6": "2d20kh1 # from 2d6",
		"1d4+1d20r1+5 adv": "1d4+2d20kh1r1+5", "1d20+2d4kh1 adv": "2d20kh1+2d4kh1", "d20\u00a0adv": "2d20kh1",
	} {
		if got, err := Read(typed); err != nil || got.String() != want {
			t.Errorf("Read(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestReadKeepsRealComments(t *testing.T) {
	for _, comment := range []string{
		"to hit the 2nd goblin", "2nd attack", "vs DC 15", "vs. AC15", "DC 15", "Perception", "— Perception", "– 2nd try", "· Stealth", "(from behind)", "→ goblin 3",
		"attack - 2nd goblin", "dodge the 2d6 rocks", "xp", "x-ray", "hex 5", "axe 2", "half-orc's axe", "save for half", "double axe", "exploding barrel", "reroll",
		"rounds 2-3", "search the 10x10 room", "AK-47", "need >15", "create an advantage", "to take advantage of the guard", "advantage of surprise", "no advantage",
		"disarm", "advice", "adventure", "take the high road", "drop the torch", "keep watch", "Timeskip", "for Þóra", "魔法", "day 3, 40 ft", "to hit # +2 next time",
	} {
		typed := "1d20+3 " + comment
		if got, err := Read(typed); err != nil || got.String() != typed || got.Comment() != comment {
			t.Errorf("Read(%q) = %q, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"1d6 # vs 2d10 adv +2", "1d8[cold 2d6]+1", "2d20kh1+5 advantage", "3d6kl2 at disadvantage", "{1d20,1d20}kh1 adv", "7", "7 # falling", "2d6+3*2"} {
		if got, err := Read(typed); err != nil || got.String() != typed {
			t.Errorf("Read(%q) = %q, %v", typed, got, err)
		}
	}
}

func TestReadRefusesWhatItWouldMisread(t *testing.T) {
	for want, all := range map[string][]string{
		"more dice": {
			"1d6+2 vs 2d10", "1d20+5 to hit, 1d8+3 damage", "1d8 and d6", "2d6 1d4", "1d20 (1d4)", "1d20 then 4dF", "1d20 or d%", "1d20 and the 2d4 blessings",
			"1d20 vs ２ｄ６", "1d20+1 d 4", "1d20 und 2W6",
		},
		"arithmetic": {
			"1d20 Stealth +5", "1d20 dex+2", "1d20 str-1", "1d20 cover − 2", "1d20 (+5)", "1d8 crit x2", "1d8 crit ×2", "8d6 fire /2", "1d6 ^2", "1d20 ± 2", "1d20 2x",
			"1d20 plus five", "1d20 hit plus 5", "8d6 halved", "8d6 half damage", "1d6 x level", "1d20 adv Stealth +5", "1d20 hit + DEX", "d20 double advantage +1",
		},
		"lost its sign": {"1d20 5", "1d20 5 Stealth", "1d6 ²", "1d6 ½", "1d20 — 3 goblins", "1d6 * 1 000", "1d20 ~ 2", "d20 adv 2", "1d20 ٣"},
		"a modifier": {
			"4d6 kh3", "4d6 k 3", "4d6 stats dl1", "4d6 drop lowest", "2d20 keep the highest", "2d20 take higher", "4d6 keep 3", "4d6 best 3", "2d6 reroll 1s",
			"3d6 e6", "3d6 exploding", "3d6 !", "1d20 min 10",
		},
		"may mean advantage": {"d20 Stealth advantage", "d20 Stealth adv vs guard", "d20 not with advantage", "d20 super adv", "d20+5 advantge", "d20 with dissadvantage", "d20 avantage", "d20 adv dis Stealth"},
		"both":               {"d20 adv dis", "d20 with advantage, Stealth with disadvantage"},
		"one d20":            {"2d6 adv", "1d100 dis", "2d20 adv", "2d20kl1 adv", "d20+d20 adv"},
		"whole sum":          {"1d4+1 × 10", "2d6 + 3 x 2", "1d8+2d6 x2", "2d6+3 ÷ 2"},
		"each time":          {"6x 4d6k3", "3x1d20"},
		"no dice":            {"2 d6", "1 d 20", "3 goblins", "2 dice"},
		"a number or dice":   {"1d20 − STR", "1d6 ×", "1d20 + "},
		"an operator":        {"2d6x", "1d20–", "1d20\u200bStealth"},
		"nothing to roll":    {"", "\u200b", "adv"},
		"characters long":    {"1d6 " + strings.Repeat("é", MaxLength)},
	} {
		for _, typed := range all {
			if got, err := Read(typed); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("Read(%.40q) = %q, %v; want an error about %q", typed, got, err, want)
			}
		}
	}
}

func TestParseStillReadsWhatWasStored(t *testing.T) {
	for stored, comment := range map[string]string{"1d20 − 2": "− 2", "1d10 × 10": "× 10", "d20+5 adv": "adv", "1d6+2 vs 2d10": "vs 2d10"} {
		if got := mustParse(t, stored); got.Comment() != comment || len(got.Sides()) != 1 {
			t.Errorf("%s has dice %v and the comment %q", stored, got.Sides(), got.Comment())
		}
	}
}

func TestReadingAndSides(t *testing.T) {
	for _, test := range []struct {
		text, reading string
		sides         []int
	}{
		{"2d20kh1+5", "2 d20, keeping the higher, plus 5", []int{20, 20}},
		{"d8+2d6[fire]-1", "1 d8 plus 2 d6 [fire] minus 1", []int{8, 6, 6}},
		{"2d6+3*2", "2 d6 plus (3 times 2)", []int{6, 6}},
		{"floor((1d4+1)/2)", "((1 d4 plus 1) divided by 2) rounded down", []int{4}},
		{"4d6d1", "4 d6, dropping the lowest", []int{6, 6, 6, 6}},
		{"(1+1)dF+d%", "2 Fate dice plus 1 d100", []int{Fate, Fate, 100}},
		{"{1d8,1d6}kl1", "(1 d8; 1 d6), keeping the lower", []int{8, 6}},
		{"3d10>7f1", "3 d10, counting the dice that show 7 or more, less those that show 1", []int{10, 10, 10}},
		{"7", "7", []int{}},
		{"3d6!k2", "3 d6, exploding on the highest face, keeping the highest 2", nil},
		{"2d6ro<2", "2 d6, rerolling 2 or less once", nil},
		{"(1d4)d6", "(1 d4) dice of 6 sides", nil},
	} {
		if got := mustParse(t, test.text); got.Reading() != test.reading || !reflect.DeepEqual(got.Sides(), test.sides) {
			t.Errorf("%s reads %q with sides %v; want %q, %v", test.text, got.Reading(), got.Sides(), test.reading, test.sides)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"1d20 − 2 to hit, with advantage", "adv ｄ２０＋５ # x", "(2d6+3) x2 [a–b] vs DC 15", "{2d4,d20}kl1 dis", "d20dis\u200b+5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		read, err := Read(typed)
		if err != nil {
			return
		}
		// A page may send back the dice that it was shown.
		if again, err := Read(read.Dice()); err != nil || again.Reading() != read.Reading() {
			t.Fatalf("%q was read as %q, and that as %q, %v", typed, read.Dice(), again, err)
		}
		drawn := []int{}
		_, err = mustParse(t, read.String()).Roll(func(sides int) (int, error) {
			drawn = append(drawn, sides)
			return 1, nil
		})
		if sides := read.Sides(); err == nil && sides != nil && !reflect.DeepEqual(sides, drawn) {
			t.Fatalf("%q promised %v and drew %v", typed, sides, drawn)
		}
	})
}
