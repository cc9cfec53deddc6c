package thews

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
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

func watch() func(*events.Event) string {
	// chosen holds the heroes who have chosen dice in the latest conflict.
	var chosen []string
	return func(e *events.Event) string {
		switch data := e.Data.(type) {
		case *events.ConflictDeclared:
			chosen = nil
			return prose.When(len(data.Allies) > 0, audit.ComingsAndGoings)
		case *events.DiceChosen:
			again := slices.Contains(chosen, data.Hero)
			chosen = append(chosen, data.Hero)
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

type counter struct {
	*audit.Counter
	// choosers maps a hero to the seat that last chose its dice.
	choosers map[string]string
	// side holds the heroes of the latest conflict, since a later throw in it may name only foes.
	side []string
	// dice are all that have fallen in it.
	dice []statistics.Die
}

func count(shared *audit.Counter) audit.Tallier {
	c := &counter{Counter: shared, choosers: map[string]string{}}
	return audit.Tallier{Types: audit.TypesOf(&events.DiceChosen{}), Add: c.add, Seat: c.seat}
}

// seat shares a conflict's dice out: they all fall on the last chooser's command, but they are not all that seat's.
func (c *counter) seat(e *events.Event, character string) string {
	if e.Throw() == nil {
		return ""
	}
	return cmp.Or(c.choosers[character], c.State.GM().ID)
}

func (c *counter) add(entry projections.Entry) {
	if chosen, chooses := entry.Data.(*events.DiceChosen); chooses {
		c.choosers[chosen.Hero] = entry.Seat
	} else if throw := entry.Throw(); throw != nil {
		c.addThrow(entry, throw)
	}
}

func (c *counter) addThrow(entry projections.Entry, throw *events.Throw) {
	if audit.Is[*events.ConflictRolled](entry.Event) {
		c.side, c.dice = nil, nil
		for _, result := range throw.Results {
			if result.Side == events.Heroes {
				c.side = append(c.side, result.Character)
			}
		}
	}
	c.dice = append(c.dice, c.Dice(entry.Event, throw.Dice)...)
	if throw.Odds == nil || throw.Outcome == nil {
		return
	}
	// The whole side shares a win: crediting its best roller would make everyone look lucky.
	contest := statistics.Contest{Dice: c.dice, Chance: throw.Odds.Win, Won: throw.Outcome.Winner == events.Heroes}
	for _, character := range c.side {
		contest.Sharers = append(contest.Sharers, c.Group(entry.Event, character, throw.Grade))
	}
	c.Tally.AddContest(contest)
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
