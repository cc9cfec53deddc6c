// Package statistics judges whether dice look fair. It knows nothing of
// events: it counts what it is given, and accuses at most 1% of fair campaigns
// however many ways their rolls are split.
package statistics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skald-journal/skald/internal/text/prose"
)

// Group says whose rolls a row covers. In a row at most one field is set; none means everyone's.
type Group struct {
	Grade     string `json:"grade,omitempty"`
	Seat      string `json:"seat,omitempty"`
	Character string `json:"character,omitempty"`
	Session   int    `json:"session,omitempty"`
}

// rows lists the groups that a roll counts towards.
func (g Group) rows() []Group {
	parts := []Group{{Grade: g.Grade}, {Seat: g.Seat}, {Character: g.Character}, {Session: g.Session}}
	return append(slices.DeleteFunc(parts, func(part Group) bool { return part == Group{} }), Group{})
}

func (g Group) compare(other Group) int {
	return cmp.Or(cmp.Compare(g.Session, other.Session), cmp.Compare(g.Character, other.Character),
		cmp.Compare(g.Seat, other.Seat), cmp.Compare(g.Grade, other.Grade))
}

// Faces is Count dice of one size that showed the same face.
type Faces struct {
	Group
	Sides, Face, Count int
	Unrecorded         bool // they were rolled, but the face is not known
	InOrder            bool // one die, whose place among the others is known, so that it counts towards streaks
}

// Contest is a roll that was won or lost at known odds.
type Contest struct {
	// Sharers are those whose win or loss it is. It counts once towards any row that they have in common.
	Sharers []Group
	Chance  float64
	Won     bool
}

// Report is every test, each with its verdict.
type Report struct {
	Summary     string       `json:"summary"`
	Tests       int          `json:"tests"`
	Dice        []*Histogram `json:"dice"` // by size and grade
	BySize      []*Histogram `json:"by_size"`
	BySeat      []*Histogram `json:"by_seat"`
	ByCharacter []*Histogram `json:"by_character"`
	BySession   []*Histogram `json:"by_session"`
	Streaks     []*Streak    `json:"streaks"`
	Luck        []*Luck      `json:"luck"`
}

type rowKey struct {
	Group
	sides int
}

// Tally collects rolls. Its zero value is ready to use.
type Tally struct {
	histograms map[rowKey]*Histogram
	streaks    map[rowKey]*Streak
	luck       map[rowKey]*Luck
}

func row[Row any](rows *map[rowKey]*Row, key rowKey, fresh func() *Row) *Row {
	if *rows == nil {
		*rows = map[rowKey]*Row{}
	}
	found := (*rows)[key]
	if found == nil {
		found = fresh()
		(*rows)[key] = found
	}
	return found
}

func sortedRows[Row any](rows map[rowKey]*Row) []*Row {
	keys := make([]rowKey, 0, len(rows))
	for key := range rows {
		keys = append(keys, key)
	}
	slices.SortFunc(keys, func(a, b rowKey) int { return cmp.Or(a.compare(b.Group), cmp.Compare(a.sides, b.sides)) })
	sorted := make([]*Row, len(keys))
	for i, key := range keys {
		sorted[i] = rows[key]
	}
	return sorted
}

// AddFaces counts dice. Dice of unknown size are ignored.
func (t *Tally) AddFaces(dice Faces) {
	if _, faces := faceRange(dice.Sides); faces < 1 || dice.Count < 1 {
		return
	}
	for _, group := range dice.rows() {
		key := rowKey{group, dice.Sides}
		row(&t.histograms, key, func() *Histogram {
			return &Histogram{Group: group, Sides: dice.Sides, byFace: map[int]int{}}
		}).add(dice)
		if dice.InOrder && !dice.Unrecorded {
			row(&t.streaks, key, func() *Streak { return &Streak{Group: group, Sides: dice.Sides} }).add(dice.Face)
		}
	}
}

// AddContest counts a win or a loss.
func (t *Tally) AddContest(contest Contest) {
	var groups []Group
	for _, sharer := range contest.Sharers {
		groups = append(groups, sharer.rows()...)
	}
	slices.SortFunc(groups, Group.compare)
	for _, group := range slices.Compact(groups) {
		row(&t.luck, rowKey{Group: group}, func() *Luck { return &Luck{Group: group} }).add(contest)
	}
}

// Report makes the tests.
func (t *Tally) Report() Report {
	report := Report{
		Dice: []*Histogram{}, BySize: []*Histogram{}, BySeat: []*Histogram{}, ByCharacter: []*Histogram{}, BySession: []*Histogram{},
		Streaks: sortedRows(t.streaks), Luck: sortedRows(t.luck),
	}
	var main, rest []test
	for _, histogram := range sortedRows(t.histograms) {
		table := report.tableFor(histogram.Group)
		*table = append(*table, histogram)
		if table == &report.Dice {
			main = append(main, histogram)
		} else {
			rest = append(rest, histogram)
		}
	}
	for _, streak := range report.Streaks {
		// Leaving out unrecorded rolls could join runs that were apart.
		streak.gaps = t.histograms[rowKey{streak.Group, streak.Sides}].Unrecorded > 0
		rest = append(rest, streak)
	}
	for _, luck := range report.Luck {
		rest = append(rest, luck)
	}
	report.Tests = concludeFamily(main) + concludeFamily(rest)
	report.Summary = report.summarize()
	return report
}

func (r *Report) tableFor(group Group) *[]*Histogram {
	switch {
	case group.Grade != "":
		return &r.Dice
	case group.Seat != "":
		return &r.BySeat
	case group.Character != "":
		return &r.ByCharacter
	case group.Session != 0:
		return &r.BySession
	}
	return &r.BySize
}

// Count returns how many rows have the verdict.
func (r *Report) Count(verdict Verdict) (count int) {
	tick := func(finding Finding) {
		if finding.Verdict == verdict {
			count++
		}
	}
	for _, histogram := range slices.Concat(r.Dice, r.BySize, r.BySeat, r.ByCharacter, r.BySession) {
		tick(histogram.Finding)
	}
	for _, streak := range r.Streaks {
		tick(streak.Finding)
	}
	for _, luck := range r.Luck {
		tick(luck.Finding)
	}
	return count
}

func (r *Report) summarize() string {
	switch biased := r.Count(Biased); {
	case biased > 0:
		return fmt.Sprintf("The dice look biased in %d of %s. Fewer than 1 fair campaign in 100 gets such a verdict.",
			biased, prose.Count(r.Tests, "test"))
	case r.Count(Consistent) > 0:
		return fmt.Sprintf("No sign of unfair dice in %s. A slight bias takes many rolls to show.", prose.Count(r.Tests, "test"))
	case r.Count(Incomplete) > 0:
		return "No verdict: too many faces were not recorded."
	}
	return "Too few rolls to judge the dice yet."
}
