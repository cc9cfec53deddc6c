package core

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

// disputePrompt asks the GM about the latest open dispute. It is one move, however many are open.
func disputePrompt(d *decide.Decision) []decide.Move {
	var latest uint64
	open := 0
	for _, dispute := range d.State.Disputes {
		if dispute.SettledBy == 0 {
			latest, open = dispute.Seq, open+1
		}
	}
	if open == 0 || !d.IsGM() {
		return nil
	}
	e, err := d.Event(latest)
	if err != nil {
		return nil
	}
	entry, err := d.Entry(e)
	if err != nil {
		return nil
	}
	opened := entry.Data.(*events.DisputeOpened)
	hint := fmt.Sprintf("%s doubts the roll at entry %d: “%s” To correct or retract it, tap it in the journal.", authorOf(d, e), opened.Seq, opening(opened.Text)) +
		prose.When(open > 1, " After this, "+prose.Count(open-1, "more dispute")+" to answer.")
	return []decide.Move{rulingMove(d, decide.GroupTable, e).Advised(hint).UrgentIf(!d.State.Closed)}
}

func rulingMove(d *decide.Decision, group string, dispute *events.Event) decide.Move {
	return decide.NewMove(group, "Rule on "+authorOf(d, dispute)+"'s dispute", "dispute.rule",
		decide.Settled{"dispute": dispute.ID}, decide.Text.Ask("text", "Your ruling").Needed())
}

func authorOf(d *decide.Decision, e *events.Event) string {
	seat, _ := d.State.FindSeat(e.Seat)
	return seat.Name
}

// opening is as much of a text as a hint has room for.
func opening(text string) string {
	const most = 160
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}
