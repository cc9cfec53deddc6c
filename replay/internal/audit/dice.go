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
	counter := diceCounter{state: view.State, sessionStarts: starts, choosers: map[string]string{}}
	query := projections.Query{Rolls: true, Types: typesOf(&events.DiceTallied{}, &events.DiceChosen{})}
	for entry, err := range view.Entries(query) {
		if err != nil {
			return statistics.Report{}, err
		}
		switch data := entry.Data.(type) {
		case *events.DiceChosen:
			counter.choosers[data.Hero] = entry.Seat
		case *events.DiceTallied:
			counter.addTally(entry.Event, data)
		default:
			counter.addRoll(entry)
		}
	}
	return counter.tally.Report(), nil
}

func typesOf(payloads ...any) []string {
	types := make([]string, len(payloads))
	for i, payload := range payloads {
		types[i] = events.TypeOf(payload)
	}
	return types
}

// sessionStarts returns the first seq of each session, with those split off by a late break.
func sessionStarts(view *projections.View) (starts []uint64, err error) {
	for entry, err := range view.Entries(projections.Query{Types: typesOf(&events.SessionStarted{}, &events.BreakInserted{})}) {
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

type diceCounter struct {
	tally         statistics.Tally
	state         *projections.State
	sessionStarts []uint64
	// choosers maps a hero to the seat that last chose its dice.
	choosers map[string]string
	// side holds the heroes of the latest conflict, since a later throw in it may name only foes.
	side []string
}

func (c *diceCounter) group(e *events.Event, character string, grade events.Grade) statistics.Group {
	session, _ := slices.BinarySearch(c.sessionStarts, e.Seq+1)
	group := statistics.Group{Grade: string(grade), Character: ownerName(c.state, e, character), Session: session}
	seat := e.Seat
	if e.Throw() != nil {
		// A conflict's dice all fall on the last chooser's command, but they are not all that seat's.
		seat = cmp.Or(c.choosers[character], c.state.GM().ID)
	}
	if grade != events.GradeImported {
		group.Seat = describe.Seat(c.state, seat)
	}
	return group
}

func (c *diceCounter) addTally(e *events.Event, tally *events.DiceTallied) {
	group := c.group(e, "", events.GradeImported)
	lowest := 1
	if tally.Sides == events.FateSides {
		lowest = -1
	}
	for i, count := range tally.Counts {
		c.tally.AddFaces(statistics.Faces{Group: group, Sides: tally.Sides, Face: lowest + i, Count: count})
	}
	c.tally.AddFaces(statistics.Faces{Group: group, Sides: tally.Sides, Count: tally.Unrecorded, Unrecorded: true})
}

func (c *diceCounter) addRoll(entry projections.Entry) {
	dice := entry.Roll().Dice
	if entry.Correction != nil {
		dice = entry.Correction.Dice
	}
	ofSize := map[int]int{}
	for _, die := range dice {
		ofSize[die.Sides]++
	}
	for _, die := range dice {
		if die.Card != "" {
			continue // A deck shrinks as it is drawn, so it is no die to test.
		}
		c.tally.AddFaces(statistics.Faces{
			Group: c.group(entry.Event, die.Character, die.Grade), Sides: die.Sides, Face: die.Face, Count: 1,
			// People sort a handful of dice as they read them out, which would look like streaks.
			InOrder: die.Grade.Drawn() || ofSize[die.Sides] == 1,
		})
	}
	if throw := entry.Throw(); throw != nil {
		c.addThrow(entry, throw)
	}
	if roll, isPantry := entry.Data.(*events.PantryRolled); isPantry {
		c.addPantry(entry, roll)
	}
}

func (c *diceCounter) addThrow(entry projections.Entry, throw *events.Throw) {
	if is[*events.ConflictRolled](entry.Event) {
		c.side = nil
		for _, result := range throw.Results {
			if result.Side == events.Heroes {
				c.side = append(c.side, result.Character)
			}
		}
	}
	if throw.Odds == nil || throw.Outcome == nil {
		return
	}
	winner := throw.Outcome.Winner
	if entry.Correction != nil {
		// Only the GM's word tells who would have won with the right dice.
		if winner = entry.Correction.Winner; winner == "" {
			return
		}
	}
	// The whole side shares a win: crediting its best roller would make everyone look lucky.
	contest := statistics.Contest{Chance: throw.Odds.Win, Won: winner == events.Heroes}
	for _, character := range c.side {
		contest.Sharers = append(contest.Sharers, c.group(entry.Event, character, throw.Grade))
	}
	c.tally.AddContest(contest)
}
