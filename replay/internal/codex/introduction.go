package codex

import (
	"slices"
	"sort"
)

// introduction returns the entries that are likeliest to say who a subject is. A GM describes a stranger, often with no name, just as they first speak.
func (c *Codex) introduction(own []sighting) (seqs []uint64) {
	const enough = 4
	if first := slices.IndexFunc(own, func(s sighting) bool { return s.as(acts) && s.is(inStory) && s.is(typed) }); first >= 0 {
		seqs = c.narrationAround(own[first].seq)
	}
	for _, fits := range []func(sighting) bool{
		func(s sighting) bool { return s.is(narrates) && !s.is(voiced) },
		func(s sighting) bool { return s.is(speaks) && s.as(acts) },
		func(s sighting) bool { return s.is(inStory) && s.is(typed) && !s.as(referred) },
	} {
		taken := 0
		for _, each := range own {
			if len(seqs) < enough && taken < enough/2 && each.as(named) && fits(each) && !slices.Contains(seqs, each.seq) {
				seqs, taken = append(seqs, each.seq), taken+1
			}
		}
	}
	slices.Sort(seqs)
	return seqs
}

// narrationAround returns the last open narration by no character just before a seq, and the first just after.
func (c *Codex) narrationAround(seq uint64) (seqs []uint64) {
	const near = 8
	var before, after uint64
	last := min(seq+near, c.then.Seq)
	for _, x := range c.indexes {
		if x.secret {
			continue
		}
		for i := sort.Search(len(x.docs), func(i int) bool { return x.docs[i].seq+near >= seq }); i < len(x.docs) && x.docs[i].seq <= last; i++ {
			switch d := &x.docs[i]; {
			case !d.is(narrates) || !d.is(typed) || d.is(voiced|addedLate):
			case d.seq < seq:
				before = d.seq
			case after == 0:
				after = d.seq
			}
		}
	}
	return slices.DeleteFunc([]uint64{before, after}, func(seq uint64) bool { return seq == 0 })
}
