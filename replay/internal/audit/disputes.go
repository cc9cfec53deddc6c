package audit

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// The statuses of a Dispute.
const (
	disputeOpen    = "open"
	disputeRuled   = "ruled"
	disputeSettled = "settled"
)

// A Dispute is a challenge to a roll, and what came of it.
type Dispute struct {
	ID     string `json:"id"`
	Seq    uint64 `json:"seq"`
	Roll   string `json:"roll"`
	Seat   string `json:"seat"`
	Text   string `json:"text"`
	Status string `json:"status" enum:"open,ruled,settled" doc:"It is settled if a remedy closed it without a ruling."`
	// Ruling is the GM's latest, or null if there is none.
	Ruling *Line `json:"ruling"`
	// Remedies are the retractions and corrections that name the dispute, and any later retraction of its roll.
	Remedies []Line `json:"remedies"`

	opened projections.Dispute
}

func newDispute(view *projections.View, opened projections.Entry) Dispute {
	data := opened.Data.(*events.DisputeOpened)
	return Dispute{
		ID: opened.ID, Seq: opened.Seq, Roll: data.Roll, Seat: describe.Seat(view.State, opened.Seat), Text: data.Text, Status: disputeOpen, Remedies: []Line{},
		opened: projections.Dispute{ID: opened.ID, Seq: opened.Seq, Roll: data.Seq, Secret: len(opened.Audience) > 0},
	}
}

var answerTypes = TypesOf(&events.DisputeRuled{}, &events.Retracted{}, &events.RollCorrected{}, &events.SheetCorrected{})

func mayAnswer(e *events.Event) bool { return slices.Contains(answerTypes, e.Type) }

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

// take adds a later entry, if it answers the dispute.
func (d *Dispute) take(view *projections.View, entry projections.Entry) {
	settles := view.State.Settles(entry.Event, d.opened)
	if !settles && disputeNamed(entry.Event) != d.ID {
		return
	}
	line := LineOf(view, entry)
	if Is[*events.DisputeRuled](entry.Event) {
		d.Ruling, d.Status = &line, disputeRuled
		return
	}
	d.Remedies = append(d.Remedies, line)
	if settles && entry.Retraction == nil && d.Status == disputeOpen {
		d.Status = disputeSettled
	}
}

func disputeOf(view *projections.View, opened *events.Event) (Dispute, error) {
	entry, err := view.Entry(opened)
	if err != nil {
		return Dispute{}, err
	}
	dispute := newDispute(view, entry)
	for later, err := range view.Entries(projections.Query{After: opened.Seq, Types: answerTypes}) {
		if err != nil {
			return Dispute{}, err
		}
		dispute.take(view, later)
	}
	return dispute, nil
}
