package projections

import (
	"iter"

	"github.com/skald-journal/skald/events"
)

// An Entry is an event together with what the viewer may see was said of it later.
type Entry struct {
	// Event has the latest wording and the right dice, and names merged characters by who they became. Original is the event as it was stored.
	*events.Event
	Original *events.Event
	// Retraction is the event that struck it out, or the rewind after which its command was played again, or nil.
	Retraction *events.Event
	// Secret is set while it is hidden from some of the table.
	Secret bool
	OOC    bool
	// MarkedAlone is set if a person marked this one entry as OOC now has it, and MarkedInBulk if they marked it with others.
	MarkedAlone, MarkedInBulk bool
	// Correction is the latest correction of its typed-in dice, or nil.
	Correction *events.RollCorrected
	// AsPlayed is set for a result that came of dice which have since been corrected, and that is not worked out again.
	AsPlayed bool
	// Notes are its amendments, corrections, disputes and rulings, in order.
	Notes []*events.Event
	// Stars are the ids of the seats that have starred it.
	Stars []string
}

// EntryOf is View.Entry for a decision, which has only the past and the state.
func EntryOf(past Past, state *State, viewer events.Viewer, e *events.Event) (Entry, error) {
	return sight{viewer: viewer, past: past, state: state}.entry(e)
}

// Entry returns the entry for an event that the viewer may see.
func (v *View) Entry(e *events.Event) (Entry, error) { return v.sight().entry(e) }

func (s sight) entry(e *events.Event) (Entry, error) {
	mark := s.mark(e.Seq)
	entry := Entry{Event: s.state.recast(e), Original: e, Secret: len(e.Audience) > 0 && mark.Revealed == 0}
	if mark.Overgraded {
		entry.Event = regraded(entry.Event)
	}
	switch data := e.Data.(type) {
	case *events.Narrated:
		entry.OOC = data.OOC || data.Card
	case *events.Said:
		entry.OOC = data.OOC
	}
	struck, err := s.struckBy(e, mark)
	if err != nil {
		return Entry{}, err
	}
	if struck != 0 {
		retraction, err := s.retraction(struck)
		if err != nil {
			return Entry{}, err
		}
		entry.Retraction = retraction
	}
	for _, seq := range mark.Notes {
		note, err := s.remark(seq)
		if err != nil {
			return Entry{}, err
		}
		if !s.isWithdrawn(note) {
			entry.take(note)
		}
	}
	entry.takeMarking(s.state.markingOf(e))
	err = s.correct(&entry)
	return entry, err
}

// struckBy returns the seq of the event that struck e out, or 0. What is lasting or only wording
// stands, even in a command that is struck out, but for a correction that went with it.
func (s sight) struckBy(e *events.Event, mark events.Mark) (uint64, error) {
	_, rewinds := e.Data.(*events.Retracted)
	switch class := e.Class(); {
	case class != events.Entry && class != events.Change && !rewinds && !s.isWithdrawn(e):
		return 0, nil
	case mark.Retracted != 0:
		return mark.Retracted, nil
	}
	return s.replacedBy(e)
}

func (s sight) retraction(seq uint64) (*events.Event, error) {
	if s.retractions == nil {
		return s.remark(seq)
	}
	if known, found := s.retractions.Load(seq); found {
		return known.(*events.Event), nil
	}
	e, err := s.remark(seq)
	if err == nil {
		s.retractions.Store(seq, e)
	}
	return e, err
}

// remark returns a retraction or a note in its latest wording, since a reason or a ruling can be amended too.
func (s sight) remark(seq uint64) (*events.Event, error) {
	e, err := s.event(seq)
	if err != nil || e.IsSealed() {
		return e, err
	}
	entry, err := s.entry(e)
	return entry.Event, err
}

func (entry *Entry) take(note *events.Event) {
	if note.IsSealed() {
		return
	}
	if starred, is := note.Data.(*events.Starred); is {
		if entry.Stars = withoutID(entry.Stars, note.Seat); !starred.Off {
			entry.Stars = append(entry.Stars, note.Seat)
		}
		return
	}
	entry.Notes = append(entry.Notes, note)
	switch data := note.Data.(type) {
	case *events.Amended:
		entry.Event = entry.Reworded(data.Field, data.Text)
		// The place on the map was found by the old words, and its name would be shown over the new ones.
		if framed, ok := entry.Data.(*events.SceneFramed); ok && data.Field == "where" {
			framed.Place = ""
		}
	case *events.EntryMarked:
		entry.OOC, entry.MarkedAlone = data.OOC, true
	case *events.RollCorrected:
		entry.Correction = data
	}
}

// Entries yields the entries for the events that match and that the viewer may see, retracted ones too.
func (v *View) Entries(q Query) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for e, err := range v.Scan(q) {
			var entry Entry
			if err == nil {
				entry, err = v.Entry(e)
			}
			if !yield(entry, err) || err != nil {
				return
			}
		}
	}
}

// Search yields, newest first, the standing entries whose present wording holds
// every word of text, in any letter case or normal form.
func (v *View) Search(text string) iter.Seq2[Entry, error] {
	q := Query{Words: searchWords(text), Reverse: true}
	return func(yield func(Entry, error) bool) {
		seen := map[uint64]bool{}
		for e, err := range v.Scan(q) {
			var entry Entry
			if err == nil && seen[wordedSeq(e)] {
				continue
			} else if err == nil {
				entry, err = v.wordedEntry(e)
			}
			if err != nil {
				yield(Entry{}, err)
				return
			}
			seen[entry.Seq] = true
			if !entry.IsSealed() && entry.Retraction == nil && q.matchesEvent(entry.Event) && !yield(entry, nil) {
				return
			}
		}
	}
}

// wordedSeq returns the seq of the entry that e gives words to: for an amendment, the one amended.
func wordedSeq(e *events.Event) uint64 {
	if amended, ok := e.Data.(*events.Amended); ok {
		return amended.Seq
	}
	return e.Seq
}

func (v *View) wordedEntry(e *events.Event) (_ Entry, err error) {
	if seq := wordedSeq(e); seq != e.Seq {
		if e, err = v.Event(seq); err != nil {
			return Entry{}, err
		}
	}
	return v.Entry(e)
}
