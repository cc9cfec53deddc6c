package story

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A spot is a place in reading order: a seq, and for a late entry its rank from 1 among all such.
type spot struct {
	seq  uint64
	rank int
}

func (s spot) compare(other spot) int {
	return cmp.Or(cmp.Compare(s.seq, other.seq), cmp.Compare(s.rank, other.rank))
}

// An addition is a late entry. It is told in a paragraph of its own, and no game's action takes it in.
type addition struct {
	*Entry
	spot
	// opens is set for a summary at the very start of its session, and for what was added after that.
	opens bool
}

// rootOf returns the seq at which an event is read.
func (s *source) rootOf(seq uint64) uint64 { return cmp.Or(s.roots[seq], seq) }

// additionsIn returns copies of the late entries that are read in a span.
func (s *source) additionsIn(span events.Span) (added []addition, bySeq map[uint64]*Entry) {
	bySeq, opening := map[uint64]*Entry{}, map[uint64]bool{}
	for i, late := range kept.LateIn(s.late, span) {
		e := new(late.Entry)
		s.respell(e)
		summary, sums := e.Data.(*events.SessionSummarised)
		_, heads := e.Data.(*events.SceneHeaded)
		// An open entry goes by no secret, or the editions would differ.
		parent := e.Placement().After
		follows := opening[parent] && s.roots[parent] == late.Root && (e.Secret || !bySeq[parent].Secret)
		opening[e.Seq] = sums && summary.Opens || !heads && follows
		added, bySeq[e.Seq] = append(added, addition{Entry: e, spot: spot{late.Root, i + 1}, opens: opening[e.Seq]}), e
	}
	return added, bySeq
}

// Headings returns the seqs after which a late heading begins a scene.
func (r Record) Headings() []uint64 { return kept.Headings(r.source.late, r.span) }

// inReadingOrder yields the entries with the late ones in their places.
func (r Record) inReadingOrder(yield func(*Entry) bool) {
	played := r.Entries
	for _, a := range r.added {
		for ; len(played) > 0 && played[0].Seq <= a.seq; played = played[1:] {
			if !yield(played[0]) {
				return
			}
		}
		if !yield(a.Entry) {
			return
		}
	}
	slices.Values(played)(yield)
}

// addUntil takes in the late entries that are read by a seq. A heading waits for an open action to end, as a break must.
func (o *outliner) addUntil(seq uint64) {
	for ; len(o.added) > 0 && o.added[0].seq <= seq; o.added = o.added[1:] {
		a := o.added[0]
		if headed, heads := a.Data.(*events.SceneHeaded); heads {
			if o.current != nil {
				return
			}
			o.newScene(a.ID, headed.Title, cmp.Or(o.Open, a.ID))
			o.until = 0
		}
		s := o.scene()
		if a.opens {
			s, a.seq = o.chapter().scenes[0], a.seq-1
		}
		s.entries = append(s.entries, a.Entry)
		s.added = append(s.added, &Beat{Entry: a.Entry, Weight: Consequence(a.Entry), Present: o.present(), notes: o.notes, late: a.spot})
	}
}

func (b *Beat) isLate() bool { return b != nil && b.late.rank > 0 }

// place is the seq at which the beat is read.
func (b *Beat) place() uint64 {
	if b.isLate() {
		return b.late.seq
	}
	return b.Seq
}

func (t Teller) tellLate(b *Beat) []*Line {
	switch data := b.Data.(type) {
	case *events.SceneHeaded:
		return []*Line{Quote(data.Text, b.Seq, ByAll(b))}
	case *events.SessionSummarised:
		l := Quote(data.Text, b.Seq, Persons{We: b.Present, You: b.Present})
		l.Form = Interlude
		return []*Line{l}
	}
	return nil
}

// addedLines tells a scene's late entries.
func (t Teller) addedLines(s *scene) (lines []*Line) {
	for _, b := range s.added {
		if t.source.isStopped() {
			return nil
		}
		lines = append(lines, t.tell(b, nil)...)
	}
	return lines
}

// gaps are the places of the open late entries in a scene, in order.
type gaps []uint64

func gapsFor(late []*Line) (g gaps) {
	for _, l := range late {
		g = append(g, l.beat.late.seq)
	}
	slices.Sort(g)
	return g
}

// between reports whether a late entry is read after one event and before another.
func (g gaps) between(earlier, later uint64) bool {
	i, _ := slices.BinarySearch(g, earlier)
	return i < len(g) && g[i] < later
}

func (p *paragraph) spot() spot {
	if b := p.lines[0].beat; b.isLate() {
		return b.late
	}
	return spot{seq: p.first}
}

// interleave gives each beat of some lines a paragraph, and puts it before the first of the others that is read after it.
func interleave(others []*paragraph, lines []*Line) (all []*paragraph) {
	var own []*paragraph
	for _, run := range runsOf(lines) {
		p := &paragraph{}
		for _, l := range run {
			p.add(l)
		}
		p.last = max(p.last, p.first)
		own = append(own, p)
	}
	slices.SortStableFunc(own, func(a, b *paragraph) int { return a.spot().compare(b.spot()) })
	for _, p := range own {
		for ; len(others) > 0 && others[0].spot().compare(p.spot()) <= 0; others = others[1:] {
			all = append(all, others[0])
		}
		all = append(all, p)
	}
	return append(all, others...)
}
