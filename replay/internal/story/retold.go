package story

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/retelling"
)

// An accepted retelling has those of its paragraphs that are neither withdrawn, retracted nor sealed.
type accepted struct {
	*events.RetellingAccepted
	seq        uint64
	paragraphs []*Entry
}

func toldBy(paragraph *Entry) []uint64 { return paragraph.Data.(*events.ParagraphRetold).Seqs }

// retellingsIn returns those that stand, in order.
func retellingsIn(view *projections.View) (all []*accepted, _ error) {
	types := audit.TypesOf(&events.RetellingAccepted{}, &events.ParagraphRetold{}, &events.RetellingWithdrawn{})
	entries, err := kept.Standing(view, "retellings", types...)
	withdrawn, bySeq := map[uint64]bool{}, map[uint64]*accepted{}
	for _, e := range entries {
		if data, withdraws := e.Data.(*events.RetellingWithdrawn); withdraws {
			for _, seq := range data.Seqs {
				withdrawn[seq] = true
			}
		}
	}
	for _, e := range entries {
		if withdrawn[e.Seq] || e.OOC {
			continue
		}
		switch data := e.Data.(type) {
		case *events.RetellingAccepted:
			bySeq[e.Seq] = &accepted{RetellingAccepted: data, seq: e.Seq}
			all = append(all, bySeq[e.Seq])
		case *events.ParagraphRetold:
			if a := bySeq[data.Retelling]; a != nil && len(data.Seqs) > 0 {
				a.paragraphs = append(a.paragraphs, e)
			}
		}
	}
	return all, err
}

// byChapter shares retellings out by the first event that each paragraph tells, since a late break may have renumbered or parted their sessions.
func byChapter(all []*accepted, chapters []*chapter) map[*chapter][]*accepted {
	home := map[uint64]*chapter{}
	for _, c := range chapters {
		for seq := range c.places() {
			home[seq] = c
		}
	}
	shared := map[*chapter][]*accepted{}
	for _, a := range all {
		shares := map[*chapter]*accepted{}
		shareOf := func(seq uint64) *accepted {
			c := home[seq]
			if shares[c] == nil {
				shares[c] = &accepted{RetellingAccepted: a.RetellingAccepted, seq: a.seq}
				shared[c] = append(shared[c], shares[c])
			}
			return shares[c]
		}
		for _, p := range a.paragraphs {
			share := shareOf(toldBy(p)[0])
			share.paragraphs = append(share.paragraphs, p)
		}
	}
	return shared
}

// hasLapsed reports whether a paragraph may repeat what has since left the story, or been rewritten or corrected.
func (t Teller) hasLapsed(paragraph *Entry) bool {
	seqs, rewrites := toldBy(paragraph), map[uint64]bool{}
	for _, seq := range seqs {
		if rewrite := t.Rewrites[seq]; rewrite != nil {
			if _, wasTold := slices.BinarySearch(seqs, rewrite.Seq); !wasTold {
				return true
			}
			rewrites[rewrite.Seq] = true
		}
	}
	return slices.ContainsFunc(seqs, func(seq uint64) bool {
		e := t.Find(seq)
		if e == nil {
			return !rewrites[seq]
		}
		// A rewrite that lies in another session is found, whether or not it stands.
		if _, isRewrite := e.Data.(*events.ParagraphRewritten); isRewrite {
			return !rewrites[seq]
		}
		return slices.ContainsFunc(e.Notes, func(note *events.Event) bool {
			_, corrects := note.Data.(*events.RollCorrected)
			return corrects && note.Seq > paragraph.Seq
		})
	})
}

// Accepted returns the retellings that stand, of every session.
func Accepted(view *projections.View) (found []retelling.Accepted, _ error) {
	all, err := retellingsIn(view)
	for _, a := range all {
		each := retelling.Accepted{Seq: a.seq, Paragraphs: map[uint64][]uint64{}}
		for _, p := range a.paragraphs {
			each.Paragraphs[p.Seq] = toldBy(p)
		}
		found = append(found, each)
	}
	return found, err
}
