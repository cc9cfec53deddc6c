package thews

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/statistics"
)

func rollers(e *events.Event) (ids []string) {
	if throw := e.Throw(); throw != nil {
		for _, result := range throw.Results {
			ids = append(ids, result.Character)
		}
	}
	return ids
}

func givenAlone(e *events.Event) bool {
	throw := e.Throw()
	return throw != nil && slices.ContainsFunc(throw.Results, func(result events.Result) bool { return len(result.Pool) == 0 })
}

// chosenNote holds the heroes who have chosen dice in the latest conflict.
const chosenNote kept.Table[*[]string] = "thews.chosen"

func watch(notes *kept.Notes) func(*events.Event) string {
	chosen := kept.Open(chosenNote, notes, "")
	return func(e *events.Event) string {
		switch data := e.Data.(type) {
		case *events.ConflictDeclared:
			*chosen = nil
			return prose.When(len(data.Allies) > 0, audit.ComingsAndGoings)
		case *events.DiceChosen:
			again := slices.Contains(*chosen, data.Hero)
			if !again {
				*chosen = append(*chosen, data.Hero)
			}
			return prose.When(again, audit.ChangedChoices)
		case *events.ConflictJoined, *events.ConflictLeft:
			return audit.ComingsAndGoings
		case *events.ConflictCancelled:
			return audit.CancelledConflicts
		case *events.BonusGained, *events.InjuryTaken:
			return prose.When(e.Cause().Conflict == "", audit.SheetCorrections)
		}
		return ""
	}
}

// A fall is the latest conflict's dice so far.
type fall struct {
	// Side holds its heroes, since a later throw in it may name only foes.
	Side   []string
	Fallen []statistics.Die
}

const (
	fallNote kept.Table[*fall] = "thews.fall"
	// choosers maps a hero to the seat that last chose its dice.
	choosers kept.Table[string] = "thews.chooser"
)

type counter struct {
	*audit.Counter
	*fall
}

func count(shared *audit.Counter) audit.Tallier {
	c := &counter{Counter: shared, fall: kept.Open(fallNote, shared.Notes, "")}
	return audit.Tallier{Types: audit.TypesOf(&events.DiceChosen{}), Add: c.add, Seat: c.seat}
}

// seat shares a conflict's dice out: they all fall on the last chooser's command, but they are not all that seat's.
func (c *counter) seat(e *events.Event, character string) string {
	if e.Throw() == nil {
		return ""
	}
	return cmp.Or(choosers.Get(c.Notes, character), c.State.GM().ID)
}

func (c *counter) add(entry projections.Entry) {
	if chosen, chooses := entry.Data.(*events.DiceChosen); chooses {
		choosers.Set(c.Notes, chosen.Hero, entry.Seat)
	} else if throw := entry.Throw(); throw != nil {
		c.addThrow(entry, throw)
	}
}

func (c *counter) addThrow(entry projections.Entry, throw *events.Throw) {
	if audit.Is[*events.ConflictRolled](entry.Event) {
		c.Side, c.Fallen = nil, nil
		for _, result := range throw.Results {
			if result.Side == events.Heroes {
				c.Side = append(c.Side, result.Character)
			}
		}
	}
	c.Fallen = append(c.Fallen, c.Dice(entry.Event, throw.Dice)...)
	if throw.Odds == nil || throw.Outcome == nil {
		return
	}
	// The whole side shares a win: crediting its best roller would make everyone look lucky.
	contest := statistics.Contest{Dice: c.Fallen, Chance: throw.Odds.Win, Won: throw.Outcome.Winner == events.Heroes}
	for _, character := range c.Side {
		contest.Sharers = append(contest.Sharers, c.Group(entry.Event, character, throw.Grade))
	}
	c.Batch.AddContest(contest)
}

// prove adds the conflict as it stood when the dice fell.
func prove(g *audit.Gatherer, roll, committed projections.Entry) (characters []string) {
	// A struck-out throw of the same conflict must not pass for one that stands.
	if committed.Retraction != nil && committed.Retraction.Seq < roll.Seq && committed.Throw() != nil {
		g.Add(committed.Retraction.Seq)
	}
	throw := roll.Throw()
	if throw == nil {
		return nil
	}
	declared := g.AddByID(throw.Conflict, roll.Seq, audit.TypesOf(&events.ConflictDeclared{}))
	g.Scan(projections.Query{After: declared, Until: roll.Seq, Mentions: throw.Conflict}, func(entry projections.Entry) bool {
		if entry.Roll() != nil {
			characters = append(characters, audit.RollerIDs(entry.Event)...)
		}
		return entry.Class() == events.Change && (entry.Retraction == nil || entry.Retraction.Seq > roll.Seq)
	})
	return characters
}
