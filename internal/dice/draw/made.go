package draw

import "github.com/skald-journal/skald/events"

// Made returns the commitment that e makes, if it makes one: on its own, or as the one that follows a draw.
func Made(e *events.Event) (events.CommitmentMade, bool) {
	if made, alone := e.Data.(*events.CommitmentMade); alone {
		return *made, true
	}
	if roll := e.Roll(); roll != nil && roll.Draw != nil {
		return events.CommitmentMade{Seat: roll.Draw.Seat, Chain: roll.Draw.Chain, Commitment: roll.Draw.Next}, true
	}
	return events.CommitmentMade{}, false
}
