package statistics

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/skald-journal/skald/internal/text/prose"
)

const (
	// A die with more than usualSides is counted only if its size is among the first mostOddSizes such, since each size costs a dozen rows.
	usualSides   = 100
	mostOddSizes = 50
)

// A rowKey with no kind is that of a row which pools every kind. One with no sides is that of a Luck.
type rowKey struct {
	ownerKey
	sides int
}

// A row is the tests of some dice: a histogram and perhaps a streak, or else a luck.
type row struct {
	key       rowKey
	histogram *Histogram
	streak    *Streak
	luck      *Luck
	dice      makeup
}

func (r *row) compare(other *row) int {
	return cmp.Or(r.key.compare(other.key.Group), cmp.Compare(r.key.kind, other.key.kind), cmp.Compare(r.key.sides, other.key.sides))
}

// copy returns a row that can be judged, but not added to.
func (r *row) copy() *row {
	return &row{key: r.key, histogram: copied(r.histogram), streak: copied(r.streak), luck: copied(r.luck), dice: r.dice}
}

func copied[T any](item *T) *T {
	if item == nil {
		return nil
	}
	return new(*item)
}

// fork returns a row that can be added to.
func (r *row) fork() *row {
	forked := r.copy()
	if forked.dice = r.dice.fork(); r.luck != nil {
		forked.luck.weights = slices.Clone(r.luck.weights)
	} else {
		forked.histogram.byFace = maps.Clone(r.histogram.byFace)
	}
	return forked
}

// measure also concludes the row as it would be among any great number of tests, which is how most rows are.
func (r *row) measure() {
	if r.luck != nil {
		r.luck.measure()
	} else if r.histogram.measure(); r.streak != nil {
		// Leaving out unrecorded rolls could join runs that were apart.
		r.streak.gaps = r.histogram.Unrecorded > 0
		r.streak.measure()
	}
	r.conclude(families{main: math.MaxInt32, rest: math.MaxInt32})
}

// conclude leaves an owner's streak without a name, since that depends on who reads it.
func (r *row) conclude(tests families) {
	tests.each(r, func(t test, family *int) { t.conclude(*family) })
	switch {
	case r.luck != nil:
		r.luck.Text = prose.Capitalise(label(r.key.Group, r.dice)) + ": " + r.luck.Text
	case r.streak != nil && r.key.kind == "":
		r.streak.Text = prose.Capitalise(label(r.key.Group, r.dice)) + ": " + r.streak.Text
	}
}

// Tally collects rolls. Its zero value is ready to use.
type Tally struct {
	// base is the tally that this one goes on from, or nil. Rows has those that have changed since.
	base *Tally
	rows map[rowKey]*row
	// seen saves looking a die's rows up for every face.
	seen     map[Die][]*row
	oddSizes []int
	omitted  int
	// settled is every row, measured and in order. It is nil while any has changed.
	settled []*row
}

// Fork returns a tally that goes on from t, and costs only the rows that it changes. Once t is settled, many may fork it at once.
func (t *Tally) Fork() *Tally {
	return &Tally{base: t, oddSizes: slices.Clip(t.oddSizes), omitted: t.omitted}
}

// Settle does all the work of a report that does not depend on how many tests it makes.
func (t *Tally) Settle() {
	if t.settled != nil || t.base == nil && len(t.rows) == 0 {
		return
	}
	var earlier []*row
	if t.base != nil {
		t.base.Settle()
		earlier = t.base.settled
	}
	t.settled = make([]*row, 0, len(earlier)+len(t.rows))
	for _, r := range slices.SortedFunc(maps.Values(t.rows), (*row).compare) {
		r.measure()
		at, replaces := slices.BinarySearchFunc(earlier, r, (*row).compare)
		t.settled = append(append(t.settled, earlier[:at]...), r)
		if earlier = earlier[at:]; replaces {
			earlier = earlier[1:]
		}
	}
	t.settled = append(t.settled, earlier...)
}

func (t *Tally) row(key rowKey) *row {
	r := t.rows[key]
	switch {
	case r != nil:
		return r
	case t.base != nil && t.base.rows[key] != nil:
		r = t.base.rows[key].fork()
	case key.sides == 0:
		r = &row{key: key, luck: &Luck{Group: key.Group, weights: []float64{1}}}
	default:
		r = &row{key: key, histogram: &Histogram{Group: key.Group, Sides: key.sides, byFace: map[int]int{}}}
	}
	if t.rows == nil {
		t.rows, t.seen = map[rowKey]*row{}, map[Die][]*row{}
	}
	t.rows[key] = r
	return r
}

func (t *Tally) admits(sides int) bool {
	if sides > usualSides && !slices.Contains(t.oddSizes, sides) {
		if len(t.oddSizes) == mostOddSizes {
			return false
		}
		t.oddSizes = append(t.oddSizes, sides)
	}
	return true
}

// AddFaces counts dice. Dice of unknown size are ignored.
func (t *Tally) AddFaces(dice Faces) {
	if _, faces := faceRange(dice.Sides); faces < 1 || dice.Count < 1 {
		return
	}
	if t.settled = nil; !t.admits(dice.Sides) {
		t.omitted += dice.Count
		return
	}
	for _, r := range t.rowsOf(Die{dice.Group, dice.Sides}) {
		r.histogram.add(dice)
		if !dice.InOrder || dice.Unrecorded {
			continue
		}
		if r.streak == nil {
			r.streak = &Streak{Group: r.key.Group, Sides: dice.Sides}
		}
		r.streak.add(dice.Face)
	}
}

func (t *Tally) rowsOf(die Die) []*row {
	rows, found := t.seen[die]
	if !found {
		shared := new(die)
		for _, key := range die.keys() {
			r := t.row(key)
			r.dice.add(shared, true)
			rows = append(rows, r)
		}
		t.seen[die] = rows
	}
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
		r := t.row(rowKey{ownerKey: ownerKey{Group: group}})
		r.luck.add(contest)
		for i, die := range contest.Dice {
			r.dice.add(&contest.Dice[i], die.isWithin(group))
		}
	}
	t.settled = nil
}
