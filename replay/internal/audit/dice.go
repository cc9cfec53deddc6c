package audit

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/statistics"
)

// Dice tests every face that the viewer may see. Retracted rolls count, or a
// host could make its dice look fair by retracting; corrected ones count as corrected.
func Dice(view *projections.View) (statistics.Report, error) {
	starts, err := sessionStarts(view)
	if err != nil {
		return statistics.Report{}, err
	}
	counter := &Counter{State: view.State, sessionStarts: starts}
	query := projections.Query{Rolls: true, Types: TypesOf(&events.DiceTallied{})}
	for _, game := range Games {
		if game.Count != nil {
			tallier := game.Count(counter)
			counter.games, query.Types = append(counter.games, tallier), append(query.Types, tallier.Types...)
		}
	}
	for entry, err := range view.Entries(query) {
		if err != nil {
			return statistics.Report{}, err
		}
		if tally, isTally := entry.Data.(*events.DiceTallied); isTally {
			counter.addTally(entry.Event, tally)
		} else if entry.Roll() != nil {
			counter.addRoll(entry)
		}
		for _, game := range counter.games {
			game.Add(entry)
		}
	}
	return counter.Tally.Report(readerOf(view)), nil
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

// sessionStarts returns the first seq of each session, with those split off by a late break.
func sessionStarts(view *projections.View) (starts []uint64, err error) {
	for entry, err := range view.Entries(projections.Query{Types: TypesOf(&events.SessionStarted{}, &events.BreakInserted{})}) {
		if err != nil {
			return nil, err
		}
		switch late, isLate := entry.Data.(*events.BreakInserted); {
		case entry.Retraction != nil:
		case !isLate:
			starts = append(starts, entry.Seq)
		case late.Session != "":
			starts = append(starts, late.After+1)
		}
	}
	slices.Sort(starts)
	return starts, nil
}

// A Counter goes through the rolls in order.
type Counter struct {
	Tally         statistics.Tally
	State         *projections.State
	sessionStarts []uint64
	games         []Tallier
}

// Group says whose one character's dice in a roll are.
func (c *Counter) Group(e *events.Event, character string, grade events.Grade) statistics.Group {
	session, _ := slices.BinarySearch(c.sessionStarts, e.Seq+1)
	group := statistics.Group{Grade: string(grade), Character: ownerName(c.State, e, character), Session: session}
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
		c.Tally.AddFaces(statistics.Faces{Group: group, Sides: tally.Sides, Face: lowest + i, Count: count})
	}
	c.Tally.AddFaces(statistics.Faces{Group: group, Sides: tally.Sides, Count: tally.Unrecorded, Unrecorded: true})
}

func (c *Counter) addRoll(entry projections.Entry) {
	dice := entry.Roll().Dice
	ofSize := map[int]int{}
	for _, die := range dice {
		ofSize[die.Sides]++
	}
	for _, die := range dice {
		if die.Card != "" {
			continue // A deck shrinks as it is drawn, so it is no die to test.
		}
		c.Tally.AddFaces(statistics.Faces{
			Group: c.Group(entry.Event, die.Character, die.Grade), Sides: die.Sides, Face: die.Face, Count: 1,
			// People sort a handful of dice as they read them out, which would look like streaks.
			InOrder: die.Grade.Drawn() || ofSize[die.Sides] == 1,
		})
	}
}
