package statistics

import (
	"fmt"
	"math"
	"strconv"
)

// Verdict is what a test concludes.
type Verdict string

// The verdicts.
const (
	TooFew     Verdict = "too_few"
	Incomplete Verdict = "incomplete"
	Consistent Verdict = "consistent"
	Biased     Verdict = "biased"
)

// falseAlarms is how often fair dice may be accused by each of a report's two
// families of tests: the main table with its owners, and all the rest. Together they stay
// under 1%, and a long list of sessions cannot blunt the main table.
const falseAlarms = 0.004

// unremarkable is the chance above which a finding needs no word about the number of tests.
const unremarkable = 0.05

// Finding is the conclusion of one test.
type Finding struct {
	// P is how often fair dice would look at least this odd, taking this test alone.
	P float64 `json:"p"`
	// Adjusted allows for a small sample, unrecorded faces, and the number of tests made. It decides the verdict.
	Adjusted float64 `json:"p_adjusted"`
	Verdict  Verdict `json:"verdict"`
	Text     string  `json:"text"`

	// cautious is Adjusted, but for the number of tests.
	cautious float64
}

// test is a row of a report that awaits its verdict.
type test interface {
	// enough reports whether there is enough data for the test to be made.
	enough() bool
	// The rest are for a row that has been measured, and are given how many tests its family makes.
	accuses(tests int) bool
	isPlain(tests int) bool
	conclude(tests int)
}

func (f *Finding) accuses(tests int) bool { return f.cautious*float64(tests) < falseAlarms }

// isPlain reports whether any more tests would leave the finding as it is, words and all.
func (f *Finding) isPlain(tests int) bool {
	return f.cautious*float64(tests) >= 1 && f.P >= unremarkable
}

// decide applies Bonferroni's correction, which holds however the tests overlap.
func (f *Finding) decide(enough bool, tests int) {
	f.Adjusted, f.Verdict = 1, TooFew
	if !enough {
		return
	}
	f.Adjusted, f.Verdict = min(1, f.cautious*float64(tests)), Consistent
	if f.accuses(tests) {
		f.Verdict = Biased
	}
}

// rarity says how often fair dice do something, and why that may still prove nothing.
func (f *Finding) rarity(tests int) string {
	switch {
	case f.P >= 0.2:
		return "Fair dice often do that."
	case f.P < 1e-9 && f.Verdict == Biased:
		return "Fair dice do that less than once in a billion tries."
	}
	text := "Fair dice do that about once in " + roundFigure(1/max(f.P, 1e-9)) + " tries"
	switch {
	case f.Verdict == Biased || f.P >= unremarkable:
		return text + "."
	case tests > 1:
		return fmt.Sprintf("%s, which is no evidence when %d tests are made.", text, tests)
	}
	return text + ", which is too often to accuse them."
}

// roundFigure keeps two significant digits.
func roundFigure(value float64) string {
	unit := math.Pow(10, max(0, math.Floor(math.Log10(value))-1))
	return strconv.FormatFloat(math.Round(value/unit)*unit, 'f', 0, 64)
}
