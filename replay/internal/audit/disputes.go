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

func disputeOf(view *projections.View, opened *events.Event) (Dispute, error) {
	entry, err := view.Entry(opened)
	if err != nil {
		return Dispute{}, err
	}
	data := entry.Data.(*events.DisputeOpened)
	dispute := Dispute{
		ID: opened.ID, Seq: opened.Seq, Roll: data.Roll, Seat: describe.Seat(view.State, opened.Seat), Text: data.Text, Remedies: []Line{},
	}
	for later, err := range view.Entries(projections.Query{After: opened.Seq, Mentions: opened.ID}) {
		if err != nil {
			return Dispute{}, err
		}
		switch later.Data.(type) {
		case *events.DisputeRuled:
			dispute.Ruling = new(lineOf(view, later))
		case *events.Retracted, *events.RollCorrected, *events.SheetCorrected:
			dispute.Remedies = append(dispute.Remedies, lineOf(view, later))
		}
	}
	return dispute, nil
}
