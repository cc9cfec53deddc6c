package statistics

import (
	"fmt"
	"slices"
	"sort"

	"github.com/skald-journal/skald/internal/text/prose"
)

// Report is every test, each with its verdict.
type Report struct {
	Summary     string       `json:"summary"`
	Owners      []*Owner     `json:"owners" doc:"Whose dice look fair, the caller's first."`
	Tests       int          `json:"tests"`
	Dice        []*Histogram `json:"dice"` // by size and grade
	BySize      []*Histogram `json:"by_size"`
	BySeat      []*Histogram `json:"by_seat"`
	ByCharacter []*Histogram `json:"by_character"`
	BySession   []*Histogram `json:"by_session"`
	Streaks     []*Streak    `json:"streaks"`
	Luck        []*Luck      `json:"luck"`
	Unlisted    int          `json:"unlisted,omitempty" doc:"How many rows the limit left out. None of them is biased."`
}

// families counts the tests that are made of the main table with its owners, and of all the rest.
type families struct{ main, rest int }

// each calls use with a row's tests, and the count of each one's family.
func (f *families) each(r *row, use func(t test, family *int)) {
	switch {
	case r.luck != nil:
		use(r.luck, &f.rest)
	case r.key.Grade != "" || r.key.kind != "" && r.key.isMain():
		use(r.histogram, &f.main)
	default:
		use(r.histogram, &f.rest)
	}
	if r.streak != nil {
		use(r.streak, &f.rest)
	}
}

// Report makes the tests. Who reads it changes the order and the words, and no verdict. If most is not 0, it lists only
// that many of the latest sessions and of the busiest characters, besides the reader's own and any that are accused.
func (t *Tally) Report(reader Reader, most int) Report {
	t.Settle()
	var tests families
	for _, r := range t.settled {
		tests.each(r, func(t test, family *int) {
			if t.enough() {
				*family++
			}
		})
	}
	report := Report{
		Dice: []*Histogram{}, BySize: []*Histogram{}, BySeat: []*Histogram{}, ByCharacter: []*Histogram{}, BySession: []*Histogram{},
		Streaks: []*Streak{}, Luck: []*Luck{}, Tests: tests.main + tests.rest,
	}
	var rows []*row
	isWanted := t.wanted(reader, most)
	for _, r := range t.settled {
		isAccused, isPlain := false, r.key.kind == ""
		tests.each(r, func(t test, family *int) {
			if t.enough() {
				isAccused, isPlain = isAccused || t.accuses(*family), isPlain && t.isPlain(*family)
			}
		})
		if !isAccused && !isWanted(r.key) {
			report.Unlisted++
			continue
		}
		if !isPlain {
			r = r.copy()
			r.conclude(tests)
		}
		if r.key.kind == "" {
			report.list(r)
		}
		if isAccused || r.key.kind != "" {
			rows = append(rows, r)
		}
	}
	owners, unexplained := inquire(rows, reader)
	report.Owners, report.Summary = owners, summarize(owners, unexplained)+prose.When(t.omitted > 0,
		fmt.Sprintf(" Only the first %d sizes of over %d sides are counted, which leaves out %s.", mostOddSizes, usualSides, prose.Count(t.omitted, "face")))
	report.BySeat, report.ByCharacter = ownFirst(reader, report.BySeat), ownFirst(reader, report.ByCharacter)
	report.Streaks, report.Luck = ownFirst(reader, report.Streaks), ownFirst(reader, report.Luck)
	return report
}

// wanted says which rows are listed whatever their verdict.
func (t *Tally) wanted(reader Reader, most int) func(rowKey) bool {
	if most == 0 || len(t.settled) == 0 {
		return func(rowKey) bool { return true }
	}
	type roller struct {
		name  string
		faces int
	}
	// One character's rows are together.
	var busiest []roller
	var latest roller
	for _, r := range append(slices.Clip(t.settled), &row{}) {
		if r.key.Character != latest.name {
			place := sort.Search(len(busiest), func(i int) bool { return busiest[i].faces < latest.faces })
			if latest.name != "" && place < most {
				busiest = slices.Insert(busiest[:min(len(busiest), most-1)], place, latest)
			}
			latest = roller{name: r.key.Character}
		}
		if r.key.kind == "" && r.histogram != nil {
			latest.faces += r.histogram.N
		}
	}
	lastSession, listed := t.settled[len(t.settled)-1].key.Session, map[string]bool{"": true}
	for _, busy := range busiest {
		listed[busy.name] = true
	}
	for _, name := range reader.Characters {
		listed[name] = true
	}
	return func(key rowKey) bool {
		return key.kind != "" || (key.Session == 0 || key.Session > lastSession-most) && listed[key.Character]
	}
}

func (r *Report) list(row *row) {
	if row.luck != nil {
		r.Luck = append(r.Luck, row.luck)
		return
	}
	table := r.tableFor(row.key.Group)
	if *table = append(*table, row.histogram); row.streak != nil {
		r.Streaks = append(r.Streaks, row.streak)
	}
}

func (g Group) group() Group { return g }

func ownFirst[Row interface{ group() Group }](reader Reader, rows []Row) []Row {
	isOwn := func(row Row) bool { return reader.owns(row.group()) }
	own := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !isOwn(row) })
	return append(own, slices.DeleteFunc(rows, isOwn)...)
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
	for _, owner := range r.Owners {
		tick(Finding{Verdict: owner.Verdict})
	}
	return count
}
