package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
)

type Entry = projections.Entry

// A Record is all that the later stages may know of a campaign.
type Record struct {
	// State is read only for what is always open: titles, names, descriptions and the map.
	State *projections.State
	// Entries stand, and have their latest wording. The only table talk among them is cards that record an act.
	Entries []*Entry
	// Rewrites maps each seq to the rewrite that tells it. The ending's is at 0.
	Rewrites map[uint64]*Entry
	// seed is the first title, which no later play or import changes.
	seed string
}

// choose is the only stage that reads the journal.
func choose(view *projections.View, secrets bool) (Record, error) {
	if !secrets {
		view = view.As(events.Viewer{})
	}
	seen := Record{State: view.State}
	var rewrites []*Entry
	for e, err := range view.Entries(projections.Query{}) {
		if err != nil {
			return Record{}, err
		}
		if e.Retraction != nil || e.OOC && !recordsAct(&e) {
			continue
		}
		switch data := e.Original.Data.(type) {
		case *events.CampaignCreated:
			seen.seed = data.Title
		case *events.ParagraphRewritten:
			rewrites = append(rewrites, &e)
			continue
		case *events.EntriesMarked:
			continue
		}
		seen.Entries = append(seen.Entries, &e)
	}
	seen.dropTakenBack()
	renames := renamesIn(seen.Entries)
	respell(seen.Entries, renames)
	respell(rewrites, renames)
	seen.Rewrites = seen.standing(rewrites)
	seen.Entries = madeOnce(view.State, seen.Entries)
	seen.sift()
	return seen, nil
}

// Find returns the entry with this seq, or nil if the reader is not to have it.
func (r Record) Find(seq uint64) *Entry {
	i, found := slices.BinarySearchFunc(r.Entries, seq, func(e *Entry, seq uint64) int { return int(e.Seq) - int(seq) })
	if !found {
		return nil
	}
	return r.Entries[i]
}

// standing keeps the latest rewrite of each event. New words lapse when any event
// that they retell has left the story, since they may repeat it. A cut stays cut.
func (r Record) standing(rewrites []*Entry) map[uint64]*Entry {
	bySeq := map[uint64]*Entry{}
	covered := func(e *Entry) []uint64 {
		if data := e.Data.(*events.ParagraphRewritten); data.Paragraph != events.EndingParagraph {
			return data.Seqs
		}
		return []uint64{0}
	}
	for _, e := range rewrites {
		data := e.Data.(*events.ParagraphRewritten)
		// A secret rewrite of what is now open would make the editions differ.
		lapsed := slices.ContainsFunc(data.Seqs, func(seq uint64) bool {
			told := r.Find(seq)
			return told == nil && !data.Cut || told != nil && told.Secret != e.Secret
		})
		for _, seq := range covered(e) {
			if earlier := bySeq[seq]; earlier != nil && earlier.Secret == e.Secret {
				for _, old := range covered(earlier) {
					delete(bySeq, old)
				}
			}
		}
		if !lapsed && (data.Cut || data.Text != "") {
			for _, seq := range covered(e) {
				bySeq[seq] = e
			}
		}
	}
	return bySeq
}

type rename struct {
	seq      uint64
	from, to string
}

// renamesIn lists the renames whose old name cannot be an ordinary word, short forms too.
func renamesIn(entries []*Entry) []rename {
	var all []rename
	for _, e := range entries {
		renamed, ok := e.Data.(*events.Renamed)
		if !ok {
			continue
		}
		all = append(all, rename{e.Seq, renamed.From, renamed.To})
		if short := english.ShortName(renamed.From); short != renamed.From && renamed.Ability == 0 {
			all = append(all, rename{e.Seq, short, english.ShortName(renamed.To)})
		}
	}
	return slices.DeleteFunc(all, func(r rename) bool {
		return !names.LooksProper(r.from) || english.IsCommonWord(r.from) || english.Mentions(r.to, r.from) && !names.Same(r.from, r.to)
	})
}

// respell carries each rename into what was typed before it.
func respell(entries []*Entry, renames []rename) {
	for _, e := range entries {
		for len(renames) > 0 && renames[0].seq < e.Seq {
			renames = renames[1:]
		}
		if len(renames) == 0 {
			return
		}
		for _, text := range e.Texts() {
			spelled := text.Value
			for _, r := range renames {
				if text.Free && strings.Contains(spelled, r.from) {
					spelled = english.Rename(spelled, r.from, r.to)
				}
			}
			if spelled != text.Value {
				e.Event = e.Reworded(text.Field, spelled)
			}
		}
	}
}

// tenseOf is the tense that the table narrates in. Its first entries settle it, so later play does not turn the book.
func tenseOf(seen Record) english.Tense {
	const enough = 200
	pastness, read := 0, 0
	for _, e := range seen.Entries {
		if gistOf(e).Narrates {
			for _, text := range e.Texts() {
				if text.Field == "text" && text.Value != "" && !e.Secret && read < enough {
					pastness, read = pastness+english.Pastness(text.Value), read+1
				}
			}
		}
	}
	if pastness > 0 {
		return english.Past
	}
	return english.Present
}
