package audit

import (
	"slices"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A Report is what a suspicious table would want to see.
type Report struct {
	Title  string `json:"title"`
	Events uint64 `json:"events"`
	// Key is the fingerprint of the key that signs checkpoints.
	Key    string       `json:"key"`
	Rolls  int          `json:"rolls"`
	Grades []GradeShare `json:"grades"`
	// Sealed counts the events hidden from the viewer, but for redacted ones.
	Sealed int `json:"sealed"`
	// Dice is the verdict of the dice statistics, in a few sentences.
	Dice     string    `json:"dice"`
	Disputes []Dispute `json:"disputes"`
	Sections []Section `json:"sections"`
}

// A GradeShare is how many of the rolls have one grade.
type GradeShare struct {
	Grade events.Grade `json:"grade"`
	Rolls int          `json:"rolls"`
	Share float64      `json:"share"`
}

// A Section gathers one kind of thing. Every section is always there, if only to show that it is empty.
type Section struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Why says how such things could be abused.
	Why   string `json:"why"`
	Items []Item `json:"items"`
	Total int    `json:"total" doc:"How many items it has, with any that the limit left out."`
}

// An Item is one event in a Section.
type Item struct {
	Line
	At time.Time `json:"at,omitzero"`
	// Roll is the id of the roll concerned, if there is one.
	Roll string `json:"roll,omitempty"`
}

// Audit goes through the whole campaign. If most is not 0, each section lists only so many, the latest.
func Audit(view *projections.View, most int) (*Report, error) {
	past, err := kept.Reading[findings, dossier]{Name: "audit", Cuts: kept.Strides(view), Read: inspect, Add: addFindings}.Past(view)
	if err != nil {
		return nil, err
	}
	rest, err := inspect(view, past.Rest(view), past.Notes())
	if err != nil {
		return nil, err
	}
	report := &Report{
		Title: view.State.Title, Events: view.State.Seq, Key: merkle.Fingerprint(view.State.Key), Sealed: past.Sum.Sealed + rest.Sealed, Sections: sections(),
	}
	for i := range report.Sections {
		section := &report.Sections[i]
		earlier, later := past.Sum.Items[section.ID], rest.Items[section.ID]
		section.Total = len(earlier) + len(later)
		section.Items = latest(slices.Concat(latest(earlier, most), later), most)
	}
	for _, grade := range events.Grades() {
		rolls := past.Sum.Grades[grade] + rest.Grades[grade]
		report.Grades, report.Rolls = append(report.Grades, GradeShare{Grade: grade, Rolls: rolls}), report.Rolls+rolls
	}
	for i, share := range report.Grades {
		report.Grades[i].Share = float64(share.Rolls) / float64(max(report.Rolls, 1))
	}
	disputes := past.Sum.disputes.clone()
	if err := disputes.take(view, rest.Disputing); err != nil {
		return nil, err
	}
	tests, err := Dice(view, 1)
	report.Disputes, report.Dice = disputes.all, tests.Summary
	return report, err
}

// latest never returns nil.
func latest(items []Item, most int) []Item {
	if most > 0 && len(items) > most {
		return items[len(items)-most:]
	} else if items == nil {
		return []Item{}
	}
	return items
}

// A dossier is the findings of many spans.
type dossier struct {
	findings
	disputes docket
}

func addFindings(view *projections.View, d *dossier, found findings) error {
	if d.Items == nil {
		d.findings = noFindings()
	}
	d.Sealed += found.Sealed
	for grade, rolls := range found.Grades {
		d.Grades[grade] += rolls
	}
	for section, items := range found.Items {
		d.Items[section] = append(d.Items[section], items...)
	}
	return d.disputes.take(view, found.Disputing)
}
