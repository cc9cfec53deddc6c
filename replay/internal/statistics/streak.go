package statistics

import (
	"fmt"

	"github.com/skald-journal/skald/internal/text/prose"
)

// streakRolls is the fewest rolls among which streaks are judged.
const streakRolls = 30

// Streak is the longest runs on one size of die. High and low are the upper
// and lower half of its faces; the middle face of an odd die is neither.
type Streak struct {
	Group
	Sides int `json:"sides"`
	N     int `json:"n"`
	High  int `json:"high"`
	Low   int `json:"low"`
	Same  int `json:"same"`
	Finding

	last, high, low, same int
	gaps                  bool
	oddest                string
}

func (s *Streak) add(face int) {
	lowest, faces := faceRange(s.Sides)
	s.high = extend(s.high, face-lowest >= faces-faces/2)
	s.low = extend(s.low, face-lowest < faces/2)
	s.same = extend(s.same-1, s.N > 0 && face == s.last) + 1
	s.High, s.Low, s.Same = max(s.High, s.high), max(s.Low, s.low), max(s.Same, s.same)
	s.last = face
	s.N++
}

func extend(run int, goesOn bool) int {
	if goesOn {
		return run + 1
	}
	return 0
}

func (s *Streak) enough() bool { return s.Sides != 1 && !s.gaps && s.N >= streakRolls }

func (s *Streak) measure() {
	_, faces := faceRange(s.Sides)
	half := float64(faces/2) / float64(faces)
	oddest, p := prose.Count(s.High, "high roll"), runTail(s.N, s.High, half)
	if low := runTail(s.N, s.Low, half); low < p {
		oddest, p = prose.Count(s.Low, "low roll"), low
	}
	if same := runTail(s.N-1, s.Same-1, 1/float64(faces)); same < p {
		oddest, p = fmt.Sprintf("the same face %d times", s.Same), same
	}
	s.P = min(1, 3*p) // the oddest of three was picked
	s.cautious, s.oddest = s.P, oddest
}

func (s *Streak) conclude(tests int) {
	s.decide(s.enough(), tests)
	switch {
	case s.gaps:
		s.Verdict, s.Text = Incomplete, "no verdict on streaks, since some faces were not recorded."
	case s.Verdict == TooFew:
		s.Text = fmt.Sprintf("too few rolls to judge streaks. There are %d, and %d are needed.", s.N, streakRolls)
	case s.Verdict == Biased:
		s.Text = fmt.Sprintf("too streaky for fair dice, with %s in a row among %d. %s", s.oddest, s.N, s.rarity(tests))
	default:
		s.Text = fmt.Sprintf("ordinary streaks. The oddest is %s in a row among %d. %s", s.oddest, s.N, s.rarity(tests))
	}
}
