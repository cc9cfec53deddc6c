package audit

import (
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// A Dispute is a challenge to a roll, and what came of it.
type Dispute struct {
	ID   string `json:"id"`
	Seq  uint64 `json:"seq"`
	Roll string `json:"roll"`
	Seat string `json:"seat"`
	Text string `json:"text"`
	// Ruling is the GM's latest, or null while the dispute is open.
	Ruling *Line `json:"ruling"`
	// Remedies are the retractions and corrections that name the dispute.
	Remedies []Line `json:"remedies"`
}

func newDispute(view *projections.View, opened projections.Entry) Dispute {
	data := opened.Data.(*events.DisputeOpened)
	return Dispute{ID: opened.ID, Seq: opened.Seq, Roll: data.Roll, Seat: describe.Seat(view.State, opened.Seat), Text: data.Text, Remedies: []Line{}}
}

// disputeNamed returns the id of the dispute that e rules on or remedies, or "".
func disputeNamed(e *events.Event) string {
	switch data := e.Data.(type) {
	case *events.DisputeRuled:
		return data.Dispute
	case *events.Retracted:
		return data.Dispute
	case *events.RollCorrected:
		return data.Dispute
	case *events.SheetCorrected:
		return data.Dispute
	}
	return ""
}

// take adds an entry that names the dispute.
func (d *Dispute) take(view *projections.View, entry projections.Entry) {
	if line := LineOf(view, entry); Is[*events.DisputeRuled](entry.Event) {
		d.Ruling = &line
	} else {
		d.Remedies = append(d.Remedies, line)
	}
}

func disputeOf(view *projections.View, opened *events.Event) (Dispute, error) {
	entry, err := view.Entry(opened)
	if err != nil {
		return Dispute{}, err
	}
	dispute := newDispute(view, entry)
	for later, err := range view.Entries(projections.Query{After: opened.Seq, Mentions: opened.ID}) {
		if err != nil {
			return Dispute{}, err
		}
		if disputeNamed(later.Event) == dispute.ID {
			dispute.take(view, later)
		}
	}
	return dispute, nil
}
