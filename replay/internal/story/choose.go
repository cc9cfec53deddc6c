package story

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
)

type entry = projections.Entry

// A record is all that the later stages may know of a campaign.
type record struct {
	// state is read only for what is always open: titles, names, descriptions and the map.
	state *projections.State
	// entries stand, are in character, and have their latest wording.
	entries []*entry
	// rewrites maps each seq to the rewrite that tells it. The ending's is at 0.
	rewrites map[uint64]*entry
	// seed is the first title, which no later play or import changes.
	seed string
}

// choose is the only stage that reads the journal.
func choose(view *projections.View, secrets bool) (record, error) {
	if !secrets {
		view = view.As(events.Viewer{})
	}
	seen := record{state: view.State}
	var rewrites []*entry
	for e, err := range view.Entries(projections.Query{}) {
		if err != nil {
			return record{}, err
		}
		if e.Retraction != nil || e.OOC {
			continue
		}
		switch data := e.Original.Data.(type) {
		case *events.CampaignCreated:
			seen.seed = data.Title
		case *events.ParagraphRewritten:
			rewrites = append(rewrites, &e)
			continue
		}
		seen.entries = append(seen.entries, &e)
	}
	renames := renamesIn(seen.entries)
	respell(seen.entries, renames)
	respell(rewrites, renames)
	seen.rewrites = seen.standing(rewrites)
	return seen, nil
}

// find returns the entry with this seq, or nil if the reader is not to have it.
func (r record) find(seq uint64) *entry {
	i, found := slices.BinarySearchFunc(r.entries, seq, func(e *entry, seq uint64) int { return int(e.Seq) - int(seq) })
	if !found {
		return nil
	}
	return r.entries[i]
}

// standing keeps the latest rewrite of each event. New words lapse when any event
// that they retell has left the story, since they may repeat it. A cut stays cut.
func (r record) standing(rewrites []*entry) map[uint64]*entry {
	bySeq := map[uint64]*entry{}
	covered := func(e *entry) []uint64 {
		if data := e.Data.(*events.ParagraphRewritten); data.Paragraph != events.EndingParagraph {
			return data.Seqs
		}
		return []uint64{0}
	}
	for _, e := range rewrites {
		data := e.Data.(*events.ParagraphRewritten)
		// A secret rewrite of what is now open would make the editions differ.
		lapsed := slices.ContainsFunc(data.Seqs, func(seq uint64) bool {
			told := r.find(seq)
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
func renamesIn(entries []*entry) []rename {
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
func respell(entries []*entry, renames []rename) {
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
func tenseOf(seen record) english.Tense {
	const enough = 200
	pastness, read := 0, 0
	for _, e := range seen.entries {
		switch e.Data.(type) {
		case *events.Narrated, *events.SceneFramed, *events.SceneCut, *events.SceneEnded, *events.FactStated,
			*events.ConflictClosed, *events.TakenOut, *events.IntentBlocked, *events.FightStarted, *events.FightEnded:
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
