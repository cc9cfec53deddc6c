package audit

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/statistics"
)

// Dice tests every face that the viewer may see. Retracted rolls count, or a
// host could make its dice look fair by retracting; corrected ones count as corrected.
// If most is not 0, it lists only so many sessions and characters.
func Dice(view *projections.View, most int) (statistics.Report, error) {
	past, err := kept.Reading[statistics.Batch, statistics.Tally]{
		Name: "dice", Cuts: kept.Strides(view), Read: count, Settle: (*statistics.Tally).Settle,
		Basis: func(span events.Span) any {
			before := kept.SessionOf(view.State, span.First-1)
			return []any{before, view.State.SessionStarts[before:kept.SessionOf(view.State, span.Last)]}
		},
		Add: func(_ *projections.View, tally *statistics.Tally, batch statistics.Batch) error {
			tally.Add(batch)
			return nil
		},
	}.Past(view)
	if err != nil {
		return statistics.Report{}, err
	}
	rest, err := count(view, past.Rest(view), past.Notes())
	if err != nil {
		return statistics.Report{}, err
	}
	tally := past.Sum.Fork()
	tally.Add(rest)
	return tally.Report(readerOf(view), most), nil
}

func count(view *projections.View, span events.Span, notes *kept.Notes) (statistics.Batch, error) {
	counter := &Counter{State: view.State, Notes: notes}
	query := projections.Query{Rolls: true, Types: TypesOf(&events.DiceTallied{})}
	for _, game := range Games {
		if game.Count != nil {
			tallier := game.Count(counter)
			counter.games, query.Types = append(counter.games, tallier), append(query.Types, tallier.Types...)
		}
	}
	for entry, err := range view.Entries(kept.Within(span, query)) {
		if err != nil {
			return statistics.Batch{}, err
		}
		if tally, isTally := entry.Data.(*events.DiceTallied); isTally {
			counter.addTally(entry.Event, tally)
		} else if entry.Roll() != nil {
			if err := counter.addRoll(view, entry); err != nil {
				return statistics.Batch{}, err
			}
		}
		for _, game := range counter.games {
			game.Add(entry)
		}
	}
	return counter.Batch, nil
}

func readerOf(view *projections.View) (reader statistics.Reader) {
	seat, seated := view.State.FindSeat(view.Viewer.Seat)
	if !seated {
		return reader
	}
	for _, character := range view.State.Characters {
		if character.Seat == seat.ID {
			reader.Characters = append(reader.Characters, character.Name)
		}
	}
	reader.Seat = seat.Name
	return reader
}

func TypesOf(payloads ...any) []string {
	types := make([]string, len(payloads))
	for i, payload := range payloads {
		types[i] = events.TypeOf(payload)
	}
	return types
}

// A Counter goes through a span's rolls in order.
type Counter struct {
	Batch statistics.Batch
	State *projections.State
	Notes *kept.Notes
	games []Tallier
}

// Group says whose one character's dice in a roll are.
func (c *Counter) Group(e *events.Event, character string, grade events.Grade) statistics.Group {
	group := statistics.Group{Grade: string(grade), Character: ownerName(c.State, e, character), Session: kept.SessionOf(c.State, e.Seq)}
	seat := e.Seat
	for _, game := range c.games {
		if game.Seat != nil {
			seat = cmp.Or(game.Seat(e, character), seat)
		}
	}
	if grade != events.GradeImported {
		group.Seat = describe.Seat(c.State, seat)
	}
	return group
}

// Dice says whose some of a roll's dice are.
func (c *Counter) Dice(e *events.Event, dice []events.Die) (owned []statistics.Die) {
	for _, die := range dice {
		if die.Card == "" {
			owned = append(owned, statistics.Die{Group: c.Group(e, die.Character, die.Grade), Sides: die.Sides})
		}
	}
	return owned
}

func (c *Counter) addTally(e *events.Event, tally *events.DiceTallied) {
	group := c.Group(e, "", events.GradeImported)
	lowest := 1
	if tally.Sides == events.FateSides {
		lowest = -1
	}
	for i, count := range tally.Counts {
		c.Batch.AddFaces(statistics.Faces{Group: group, Sides: tally.Sides, Face: lowest + i, Count: count})
	}
	c.Batch.AddFaces(statistics.Faces{Group: group, Sides: tally.Sides, Count: tally.Unrecorded, Unrecorded: true})
}

func (c *Counter) addRoll(view *projections.View, entry projections.Entry) error {
	dice := entry.Roll().Dice
	copied, err := hasCopiedDice(view, entry)
	if copied {
		dice = slices.DeleteFunc(slices.Clone(dice), func(die events.Die) bool { return !die.Grade.Drawn() })
	}
	ofSize := map[int]int{}
	for _, die := range dice {
		ofSize[die.Sides]++
	}
	for _, die := range dice {
		if die.Card != "" {
			continue // A deck shrinks as it is drawn, so it is no die to test.
		}
		c.Batch.AddFaces(statistics.Faces{
			Group: c.Group(entry.Event, die.Character, die.Grade), Sides: die.Sides, Face: die.Face, Count: 1,
			// People sort a handful of dice as they read them out, which would look like streaks.
			InOrder: die.Grade.Drawn() || ofSize[die.Sides] == 1,
		})
	}
	return err
}
