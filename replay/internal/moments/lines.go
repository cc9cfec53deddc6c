// Package moments reads a journal as a person reviews it: line by line, by outline, and by what changed.
package moments

import (
	"iter"
	"slices"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A Line is an event as it reads now: with its latest wording and names, and what was said of it later.
type Line struct {
	Seq   uint64    `json:"seq"`
	ID    string    `json:"id"`
	Type  string    `json:"type"`
	At    time.Time `json:"at"`
	First uint64    `json:"first"`
	Last  uint64    `json:"last"`
	Seat  string    `json:"seat,omitempty"`
	// By is the seat's name, and Speaker that of the character who speaks or rolls.
	By      string `json:"by,omitempty"`
	Speaker string `json:"speaker,omitempty"`
	Text    string `json:"text" doc:"What happened, in a plain sentence."`
	Data    any    `json:"data" doc:"The event's data, with its latest wording and any corrected dice."`
	// Grade is set for a roll.
	Grade     events.Grade `json:"grade,omitempty"`
	Secret    bool         `json:"secret,omitempty"`
	OOC       bool         `json:"ooc,omitempty"`
	Retracted *Remark      `json:"retracted,omitempty"`
	Notes     []Remark     `json:"notes,omitempty" doc:"Its amendments, corrections, disputes and rulings."`
	// Characters are the names of whoever a roll's dice fell for, in the ledger's order.
	Characters []string `json:"characters,omitempty"`
	After      uint64   `json:"after,omitempty" doc:"Set if it was added to the past: the seq of the event that it is read after."`
	Stars      int      `json:"stars,omitempty" doc:"How many seats have starred it."`
	Session    int      `json:"session,omitempty" doc:"Its session's number. It is set on a session's start, a search's hit and a mention."`
	Scene      string   `json:"scene,omitempty" doc:"Its scene's title. It is set on a search's hit and a mention."`
	Match      string   `json:"match,omitempty" enum:"exact,near" doc:"Set on a search's hit: exact if it holds every word as it was asked for."`
}

// A Remark is a later event that speaks of a line.
type Remark struct {
	Seq  uint64 `json:"seq"`
	Type string `json:"type"`
	Text string `json:"text"`
}

func lineOf(state *projections.State, reader *describe.Reader, entry projections.Entry) Line {
	remark := func(e *events.Event) Remark { return Remark{Seq: e.Seq, Type: e.Type, Text: describe.Event(state, e)} }
	line := Line{
		Seq: entry.Seq, ID: entry.ID, Type: entry.Type, At: entry.At, First: entry.First, Last: entry.Last, Seat: entry.Seat,
		Text: reader.Entry(entry), Data: entry.Data, Secret: entry.Secret, OOC: entry.OOC, After: entry.Placement().After, Stars: len(entry.Stars),
	}
	if _, starts := entry.Data.(*events.SessionStarted); starts {
		line.Session = kept.SessionOf(state, entry.Seq)
	}
	if seat, found := state.FindSeat(entry.Seat); found {
		line.By = seat.Name
	}
	if who := entry.Speaker(); who.Character != "" {
		line.Speaker = state.Name(who.Character)
	} else {
		line.Speaker = who.Name
	}
	if roll := entry.Roll(); roll != nil {
		line.Grade = roll.Grade
		for _, id := range audit.RollerIDs(entry.Event) {
			line.Characters = append(line.Characters, state.Name(id))
		}
	}
	if entry.Retraction != nil {
		line.Retracted = new(remark(entry.Retraction))
	}
	for _, note := range entry.Notes {
		line.Notes = append(line.Notes, remark(note))
	}
	return line
}

// A Window picks lines.
type Window struct {
	// After and Before bound the seqs. If Before is set, the lines are the last ones before it.
	After, Before uint64
	Limit         int
	// Character is an id that the events must hold.
	Character string
	// InPlace gives reading order, and bounds late entries by their places. Late may then be the seq of one, to go on from.
	InPlace bool
	Late    uint64
}

// Lines returns the lines in a window, oldest first. It leaves out sealed events and the bookkeeping of dice and of preparing.
func Lines(view *projections.View, w Window) ([]Line, error) {
	if w.Before == 1 {
		return []Line{}, nil
	}
	q := projections.Query{After: w.After, Until: max(w.Before, 1) - 1, Reverse: w.Before > 0, Mentions: w.Character}
	entries := view.Entries(q)
	if w.InPlace {
		entries = inPlace(view, q, w.Late)
	}
	lines, err := collect(view, entries, w.Limit)
	if q.Reverse {
		slices.Reverse(lines)
	}
	return lines, err
}

// Search returns the standing lines whose present wording holds every word, newest first.
func Search(view *projections.View, words string, limit int) ([]Line, error) {
	return collect(view, view.Search(words), limit)
}

// EntryAt returns the entry with a seq, which is sealed if it has been redacted since the view was made.
func EntryAt(view *projections.View, seq uint64) (projections.Entry, error) {
	stored, err := view.Event(seq)
	if err != nil {
		return projections.Entry{}, err
	}
	return view.Entry(stored)
}

// LinesAt returns the lines with these seqs, which the view must be able to see.
func LinesAt(view *projections.View, seqs []uint64) ([]Line, error) {
	return collect(view, func(yield func(projections.Entry, error) bool) {
		for _, seq := range seqs {
			entry, err := EntryAt(view, seq)
			if (err != nil || !entry.IsSealed()) && !yield(entry, err) {
				return
			}
		}
	}, 0)
}

// IsLine reports whether e is more than the bookkeeping of dice and of preparing.
func IsLine(e *events.Event) bool {
	switch e.Data.(type) {
	case *events.CommitmentMade, *events.RollDeclared, *events.RollWitnessed, *events.PrepUsed, *events.ParagraphRetold:
		return false
	}
	return true
}

func collect(view *projections.View, entries iter.Seq2[projections.Entry, error], limit int) ([]Line, error) {
	lines, reader := []Line{}, describe.NewReader(view)
	for entry, err := range entries {
		if err != nil {
			return nil, err
		}
		if !IsLine(entry.Event) {
			continue
		}
		if lines = append(lines, lineOf(view.State, reader, entry)); len(lines) == limit {
			break
		}
	}
	return lines, giveAfter(view, lines)
}
