package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
)

// A Marking marks the speech and narration with After < seq <= Until as table talk, or as not.
type Marking struct {
	Seq   uint64 `json:"seq"`
	After uint64 `json:"after,omitempty"`
	Until uint64 `json:"until"`
	// Speakers holds, in order, the ids and folded names that the speaker had when it was made, so that
	// no later merge changes which entries it fits. It is empty for everyone.
	Speakers []string `json:"speakers,omitempty"`
	OOC      bool     `json:"ooc,omitempty"`
}

func (m *Marking) fits(speaker string) bool {
	_, found := slices.BinarySearch(m.Speakers, speaker)
	return found || len(m.Speakers) == 0
}

// takesLate reports whether m is of a speaker's every line. A session's seqs say only when a late entry arrived.
func (m *Marking) takesLate() bool { return len(m.Speakers) > 0 && m.After == 0 && m.Until+1 >= m.Seq }

func (s *State) addMarking(seq uint64, marked *events.EntriesMarked) {
	m := Marking{Seq: seq, After: marked.After, Until: min(marked.Until, seq), OOC: marked.OOC}
	if marked.Character != "" {
		m.Speakers = []string{marked.Character}
	}
	if c := s.Character(marked.Character); c != nil {
		m.Speakers = append(m.Speakers, names.Fold(c.Name))
		for _, merge := range s.MergesInto(c) {
			m.Speakers = append(m.Speakers, merge.Character.ID, merge.Key)
		}
		slices.Sort(m.Speakers)
	}
	s.Markings = with(s.Markings, m)
}

func (s *State) dropMarkings(struck []events.Span) {
	s.Markings = without(s.Markings, func(m Marking) bool { return strikes(struck, m.Seq) })
}

// markingOf returns the latest marking that fits e, or nil. None fits what another tool printed.
func (s *State) markingOf(e *events.Event) *Marking {
	_, isSpeech := e.Data.(*events.Said)
	if narrated, isNarration := e.Data.(*events.Narrated); len(s.Markings) == 0 || !isSpeech && (!isNarration || narrated.Card) {
		return nil
	}
	speaker := e.Speaker().Character
	if name := e.Speaker().Name; name != "" {
		speaker = names.Fold(name)
	}
	for i := len(s.Markings) - 1; i >= 0; i-- {
		if m := &s.Markings[i]; m.After < e.Seq && e.Seq <= m.Until && m.fits(speaker) && (e.Placement().After == 0 || m.takesLate()) {
			return m
		}
	}
	return nil
}

// takeMarking follows m, unless the entry was marked alone after it.
func (entry *Entry) takeMarking(m *Marking) {
	if m == nil {
		return
	}
	isLater := func(note *events.Event) bool {
		_, marks := note.Data.(*events.EntryMarked)
		return marks && note.Seq > m.Seq
	}
	if !slices.ContainsFunc(entry.Notes, isLater) {
		entry.OOC, entry.MarkedAlone, entry.MarkedInBulk = m.OOC, entry.MarkedAlone && entry.OOC == m.OOC, true
	}
}
