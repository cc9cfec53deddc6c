package story

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/kept"
)

type Entry = projections.Entry

// A Record is all that the later stages may know of some whole sessions.
type Record struct {
	// State is read only for what is always open: titles, names, descriptions and the map.
	State *projections.State
	// Entries stand, and have their latest wording. The only table talk among them is cards that record an act.
	Entries []*Entry
	// Rewrites maps each seq to the rewrite that tells it. The ending's is at 0.
	Rewrites map[uint64]*Entry
	// Notes are the one way for a session to bear on later ones.
	Notes *kept.Notes

	source *source
	view   *projections.View
	span   events.Span
	// added are the late entries that are read in the span. They are not among the Entries, which are in order of seq.
	added      []addition
	addedBySeq map[uint64]*Entry
	// doubts and needsWholeLog are as a leg has them.
	doubts        map[string]uint64
	needsWholeLog bool
	// retold is set while the narrator tells only what a retelling does not.
	retold *retoldChapter
}

func isForStory(e *Entry) bool { return e.Retraction == nil && (!e.OOC || recordsAct(e)) }

// choose is the only stage that reads the journal's entries in order.
func (s *source) choose(view *projections.View, span events.Span, notes *kept.Notes) (Record, error) {
	seen := Record{State: view.State, Notes: notes, source: s, view: view, span: span}
	for e, err := range view.Entries(kept.Within(span, projections.Query{})) {
		if err != nil {
			return Record{}, err
		}
		switch e.Data.(type) {
		case *events.ParagraphRewritten, *events.EntriesMarked, *events.RetellingAccepted, *events.ParagraphRetold, *events.RetellingWithdrawn:
		default:
			if isForStory(&e) && e.Placement().After == 0 {
				s.respell(&e)
				seen.Entries = append(seen.Entries, &e)
			}
		}
	}
	seen.added, seen.addedBySeq = s.additionsIn(span)
	seen.dropTakenBack()
	seen.Rewrites = standing(s.rewritesOf(span), seen.Find)
	seen.Entries = s.madeOnce(seen.Entries)
	seen.needsWholeLog = seen.sift() || encounters.NeedsWholeLog(seen.State, seen.Entries)
	return seen, nil
}

// Find returns the entry with this seq, from any session, or nil if the reader is not to have it.
func (r Record) Find(seq uint64) *Entry {
	if added := r.addedBySeq[seq]; added != nil {
		return added
	}
	if seq < r.span.First || seq > r.span.Last {
		e, err := r.recall(seq)
		r.source.err = cmp.Or(r.source.err, err)
		return e
	}
	i, found := slices.BinarySearchFunc(r.Entries, seq, func(e *Entry, seq uint64) int { return cmp.Compare(e.Seq, seq) })
	if !found {
		return nil
	}
	return r.Entries[i]
}

func (r Record) recall(seq uint64) (*Entry, error) {
	if seq == 0 || seq > r.State.Seq {
		return nil, nil
	}
	stored, err := r.view.Event(seq)
	if err != nil || stored.IsSealed() {
		return nil, err
	}
	e, err := r.view.Entry(stored)
	if err != nil || !isForStory(&e) {
		return nil, err
	}
	r.source.respell(&e)
	return &e, nil
}

// standing keeps the latest rewrite of each event. New words lapse when any event that they retell has left
// the story, since they may repeat it. A cut stays cut, and putting it back brings back the words that it hid.
func standing(rewrites []*Entry, find func(seq uint64) *Entry) map[uint64]*Entry {
	bySeq, hiddenBy := map[uint64]*Entry{}, map[*Entry][]*Entry{}
	covered := func(e *Entry) []uint64 {
		if data := e.Data.(*events.ParagraphRewritten); data.Paragraph != events.EndingParagraph {
			return data.Seqs
		}
		return []uint64{0}
	}
	stand := func(e *Entry) {
		for _, seq := range covered(e) {
			bySeq[seq] = e
		}
	}
	for _, e := range rewrites {
		data := e.Data.(*events.ParagraphRewritten)
		// A secret rewrite of what is now open would make the editions differ.
		lapsed := slices.ContainsFunc(data.Seqs, func(seq uint64) bool {
			told := find(seq)
			return told == nil && !data.Cut || told != nil && told.Secret != e.Secret
		})
		var words, hidden []*Entry
		for _, seq := range covered(e) {
			earlier := bySeq[seq]
			if earlier == nil || earlier.Secret != e.Secret {
				continue
			}
			for _, old := range covered(earlier) {
				delete(bySeq, old)
			}
			if hidden = append(hidden, hiddenBy[earlier]...); !isCut(earlier) {
				words = append(words, earlier)
			}
		}
		switch {
		case !data.Cut && data.Text == "":
			for _, earlier := range hidden {
				stand(earlier)
			}
		case lapsed:
		case data.Cut:
			hiddenBy[e] = append(hidden, words...)
			fallthrough
		default:
			stand(e)
		}
	}
	return bySeq
}

func isCut(rewrite *Entry) bool { return rewrite.Data.(*events.ParagraphRewritten).Cut }
