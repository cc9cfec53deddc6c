package audit

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// findings are what one span adds to a Report.
type findings struct {
	Grades map[events.Grade]int
	Sealed int
	// Items are by section.
	Items map[string][]Item
	// Disputing has the seqs of the events that open a dispute, or may answer one.
	Disputing []uint64
}

func noFindings() findings {
	return findings{Grades: map[events.Grade]int{}, Items: map[string][]Item{}}
}

// A lately is what an auditor knows of the latest commands that the viewer may see.
type lately struct {
	// RolledUntil is the last seq of the latest with a roll, and Rules the version that decided the latest of all.
	RolledUntil uint64
	Rules       int
}

const latelyNote kept.Table[*lately] = "lately"

type auditor struct {
	findings
	*lately
	view   *projections.View
	reader *describe.Reader
	// watchers each name the section that lists an event, or none.
	watchers []func(*events.Event) string
}

func inspect(view *projections.View, span events.Span, notes *kept.Notes) (findings, error) {
	a := auditor{findings: noFindings(), lately: kept.Open(latelyNote, notes, ""), view: view, reader: describe.NewReader(view)}
	a.watchers = append(a.watchers, sectionFor)
	for _, game := range Games {
		if game.Watch != nil {
			a.watchers = append(a.watchers, game.Watch(notes))
		}
	}
	for e, err := range view.Events(span.First - 1) {
		if err == nil {
			err = a.inspect(e)
		}
		if err != nil {
			return a.findings, err
		} else if e.Seq == span.Last {
			break
		}
	}
	// A secret roll that is over must not set this viewer's notes apart from the others'.
	if a.RolledUntil <= span.Last {
		a.RolledUntil = 0
	}
	return a.findings, nil
}

func (a *auditor) inspect(e *events.Event) error {
	if e.IsSealed() {
		return a.inspectSealed(e)
	}
	entry, err := a.view.Entry(e)
	if err != nil {
		return err
	}
	if a.inspectTrust(entry); e.Roll() != nil {
		a.inspectRoll(entry)
		return nil
	}
	if mayAnswer(e) || Is[*events.DisputeOpened](e) {
		a.Disputing = append(a.Disputing, e.Seq)
	}
	if Is[*events.RollCorrected](e) && entry.Retraction != nil {
		a.add(correctedDice, entry, describe.Event(a.view.State, entry.Retraction))
	}
	if amended, amends := e.Data.(*events.Amended); amends {
		return a.addRewording(entry, amended)
	}
	for _, watch := range a.watchers {
		if section := watch(e); section != "" {
			a.add(section, entry, prose.When(section == lateEntries, fmt.Sprintf("(after #%d)", e.Placement().After)))
		}
	}
	return nil
}

func (a *auditor) inspectSealed(e *events.Event) error {
	if redacted, err := a.view.KnowsRedacted(e.Seq); redacted || err != nil {
		return err
	}
	// A command has one roll, so what is sealed after an open one is only its effect.
	if a.Sealed++; e.Seq > a.RolledUntil {
		a.add(sealedEvents, projections.Entry{Event: e}, "")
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
	item := Item{Line: quoting(a.reader, a.view, entry), At: entry.At}
	if remark != "" {
		item.Text += " " + remark
	}
	if entry.Roll() != nil {
		item.Roll = entry.ID
	}
	a.Items[section] = append(a.Items[section], item)
}

func (a *auditor) inspectRoll(entry projections.Entry) {
	roll := entry.Roll()
	a.RolledUntil = entry.Last
	a.Grades[roll.Grade]++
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
