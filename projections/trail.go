package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// A trail lists Wording events, latest first, so that a rewind need not read all else that it passes over.
// It is not stored. Its last link has the seq at which folding began, up to which nothing is known.
type trail struct {
	seq     uint64
	earlier *trail
}

// after returns the trail once e is folded. A nil trail begins just before e.
func (t *trail) after(e *events.Event) *trail {
	if t == nil {
		t = &trail{seq: e.Seq - 1}
	}
	if e.Class() == events.Wording {
		return &trail{seq: e.Seq, earlier: t}
	}
	return t
}

// since returns, in order, the seqs from this one on that may be those of Wording events.
func (t *trail) since(from uint64) (seqs []uint64) {
	for ; t.earlier != nil && t.seq >= from; t = t.earlier {
		seqs = append(seqs, t.seq)
	}
	for unknown := t.seq; unknown >= from; unknown-- {
		seqs = append(seqs, unknown)
	}
	slices.Reverse(seqs)
	return seqs
}
