package core

import (
	"fmt"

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

// threadsFrom offers the entry's own words, as secret as they are.
func (m entryMoves) threadsFrom() []decide.Move {
	if !mayBeStarred(m.event) || m.reads.Retraction != nil {
		return nil
	}
	const most = 300
	text := decide.Text.Ask("text", "What is left open").Needed()
	for _, typed := range m.reads.Texts() {
		if typed.Free && typed.Value != "" && typed.Field != "date" && (text.Default == nil || typed.Field == "text") {
			text.Default = fmt.Sprintf("%.*s", most, typed.Value)
		}
	}
	return []decide.Move{decide.NewMove(groupJournal, "Make it a thread", "thread.open", decide.Settled{"from": m.event.Seq}, text, m.secrecy())}
}
