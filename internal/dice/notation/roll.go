package notation

import (
	"math/big"
	"slices"
)

// entry is one value that can be kept or dropped: a die, with all that was
// compounded into it, or one sub-roll of a group.
type entry struct {
	value   *big.Rat
	faces   []int // indexes into roller.dice
	dropped bool
	counted int // 1 for a success, -1 for a failure
}

type pool struct {
	entries []*entry
	total   *big.Rat
}

// roller draws every die first and does the arithmetic after, because a group
// can drop dice from inside a sum.
type roller struct {
	source Source
	dice   []Die
	asked  int
	pools  map[node]*pool
}

func constantValue(tree node) (*big.Rat, error) {
	return (&roller{pools: map[node]*pool{}}).total(tree)
}

func (r *roller) total(tree node) (*big.Rat, error) {
	if err := r.draw(tree); err != nil {
		return nil, err
	}
	return evaluate(tree, r.poolTotal)
}

func (r *roller) poolTotal(part node) *big.Rat { return r.pools[part].total }

// evaluate does the arithmetic, asking valueOf for dice terms and groups.
func evaluate(tree node, valueOf func(node) *big.Rat) (*big.Rat, error) {
	switch tree := tree.(type) {
	case *number:
		return tree.value, nil
	case *labelled:
		return evaluate(tree.inner, valueOf)
	case *call:
		argument, err := evaluate(tree.argument, valueOf)
		if err != nil {
			return nil, err
		}
		return applyFunction(tree.name, argument), nil
	case *operation:
		left, err := evaluate(tree.left, valueOf)
		if err != nil {
			return nil, err
		}
		right, err := evaluate(tree.right, valueOf)
		if err != nil {
			return nil, err
		}
		return applyOperator(tree.operator, left, right)
	}
	return bounded(valueOf(tree))
}

func (r *roller) draw(tree node) error {
	switch tree := tree.(type) {
	case *diceTerm:
		return r.drawTerm(tree)
	case *group:
		if tree.picksAmongDice() {
			return r.drawAmongDice(tree)
		}
		return r.drawAmongTotals(tree)
	}
	for _, child := range tree.children() {
		if err := r.draw(child); err != nil {
			return err
		}
	}
	return nil
}

func (r *roller) drawAmongTotals(set *group) error {
	rolled := &pool{}
	for _, member := range set.members {
		from := len(r.dice)
		value, err := r.total(member)
		if err != nil {
			return err
		}
		rolled.entries = append(rolled.entries, &entry{value: value, faces: span(from, len(r.dice))})
	}
	r.choose(rolled.entries, &set.modifiers)
	rolled.add(&set.modifiers)
	r.pools[set] = rolled
	return nil
}

func span(from, to int) (indexes []int) {
	for i := from; i < to; i++ {
		indexes = append(indexes, i)
	}
	return indexes
}

func (r *roller) drawAmongDice(set *group) (err error) {
	member := set.members[0]
	if err := r.draw(member); err != nil {
		return err
	}
	terms := termsOf(member)
	var entries []*entry
	for _, term := range terms {
		entries = append(entries, r.pools[term].kept()...)
	}
	r.choose(entries, &set.modifiers)
	for _, term := range terms {
		r.pools[term].add(&term.modifiers)
	}
	r.pools[set] = &pool{}
	if set.counts() {
		r.pools[set].total, err = r.countAmongDice(set, terms)
	} else {
		r.pools[set].total, err = evaluate(member, r.poolTotal)
	}
	return err
}

// countAmongDice puts each die alone through the group's arithmetic and tests the result.
func (r *roller) countAmongDice(set *group, terms []*diceTerm) (*big.Rat, error) {
	total, zero := new(big.Rat), new(big.Rat)
	for _, term := range terms {
		for _, die := range r.pools[term].kept() {
			value, err := evaluate(set.members[0], func(part node) *big.Rat {
				if part == term {
					return die.value
				}
				return zero
			})
			if err != nil {
				return nil, err
			}
			die.counted = set.score(value).Sign()
			total.Add(total, whole(die.counted))
		}
	}
	return total, nil
}

// choose applies keep and drop modifiers. Among equal values the earlier counts as lower.
func (r *roller) choose(entries []*entry, rules *modifiers) {
	if len(rules.selections) == 0 {
		return
	}
	ranked := slices.Clone(entries)
	slices.SortStableFunc(ranked, func(a, b *entry) int { return a.value.Cmp(b.value) })
	from, to := rules.keptRanks(len(ranked))
	for _, loser := range slices.Concat(ranked[:from], ranked[to:]) {
		loser.dropped, loser.counted = true, 0
		for _, index := range loser.faces {
			r.dice[index].Dropped = !r.dice[index].Rerolled
		}
	}
}

func (p *pool) kept() []*entry {
	return slices.DeleteFunc(slices.Clone(p.entries), func(candidate *entry) bool { return candidate.dropped })
}

func (p *pool) add(rules *modifiers) {
	p.total = new(big.Rat)
	for _, kept := range p.kept() {
		score := rules.score(kept.value)
		if rules.counts() {
			kept.counted = score.Sign()
		}
		p.total.Add(p.total, score)
	}
}
