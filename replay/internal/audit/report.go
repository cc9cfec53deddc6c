package audit

import (
	"slices"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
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
}

// An Item is one event in a Section.
type Item struct {
	Line
	At time.Time `json:"at,omitzero"`
	// Roll is the id of the roll concerned, if there is one.
	Roll string `json:"roll,omitempty"`
}

// Audit reads the whole campaign.
func Audit(view *projections.View) (*Report, error) {
	a := auditor{view: view, grades: map[events.Grade]int{}, redacted: map[uint64]bool{}, Report: &Report{
		Title: view.State.Title, Events: view.State.Seq, Key: merkle.Fingerprint(view.State.Key), Disputes: []Dispute{}, Sections: sections(),
	}}
	a.watchers = append(a.watchers, sectionFor)
	for _, game := range Games {
		if game.Watch != nil {
			a.watchers = append(a.watchers, game.Watch())
		}
	}
	for e, err := range view.Scan(projections.Query{Types: TypesOf(&events.Redacted{})}) {
		if err != nil {
			return nil, err
		}
		for _, seq := range e.Data.(*events.Redacted).Seqs {
			a.redacted[seq] = true
		}
	}
	for e, err := range view.Events(0) {
		if err == nil {
			err = a.inspect(e)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, grade := range events.Grades() {
		rolls := a.grades[grade]
		a.Grades = append(a.Grades, GradeShare{Grade: grade, Rolls: rolls, Share: float64(rolls) / float64(max(a.Rolls, 1))})
	}
	tests, err := Dice(view)
	a.Dice = tests.Summary
	return a.Report, err
}

type auditor struct {
	*Report
	view   *projections.View
	grades map[events.Grade]int
	// redacted holds the seqs that the viewer may know were redacted. A secret's redaction is itself secret.
	redacted map[uint64]bool
	// rolledUntil is the last seq of the latest command with a roll that the viewer may see.
	rolledUntil uint64
	// rules is the version that decided the latest command that the viewer may see.
	rules int
	// watchers each name the section that lists an event, or none.
	watchers []func(*events.Event) string
}

func (a *auditor) inspect(e *events.Event) error {
	if e.IsSealed() {
		if !a.redacted[e.Seq] {
			a.Sealed++
		}
		// A command has one roll, so what is sealed after an open one is only its effect.
		if !a.redacted[e.Seq] && e.Seq > a.rolledUntil {
			a.add(sealedEvents, projections.Entry{Event: e}, "")
		}
		return nil
	}
	entry, err := a.view.Entry(e)
	if err != nil {
		return err
	}
	if a.inspectTrust(entry); e.Roll() != nil {
		a.inspectRoll(entry)
		return nil
	}
	if mayAnswer(e) {
		for i := range a.Disputes {
			a.Disputes[i].take(a.view, entry)
		}
	}
	switch data := e.Data.(type) {
	case *events.DisputeOpened:
		a.Disputes = append(a.Disputes, newDispute(a.view, entry))
	case *events.Amended:
		return a.addRewording(entry, data)
	default:
		for _, watch := range a.watchers {
			if section := watch(e); section != "" {
				a.add(section, entry, "")
			}
		}
	}
	return nil
}

func (a *auditor) addRewording(entry projections.Entry, amended *events.Amended) error {
	original, err := a.view.Event(amended.Seq)
	if err != nil {
		return err
	}
	var remark string
	for _, text := range original.Texts() {
		if text.Field == amended.Field && text.Value != "" {
			remark = "(at first " + describe.Quote(text.Value) + ")"
		}
	}
	a.add(sectionFor(entry.Event), entry, remark)
	return nil
}

func (a *auditor) add(section string, entry projections.Entry, remark string) {
	item := Item{Line: LineOf(a.view, entry), At: entry.At}
	if remark != "" {
		item.Text += " " + remark
	}
	if entry.Roll() != nil {
		item.Roll = entry.ID
	}
	items := &a.Sections[slices.IndexFunc(a.Sections, func(s Section) bool { return s.ID == section })].Items
	*items = append(*items, item)
}

func (a *auditor) inspectRoll(entry projections.Entry) {
	roll := entry.Roll()
	a.Rolls, a.rolledUntil = a.Rolls+1, entry.Last
	a.grades[roll.Grade]++
	if entry.Retraction != nil {
		a.add(retractedRolls, entry, describe.Event(a.view.State, entry.Retraction))
	}
	switch {
	case entry.Secret:
		a.add(secretRolls, entry, "")
	case len(entry.Audience) > 0 && roll.Draw != nil:
		a.add(revealedRolls, entry, "That seat had used up "+prose.Count(roll.Draw.Number-1, "earlier secret")+" for its secret rolls.")
	case len(entry.Audience) > 0:
		a.add(revealedRolls, entry, "")
	}
	for _, note := range entry.Notes {
		if Is[*events.RollCorrected](note) {
			a.add(correctedDice, entry, asTyped(a.view.State, entry)+" "+describe.Event(a.view.State, note))
		}
	}
	free, isFree := entry.Data.(*events.DiceRolled)
	switch {
	case isFree && free.Failure != "":
		a.add(failedRolls, entry, "")
	case givenAlone(entry.Event):
		a.add(resultsAlone, entry, "")
	}
}

func givenAlone(e *events.Event) bool {
	return slices.ContainsFunc(Games, func(game Game) bool { return game.GivenAlone != nil && game.GivenAlone(e) }) ||
		len(e.Roll().Dice) == 0 && e.Roll().Grade == events.GradeEntered
}
