package audit

import (
	"maps"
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
	if entry.Seq < d.Seq || !settles && disputeNamed(entry.Event) != d.ID {
		return
	}
	// It is shown beside the roll, and so need not quote it.
	line := Line{Seq: entry.Seq, Text: describe.Event(view.State, entry.Event), Retracted: entry.Retraction != nil}
	if Is[*events.DisputeRuled](entry.Event) {
		d.Ruling, d.Status = &line, disputeRuled
		return
	}
	d.Remedies = append(slices.Clip(d.Remedies), line)
	// Only the retraction of a sheet's correction opens a dispute again.
	if settles && (entry.Retraction == nil || Is[*events.RollCorrected](entry.Event)) && d.Status == disputeOpen {
		d.Status = disputeSettled
	}
}

// A docket is disputes in order, which it matches to their answers without trying each against all.
type docket struct {
	all []Dispute
	// byID and byRoll give places in all, the second by the roll's seq.
	byID   map[string]int
	byRoll map[uint64][]int
}

func (d docket) clone() docket {
	return docket{all: append([]Dispute{}, d.all...), byID: maps.Clone(d.byID), byRoll: maps.Clone(d.byRoll)}
}

func (d *docket) open(view *projections.View, opened projections.Entry) {
	if d.byID == nil {
		d.byID, d.byRoll = map[string]int{}, map[uint64][]int{}
	}
	dispute := newDispute(view, opened)
	d.byID[dispute.ID], d.byRoll[dispute.opened.Roll] = len(d.all), append(slices.Clip(d.byRoll[dispute.opened.Roll]), len(d.all))
	d.all = append(d.all, dispute)
}

func (d *docket) answer(view *projections.View, entry projections.Entry) {
	var concerned []int
	if named, found := d.byID[disputeNamed(entry.Event)]; found {
		concerned = append(concerned, named)
	}
	if retracted, retracts := entry.Data.(*events.Retracted); retracts {
		for _, span := range retracted.Struck {
			for seq := span.First; seq <= min(span.Last, entry.Seq); seq++ {
				concerned = append(concerned, d.byRoll[seq]...)
			}
		}
	}
	slices.Sort(concerned)
	for _, i := range slices.Compact(concerned) {
		d.all[i].take(view, entry)
	}
}

// take reads events that open a dispute or may answer one.
func (d *docket) take(view *projections.View, seqs []uint64) error {
	for _, seq := range seqs {
		e, err := view.Event(seq)
		if err != nil {
			return err
		}
		entry, err := view.Entry(e)
		if err != nil {
			return err
		}
		if Is[*events.DisputeOpened](e) {
			d.open(view, entry)
		} else {
			d.answer(view, entry)
		}
	}
	return nil
}

// disputesOf returns the disputes among a roll's notes.
func disputesOf(view *projections.View, roll projections.Entry) ([]Dispute, error) {
	d := docket{all: []Dispute{}}
	for _, note := range roll.Notes {
		if Is[*events.DisputeOpened](note) {
			d.open(view, projections.Entry{Event: note})
		}
	}
	if len(d.all) == 0 {
		return d.all, nil
	}
	for later, err := range view.Entries(projections.Query{After: d.all[0].Seq, Types: answerTypes}) {
		if err != nil {
			return nil, err
		}
		d.answer(view, later)
	}
	return d.all, nil
}
