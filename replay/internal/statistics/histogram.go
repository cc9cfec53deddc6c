package statistics

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/skald-journal/skald/internal/dice/notation"
	"github.com/skald-journal/skald/internal/text/prose"
)

const (
	// rollsPerFace is the least that the chi-square test needs.
	rollsPerFace = 5
	// Counts has up to mostZeros faces, or as many as there are rolls, up to maxListedSides.
	mostZeros, maxListedSides = 1000, 10_000
	// tolerableGaps is the share of unrecorded faces under which a record can still be called consistent.
	tolerableGaps = 0.01
	// manyGaps is the share over which the keeper is too careless for any face to count against the die.
	manyGaps = 0.05
)

// Histogram is how often each face of one size of die came up.
type Histogram struct {
	Group
	Sides      int     `json:"sides"` // -1 for Fate dice, whose Counts are of -1, 0 and 1
	N          int     `json:"n"`
	Unrecorded int     `json:"unrecorded"`
	Counts     []int   `json:"counts"`
	Mean       float64 `json:"mean"`
	Chi2       float64 `json:"chi2"`
	Finding

	byFace map[int]int
}

func faceRange(sides int) (lowest, faces int) {
	if sides == notation.Fate {
		return -1, 3
	}
	return 1, sides
}

func (h *Histogram) add(dice Faces) {
	lowest, faces := faceRange(h.Sides)
	if dice.Unrecorded || dice.Face < lowest || dice.Face >= lowest+faces {
		h.Unrecorded += dice.Count
		return
	}
	h.N += dice.Count
	h.byFace[dice.Face] += dice.Count
}

func (h *Histogram) enough() bool {
	_, faces := faceRange(h.Sides)
	return faces > 1 && h.N >= rollsPerFace*faces
}

func (h *Histogram) measure() {
	lowest, faces := faceRange(h.Sides)
	h.Counts = []int{}
	if faces <= max(mostZeros, min(h.N, maxListedSides)) {
		h.Counts = make([]int, faces)
	}
	var seen []int
	sum := 0.0
	for _, face := range slices.Sorted(maps.Keys(h.byFace)) {
		if len(h.Counts) > 0 {
			h.Counts[face-lowest] = h.byFace[face]
		}
		seen = append(seen, h.byFace[face])
		sum += float64(face) * float64(h.byFace[face])
	}
	h.Mean = sum / float64(max(h.N, 1))
	h.Chi2 = kindestChiSquare(seen, faces, 0)
	h.P = chiSquareTail(h.Chi2, float64(faces-1))
	if h.enough() {
		h.cautious = cautiousTail(kindestChiSquare(seen, faces, h.Unrecorded), faces, h.N+h.Unrecorded)
	}
}

func (h *Histogram) conclude(tests int) {
	_, faces := faceRange(h.Sides)
	h.decide(h.enough(), tests)
	gaps := float64(h.Unrecorded) / float64(max(h.N+h.Unrecorded, 1))
	if (gaps > manyGaps || gaps > tolerableGaps && h.Verdict != Biased) && h.N+h.Unrecorded >= rollsPerFace*faces {
		h.Verdict = Incomplete
	}
	h.Text = h.describe(tests)
}

// kindestChiSquare is Pearson's statistic, had the unrecorded rolls all gone to
// the rarest faces. People note 1s and 20s more faithfully than 11s, so only a
// bias that survives this can be blamed on the die. Faces never seen are not in counts.
func kindestChiSquare(counts []int, faces, unrecorded int) float64 {
	total := float64(unrecorded)
	for _, count := range counts {
		total += float64(count)
	}
	if total == 0 {
		return 0
	}
	expected := total / float64(faces)
	term := func(count float64) float64 { return (count - expected) * (count - expected) / expected }
	// The rarest faces rise together to one level, as water would fill them.
	counts = slices.Sorted(slices.Values(counts))
	filled, water := float64(faces-len(counts)), float64(unrecorded)
	for len(counts) > 0 && float64(counts[0])*filled <= water {
		filled, water, counts = filled+1, water+float64(counts[0]), counts[1:]
	}
	statistic := filled * term(water/filled)
	for _, count := range counts {
		statistic += term(float64(count))
	}
	return statistic
}

func (h *Histogram) describe(tests int) string {
	_, faces := faceRange(h.Sides)
	switch {
	case faces == 1:
		return "A die with one face cannot be tested."
	case h.Verdict == TooFew:
		return fmt.Sprintf("Too few rolls to judge: %d, where this die needs %d.", h.N, rollsPerFace*faces)
	case h.Verdict == Incomplete:
		return fmt.Sprintf("No verdict: %d of %d faces were not recorded, and those that were may not be typical.",
			h.Unrecorded, h.N+h.Unrecorded)
	case h.Verdict == Consistent:
		return fmt.Sprintf("Consistent with a fair die: %d rolls give chi-square %.1f. %s", h.N, h.Chi2, h.rarity(tests))
	}
	face, expected := h.oddestFace(), float64(h.N)/float64(faces)
	text := fmt.Sprintf("Biased: %d came up %s in %d rolls, where about %.0f were expected. %s",
		face, prose.Count(h.byFace[face], "time"), h.N, expected, h.rarity(tests))
	if off := math.Abs(float64(h.byFace[face])-expected) / expected; off < 0.05 {
		text += fmt.Sprintf(" The bias is too small to notice in play: no face is off by more than %.1f%%.", 100*off)
	}
	return text
}

func (h *Histogram) oddestFace() int {
	lowest, faces := faceRange(h.Sides)
	expected, oddest := float64(h.N)/float64(faces), lowest
	unseen := lowest
	for h.byFace[unseen] > 0 && unseen < lowest+faces-1 {
		unseen++
	}
	for _, face := range append(slices.Sorted(maps.Keys(h.byFace)), unseen) {
		if math.Abs(float64(h.byFace[face])-expected) > math.Abs(float64(h.byFace[oddest])-expected) {
			oddest = face
		}
	}
	return oddest
}
