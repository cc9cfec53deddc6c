package moments

import (
	"encoding/json"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// Prep is what the GM keeps unseen.
type Prep struct {
	Waiting []Prepared `json:"waiting" doc:"What has yet to be brought in, oldest first."`
	// Sides are by the id of a character or a scene.
	Sides map[string]*Side `json:"sides" doc:"The GM's side of each sheet or scene that has one, by its id."`
}

// Prepared is a command that waits to be brought in.
type Prepared struct {
	Seq     uint64          `json:"seq" doc:"Retract this to discard it."`
	ID      string          `json:"id" doc:"Send the command with this as its prep."`
	Name    string          `json:"name"`
	Notes   string          `json:"notes,omitempty"`
	Command json.RawMessage `json:"command"`
}

// A Side is the GM's own notes and counters on one character or scene.
type Side struct {
	Notes    []SideNote    `json:"notes,omitempty"`
	Counters []SideCounter `json:"counters,omitempty"`
}

// A SideNote has the seq of the event that holds it.
type SideNote struct {
	Seq  uint64 `json:"seq"`
	Text string `json:"text"`
}

// A SideCounter is the sum of its events that stand.
type SideCounter struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

// ReadPrep returns the preparation that the view may see, as it stands.
func ReadPrep(view *projections.View) (Prep, error) {
	prep := Prep{Waiting: []Prepared{}, Sides: map[string]*Side{}}
	entries, err := kept.Standing(view, "prep", "prep.kept", "prep.used", "prep.noted", "prep.counted")
	sideOf := func(id string) *Side {
		if character := view.State.Known(id); character != nil {
			id = character.ID
		}
		if prep.Sides[id] == nil {
			prep.Sides[id] = &Side{}
		}
		return prep.Sides[id]
	}
	held, used := map[string]SideNote{}, map[string]bool{}
	for _, entry := range entries {
		switch data := entry.Data.(type) {
		case *events.PrepKept:
			held[entry.ID] = SideNote{Seq: entry.Seq, Text: data.Notes}
			prep.Waiting = append(prep.Waiting, Prepared{Seq: entry.Seq, ID: entry.ID, Name: data.Name, Notes: data.Notes, Command: data.Command})
		case *events.PrepUsed:
			used[data.Prep] = true
			for _, id := range append(slices.Clip(data.Characters), data.Scene) {
				if note := held[data.Prep]; id != "" && note.Text != "" {
					side := sideOf(id)
					side.Notes = append(side.Notes, note)
				}
			}
		case *events.PrepNoted:
			side := sideOf(data.Character)
			side.Notes = append(side.Notes, SideNote{Seq: entry.Seq, Text: data.Text})
		case *events.PrepCounted:
			sideOf(data.Character).count(data)
		}
	}
	prep.Waiting = slices.DeleteFunc(prep.Waiting, func(each Prepared) bool { return used[each.ID] })
	return prep, err
}

func (s *Side) count(change *events.PrepCounted) {
	isNamed := names.Like(change.Name)
	i := slices.IndexFunc(s.Counters, func(counter SideCounter) bool { return isNamed(counter.Name) })
	if i < 0 {
		i, s.Counters = len(s.Counters), append(s.Counters, SideCounter{Name: change.Name})
	}
	switch {
	case change.Removed:
		s.Counters = slices.Delete(s.Counters, i, i+1)
	case change.Value != nil:
		s.Counters[i].Value = *change.Value
	default:
		s.Counters[i].Value += change.Amount
	}
}
