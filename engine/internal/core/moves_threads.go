package core

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
)

func openThreadMove() decide.Move {
	return decide.NewMove(decide.GroupScene, "Open a thread", "thread.open", nil,
		decide.Line.Ask("text", "What is left open").Like("a promise, a quest, a debt, a question").Needed(), decide.Flag.Ask("secret", "Secret"))
}

func (m entryMoves) closings() []decide.Move {
	// Asked of any other entry, the command would look through every thread's words.
	if _, opens := m.event.Data.(*events.ThreadOpened); !opens || !m.Accepts(&closeThread{Thread: m.event.ID}) {
		return nil
	}
	return []decide.Move{decide.NewMove(groupJournal, "Close this thread", "thread.close", decide.Settled{"thread": m.event.ID}, decide.Line.Ask("text", "How it ended"))}
}
