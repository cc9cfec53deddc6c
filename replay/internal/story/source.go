package story

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A source is one request's campaign, with the few entries that bear on sessions other than their own.
type source struct {
	view *projections.View
	// edition names what is kept for it.
	edition string
	// seed is the first title, which no later play or import changes.
	seed                      string
	makings, rewrites, breaks []*Entry
	// late are the late entries that are in the story, and roots has their places by their seqs.
	late  []*projections.LateEntry
	roots map[uint64]uint64
	// undoings has, for each of the games' doubts, the last correction of a sheet that may take it back.
	undoings map[string]uint64
	// A rename reaches even what was typed before its character was made.
	lastRename uint64
	respeller
	merging
	cast *Troupe
	// err is the first failure of a read that could not return it.
	err error
}

func openSource(view *projections.View, secrets bool) (*source, error) {
	s := &source{view: view, edition: "gm", undoings: map[string]uint64{}, roots: map[uint64]uint64{}}
	if !secrets {
		s.view, s.edition = view.As(events.Viewer{}), "players"
	}
	types := audit.TypesOf(
		&events.CampaignCreated{}, &events.CharacterCreated{}, &events.CharacterMet{},
		&events.Renamed{}, &events.ParagraphRewritten{}, &events.BreakInserted{}, &events.SheetCorrected{},
	)
	for _, game := range Games {
		types = append(types, game.Makers...)
	}
	entries, err := kept.Standing(s.view, "story's bearings", types...)
	entries = slices.DeleteFunc(entries, func(e *Entry) bool { return !isForStory(e) })
	for _, e := range entries {
		switch data := e.Original.Data.(type) {
		case *events.CampaignCreated:
			s.seed = data.Title
		case *events.Renamed:
			s.lastRename = e.Seq
		case *events.ParagraphRewritten:
			s.rewrites = append(s.rewrites, e)
		case *events.BreakInserted:
			s.breaks = append(s.breaks, e)
		case *events.SheetCorrected:
			for _, doubt := range doubtsRaisedBy(data) {
				s.undoings[doubt] = e.Seq
			}
		default:
			s.makings = append(s.makings, e)
		}
	}
	s.respeller, s.merging = newRespeller(renamesIn(entries)), mergingOf(view.State, s.makings)
	s.makings = s.madeOnce(s.makings)
	if err != nil {
		return s, err
	}
	s.late, err = kept.Late(s.view)
	for _, e := range s.late {
		s.roots[e.Seq] = e.Root
	}
	return s, err
}

// troupe returns the whole campaign's cast. Known may be nil.
func (s *source) troupe(known portraits) Troupe {
	if s.cast == nil {
		s.cast = new(castOf(s.view.State, s.makings, known))
	}
	return *s.cast
}

// isStopped reports whether the story is no longer wanted, or cannot be read. Long work asks often.
func (s *source) isStopped() bool {
	if s.err == nil {
		s.err = s.view.Err()
	}
	return s.err != nil
}

// retells returns the places of the first and last events that a rewrite tells. The ending's are 0.
func (s *source) retells(rewrite *Entry) events.Span {
	seqs := rewrite.Data.(*events.ParagraphRewritten).Seqs
	if len(seqs) == 0 {
		return events.Span{}
	}
	return events.Span{First: s.rootOf(slices.Min(seqs)), Last: s.rootOf(slices.Max(seqs))}
}

func (s *source) retellsAnyOf(rewrite *Entry, span events.Span) bool {
	told := s.retells(rewrite)
	return told.First <= span.Last && told.Last >= span.First
}

// rewritesOf returns copies of the rewrites of a span's events, and of the ending if the span has the last.
func (s *source) rewritesOf(span events.Span) []*Entry {
	return s.copies(s.rewrites, func(e *Entry) bool {
		return s.retellsAnyOf(e, span) || s.retells(e).Last == 0 && span.Last == s.view.State.Seq
	})
}

// breaksIn returns copies of the late breaks that come before one of a span's events.
func (s *source) breaksIn(span events.Span) []*Entry {
	return s.copies(s.breaks, func(e *Entry) bool { return breakAfter(e)+1 >= span.First && breakAfter(e) < span.Last })
}

func breakAfter(e *Entry) uint64 { return e.Data.(*events.BreakInserted).After }

func (s *source) copies(shared []*Entry, wanted func(*Entry) bool) (own []*Entry) {
	for _, e := range shared {
		if wanted(e) {
			own = append(own, new(*e))
			s.respell(own[len(own)-1])
		}
	}
	return own
}
