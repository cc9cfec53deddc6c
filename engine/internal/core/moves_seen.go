package core

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
)

const seenByGM = "No player sees this."

// seenWith says who sees what is said of an event, or returns "" if everyone does.
func seenWith(d *decide.Decision, e *events.Event) string {
	author, _ := d.State.FindSeat(e.Seat)
	switch {
	case len(d.AudienceOf(e)) == 0:
		return ""
	case author.Role != events.Player:
		return seenByGM
	}
	return "Only " + author.Name + " and the GM see this."
}

// MarkSeen says on each move that remarks on a secret event that it is as secret.
func MarkSeen(d *decide.Decision, seq uint64, moves []decide.Move) {
	e, err := d.Event(seq)
	if err != nil {
		return
	}
	for i, move := range moves {
		commandType, _ := move.Command["type"].(string)
		remarks := slices.Contains([]string{"amend", "entry.mark", "redact", "dispute.open", "dispute.rule", "roll.correct", "thread.close", "star"}, commandType)
		if remarks || commandType == "retract" && e.Class() == events.Entry && move.Command["cascade"] == nil {
			moves[i].Seen = seenWith(d, e)
		}
	}
}
