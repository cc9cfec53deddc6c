// Package audit answers a table's doubts from the journal: it lists and
// explains rolls, tests the dice, and gathers what deserves a second look.
// Everything is read through a View, so it shows and counts only what the viewer may see.
package audit

import (
	"cmp"
	"slices"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// A Roll is one row of the ledger.
type Roll struct {
	ID    string       `json:"id"`
	Seq   uint64       `json:"seq"`
	Type  string       `json:"type"`
	At    time.Time    `json:"at"`
	Grade events.Grade `json:"grade"`
	// Seat is the name of the seat that made the dice fall, and Characters those of whoever they fell for.
	Seat       string       `json:"seat"`
	Characters []string     `json:"characters"`
	Text       string       `json:"text"`
	Dice       []events.Die `json:"dice"`
	Secret     bool         `json:"secret,omitempty"`
	Retracted  bool         `json:"retracted,omitempty"`
	Corrected  bool         `json:"corrected,omitempty"`
	Disputed   bool         `json:"disputed,omitempty"`
}

// A Filter picks rolls from the ledger. The zero Filter picks all, oldest first.
type Filter struct {
	// After and Before bound the seqs, and are themselves left out.
	After, Before uint64
	Newest        bool
	Limit         int
	Grade         events.Grade
	// Character is a name or an id.
	Character string
}

// Ledger lists rolls, retracted ones too.
func Ledger(view *projections.View, filter Filter) ([]Roll, error) {
	rolls := []Roll{}
	query := projections.Query{Rolls: true, After: filter.After, Reverse: filter.Newest}
	if filter.Before > 0 {
		query.Until = max(filter.Before-1, 1) // Event 1 is never a roll.
	}
	if filter.Character != "" {
		character := view.State.FindCharacter(filter.Character)
		if character == nil {
			return nil, problem.NotFound.New("no_such_character", "There is no character called %q.", filter.Character)
		}
		query.Mentions = character.ID
	}
	for entry, err := range view.Entries(query) {
		if err != nil {
			return nil, err
		}
		if filter.Grade == "" || entry.Roll().Grade == filter.Grade {
			rolls = append(rolls, rollOf(view.State, entry))
		}
		if filter.Limit > 0 && len(rolls) == filter.Limit {
			break
		}
	}
	return rolls, nil
}

func rollOf(state *projections.State, entry projections.Entry) Roll {
	return Roll{
		ID: entry.ID, Seq: entry.Seq, Type: entry.Type, At: entry.At, Grade: entry.Roll().Grade,
		Seat: describe.Seat(state, entry.Seat), Characters: rollerNames(state, entry.Event),
		Text: describe.Event(state, entry.Event), Dice: append([]events.Die{}, entry.Roll().Dice...),
		Secret: entry.Secret, Retracted: entry.Retraction != nil, Corrected: entry.Correction != nil,
		Disputed: slices.ContainsFunc(entry.Notes, Is[*events.DisputeOpened]),
	}
}

func Is[Payload any](e *events.Event) bool {
	_, matches := e.Data.(Payload)
	return matches
}

// speakerOf returns whose roll it is, where its dice do not say.
func speakerOf(e *events.Event) events.Speaker {
	switch data := e.Data.(type) {
	case *events.DiceRolled:
		return data.Speaker
	case *events.DiceTallied:
		return data.Speaker
	}
	return events.Speaker{}
}

// RollerIDs returns the characters that a roll was for.
func RollerIDs(e *events.Event) []string {
	ids := []string{speakerOf(e).Character}
	for _, game := range Games {
		if game.Rollers != nil {
			ids = append(ids, game.Rollers(e)...)
		}
	}
	for _, die := range e.Roll().Dice {
		ids = append(ids, die.Character)
	}
	return distinct(ids)
}

func distinct(ids []string) (kept []string) {
	for _, id := range ids {
		if id != "" && !slices.Contains(kept, id) {
			kept = append(kept, id)
		}
	}
	return kept
}

func rollerNames(state *projections.State, e *events.Event) []string {
	names := []string{}
	for _, id := range RollerIDs(e) {
		names = append(names, state.Name(id))
	}
	if name := speakerOf(e).Name; name != "" {
		names = append(names, name)
	}
	return names
}

// ownerName returns the name of the character whose die it is, or "".
func ownerName(state *projections.State, e *events.Event, character string) string {
	speaker := speakerOf(e)
	if id := cmp.Or(character, speaker.Character); id != "" {
		return state.Name(id)
	}
	return speaker.Name
}
