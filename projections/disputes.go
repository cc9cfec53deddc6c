package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// mostDisputes keeps a State small however many are opened. The audit reads them all from the journal.
const mostDisputes = 100

// A Dispute is a challenge to a roll.
type Dispute struct {
	ID  string `json:"id"`
	Seq uint64 `json:"seq"`
	// Roll is the roll's seq.
	Roll   uint64 `json:"roll"`
	Secret bool   `json:"secret,omitempty"`
	// SettledBy is the seq of the first correction of a sheet that settled it, or 0. Retracting that opens it again.
	SettledBy uint64 `json:"settled_by,omitempty"`
}

// Settles reports whether a later event settles the dispute: a ruling, a remedy that names it, or the retraction of its roll.
func (s *State) Settles(e *events.Event, d Dispute) bool {
	// Those who cannot see the answer are still waiting for one.
	if len(e.Audience) > 0 && !d.Secret {
		return false
	}
	// A player may put the roll itself right, but cannot close a dispute by naming it in passing.
	seat, _ := s.FindSeat(e.Seat)
	switch data := e.Data.(type) {
	case *events.DisputeRuled:
		return data.Dispute == d.ID
	case *events.SheetCorrected:
		return data.Dispute == d.ID
	case *events.RollCorrected:
		return data.Dispute == d.ID && (seat.Role == events.GM || data.Seq == d.Roll)
	case *events.Retracted:
		return data.Dispute == d.ID && seat.Role == events.GM || strikes(data.Struck, d.Roll)
	}
	return false
}

func strikes(struck []events.Span, seq uint64) bool {
	return slices.ContainsFunc(struck, func(span events.Span) bool { return span.First <= seq && seq <= span.Last })
}

func (s *State) foldDisputes(e *events.Event) {
	switch data := e.Data.(type) {
	case *events.DisputeOpened:
		kept := s.Disputes[max(len(s.Disputes)+1-mostDisputes, 0):]
		s.Disputes = with(kept, Dispute{ID: e.ID, Seq: e.Seq, Roll: data.Seq, Secret: len(e.Audience) > 0})
	case *events.SheetCorrected:
		s.Disputes = changed(s.Disputes, func(d Dispute) bool { return d.SettledBy == 0 && s.Settles(e, d) }, func(d *Dispute) { d.SettledBy = e.Seq })
	case *events.DisputeRuled, *events.RollCorrected, *events.Retracted:
		s.Disputes = without(s.Disputes, func(d Dispute) bool { return s.Settles(e, d) })
	}
	if retracted, retracts := e.Data.(*events.Retracted); retracts {
		s.Disputes = slices.Clone(s.Disputes)
		for i, d := range s.Disputes {
			if strikes(retracted.Struck, d.SettledBy) {
				s.Disputes[i].SettledBy = 0
			}
		}
	}
}
