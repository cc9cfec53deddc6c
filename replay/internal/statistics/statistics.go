// Package statistics judges whether dice look fair. It knows nothing of
// events: it counts what it is given, and accuses at most 1% of fair campaigns
// however many ways their rolls are split.
package statistics

import (
	"cmp"
	"maps"
	"slices"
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

// A Die is a size of die, and whose it is.
type Die struct {
	Group
	Sides int
}

// keys lists the histograms and streaks that a die counts towards.
func (d Die) keys() (keys []rowKey) {
	for _, group := range d.rows() {
		keys = append(keys, rowKey{ownerKey{Group: group}, d.Sides})
	}
	for _, owner := range d.owners() {
		keys = append(keys, rowKey{owner, d.Sides})
	}
	return keys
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
	// Dice are all that decided it, on either side.
	Dice   []Die
	Chance float64
	Won    bool
}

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
}

// A rowKey with no kind is that of a row which pools every kind.
type rowKey struct {
	ownerKey
	sides int
}

// countedIn is the rows with one key. The streak is nil until it is needed.
type countedIn struct {
	key       rowKey
	histogram *Histogram
	streak    *Streak
}

// Tally collects rolls. Its zero value is ready to use.
type Tally struct {
	histograms map[rowKey]*Histogram
	streaks    map[rowKey]*Streak
	luck       map[rowKey]*Luck
	// seen saves looking a die's rows up for every face.
	seen map[Die][]countedIn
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

func sortedKeys[Row any](rows map[rowKey]*Row) []rowKey {
	return slices.SortedFunc(maps.Keys(rows), func(a, b rowKey) int {
		return cmp.Or(a.compare(b.Group), cmp.Compare(a.kind, b.kind), cmp.Compare(a.sides, b.sides))
	})
}

// sortedRows leaves out the owners' rows.
func sortedRows[Row any](rows map[rowKey]*Row) []*Row {
	sorted := []*Row{}
	for _, key := range sortedKeys(rows) {
		if key.kind == "" {
			sorted = append(sorted, rows[key])
		}
	}
	return sorted
}

// AddFaces counts dice. Dice of unknown size are ignored.
func (t *Tally) AddFaces(dice Faces) {
	if _, faces := faceRange(dice.Sides); faces < 1 || dice.Count < 1 {
		return
	}
	rows := t.rowsOf(Die{dice.Group, dice.Sides})
	for i := range rows {
		in := &rows[i]
		in.histogram.add(dice)
		if !dice.InOrder || dice.Unrecorded {
			continue
		}
		if in.streak == nil {
			in.streak = row(&t.streaks, in.key, func() *Streak { return &Streak{Group: in.key.Group, Sides: dice.Sides} })
		}
		in.streak.add(dice.Face)
	}
}

func (t *Tally) rowsOf(die Die) []countedIn {
	rows, found := t.seen[die]
	if found {
		return rows
	}
	for _, key := range die.keys() {
		histogram := row(&t.histograms, key, func() *Histogram { return &Histogram{Group: key.Group, Sides: die.Sides, byFace: map[int]int{}} })
		histogram.dice = append(histogram.dice, &die)
		rows = append(rows, countedIn{key: key, histogram: histogram})
	}
	if t.seen == nil {
		t.seen = map[Die][]countedIn{}
	}
	t.seen[die] = rows
	return rows
}

// AddContest counts a win or a loss.
func (t *Tally) AddContest(contest Contest) {
	var groups []Group
	for _, sharer := range contest.Sharers {
		groups = append(groups, sharer.rows()...)
	}
	slices.SortFunc(groups, Group.compare)
	for _, group := range slices.Compact(groups) {
		row(&t.luck, rowKey{ownerKey: ownerKey{Group: group}}, func() *Luck { return &Luck{Group: group} }).add(contest)
	}
}

// Report makes the tests. Who reads it changes the order and the words, and no verdict.
func (t *Tally) Report(reader Reader) Report {
	report := Report{
		Dice: []*Histogram{}, BySize: []*Histogram{}, BySeat: []*Histogram{}, ByCharacter: []*Histogram{}, BySession: []*Histogram{},
		Streaks: sortedRows(t.streaks), Luck: sortedRows(t.luck),
	}
	for _, histogram := range sortedRows(t.histograms) {
		table := report.tableFor(histogram.Group)
		*table = append(*table, histogram)
	}
	var main, rest []test
	for key, histogram := range t.histograms {
		if key.Grade != "" || key.kind != "" && key.isMain() {
			main = append(main, histogram)
		} else {
			rest = append(rest, histogram)
		}
	}
	for key, streak := range t.streaks {
		// Leaving out unrecorded rolls could join runs that were apart.
		streak.gaps = t.histograms[key].Unrecorded > 0
		rest = append(rest, streak)
	}
	for _, luck := range report.Luck {
		rest = append(rest, luck)
	}
	report.Tests = concludeFamily(main) + concludeFamily(rest)
	owners, unexplained := t.inquire(reader)
	report.Owners, report.Summary = owners, summarize(owners, unexplained)
	report.BySeat, report.ByCharacter = ownFirst(reader, report.BySeat), ownFirst(reader, report.ByCharacter)
	report.Streaks, report.Luck = ownFirst(reader, report.Streaks), ownFirst(reader, report.Luck)
	return report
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
