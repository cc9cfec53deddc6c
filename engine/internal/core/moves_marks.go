package core

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

func markMove(group, label string, settled decide.Settled, fields ...decide.Field) decide.Move {
	ooc := decide.Choice.Ask("ooc", "They are", decide.Option{Value: true, Label: "Table talk"}, decide.Option{Value: false, Label: "In the story"})
	return decide.NewMove(group, label, "entries.mark", settled, append(fields, ooc.Needed())...).
		Advised("This marks the speech and narration so far. It all stays in the journal, and this can be undone.")
}

// speakerMarkMove offers every session, or if near is not 0, just that one.
func speakerMarkMove(d *decide.Decision, c *projections.Character, near int) decide.Move {
	session := decide.Choice.Ask("session", "Only in").Like("Choose none for every session.")
	for i := range d.State.SessionStarts {
		if near == 0 || near == i+1 {
			session.Options = append(session.Options, decide.Option{Value: i + 1, Label: fmt.Sprint("Session ", i+1)})
		}
	}
	return markMove(c.Name, "Mark "+c.Name+"'s lines", decide.Settled{"character": c.ID}, session.If(len(d.State.SessionStarts) > 1))
}

// bulkMarkings offers to mark the lines that have this one's speaker, or its session.
func (m entryMoves) bulkMarkings() (moves []decide.Move) {
	switch m.event.Data.(type) {
	case *events.Said, *events.Narrated, *events.SessionStarted:
	default:
		return nil
	}
	if isLate(m.event) {
		return nil
	}
	begun, _ := slices.BinarySearch(m.State.SessionStarts, m.event.Seq+1)
	session := max(begun, 1)
	if c := m.State.Character(m.reads.Speaker().Character); c != nil {
		moves = append(moves, speakerMarkMove(m.Decision, c, session))
	}
	if len(m.State.SessionStarts) > 0 {
		moves = append(moves, markMove(groupJournal, fmt.Sprintf("Mark session %d's lines", session), decide.Settled{"session": session}))
	}
	return moves
}
