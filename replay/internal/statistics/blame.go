package statistics

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/internal/text/prose"
)

// An inquiry traces a report's findings to their owners. One bad die spoils every row that it is pooled in, and only its owner is to blame.
type inquiry struct {
	owners map[ownerKey]*Owner
	// unexplained are the labels of the biased rows that no owner's dice account for, the narrowest rows first.
	unexplained []string
	// doubted are the dice in those rows.
	doubted map[Die]bool
}

// inquire is given the owners' rows, and those that are accused. It adds to the text of these whose dice account for them.
func inquire(rows []*row, reader Reader) (owners []*Owner, unexplained []string) {
	in := inquiry{owners: map[ownerKey]*Owner{}, doubted: map[Die]bool{}}
	var pools, lucks []*row
	for _, r := range rows {
		switch {
		case r.luck != nil:
			lucks = append(lucks, r)
		case r.key.kind == "":
			pools = append(pools, r)
		default:
			in.own(r.key, r.histogram, r.streak, reader)
		}
	}
	slices.SortStableFunc(pools, func(a, b *row) int { return a.histogram.N - b.histogram.N })
	for _, r := range pools {
		pooled := label(r.key.Group, r.dice) + " taken together"
		in.trace(&r.histogram.Finding, r.key.Group, pooled, r.dice)
		if r.streak != nil {
			in.trace(&r.streak.Finding, r.key.Group, pooled, r.dice)
		}
	}
	slices.SortStableFunc(lucks, func(a, b *row) int { return a.luck.N - b.luck.N })
	for _, r := range lucks {
		in.trace(&r.luck.Finding, r.key.Group, "the wins and losses of "+label(r.key.Group, r.dice), r.dice)
	}
	return in.verdicts(), in.unexplained
}

// own gives an owner its tests of one size.
func (in *inquiry) own(key rowKey, histogram *Histogram, streak *Streak, reader Reader) {
	o := in.owners[key.ownerKey]
	if o == nil {
		o = &Owner{Kind: key.kind, Seat: key.Seat, Character: key.Character, Yours: reader.owns(key.Group), Streaks: []*Streak{}, verdicts: map[int]Verdict{}}
		in.owners[key.ownerKey] = o
	}
	o.Dice, o.verdicts[key.sides] = append(o.Dice, histogram), histogram.Verdict
	if streak == nil {
		return
	}
	streak.Text = prose.Capitalise(o.name(sizeWords([]int{key.sides}))) + ": " + streak.Text
	if o.Streaks = append(o.Streaks, streak); streak.Verdict == Biased {
		o.verdicts[key.sides] = Biased
	}
}

// culprit returns the narrowest owner whose dice of this size are biased, or nil.
func (in *inquiry) culprit(die *Die) *Owner {
	for _, key := range slices.Backward(die.owners()) {
		if o := in.owners[key]; o != nil && o.verdicts[die.Sides] == Biased {
			return o
		}
	}
	return nil
}

// trace names in a biased finding the dice that account for it, or lists the row as unexplained.
func (in *inquiry) trace(finding *Finding, group Group, name string, dice makeup) {
	if finding.Verdict != Biased {
		return
	}
	var blamed []string
	isInDoubt, isShared := false, false
	type blame struct {
		owner *Owner
		sides int
	}
	named := map[blame]bool{}
	for _, die := range dice.all() {
		o := in.culprit(die)
		if o != nil && !named[blame{o, die.Sides}] {
			named[blame{o, die.Sides}], blamed = true, append(blamed, o.name(sizeWords([]int{die.Sides})))
		}
		isInDoubt = isInDoubt || in.doubted[*die]
		isShared = isShared || o == nil || group != Group{Seat: o.Seat, Character: o.Character}
	}
	switch blamed = slices.Compact(slices.Sorted(slices.Values(blamed))); {
	case len(blamed) > 0 && isShared:
		finding.Text += " This takes in " + few(blamed) + ", which do not look fair by themselves."
	case len(blamed) == 0 && !isInDoubt:
		in.unexplained = append(in.unexplained, name)
		for _, die := range dice.all() {
			in.doubted[*die] = true
		}
	}
}

// verdicts returns the owners worth listing: the reader's, the main ones, and any other that is biased.
func (in *inquiry) verdicts() []*Owner {
	for die := range in.doubted {
		for _, key := range die.owners() {
			if o := in.owners[key]; o != nil {
				delete(o.verdicts, die.Sides)
			}
		}
	}
	for key, part := range in.owners {
		if whole := in.owners[ownerKey{kind: key.kind}]; whole != nil && whole != part {
			for _, sides := range part.sizes(Biased) {
				// The server answers for all that it draws, but a log does not answer for one person's die.
				if key.kind == Imported || whole.verdicts[sides] != Biased {
					delete(whole.verdicts, sides)
				}
			}
		}
	}
	listed := []*Owner{}
	for key, o := range in.owners {
		if o.conclude(); o.Verdict != "" && (o.Yours || key.isMain() || o.Verdict == Biased) {
			listed = append(listed, o)
		}
	}
	slices.SortFunc(listed, func(a, b *Owner) int {
		return cmp.Or(a.rank()-b.rank(), cmp.Compare(a.Seat, b.Seat), cmp.Compare(a.Character, b.Character), cmp.Compare(b.Kind, a.Kind))
	})
	return listed
}
