package audit

import (
	"fmt"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/statistics"
)

func (l Line) String() string {
	if l.Retracted {
		return fmt.Sprintf("#%d %s (retracted)", l.Seq, l.Text)
	}
	return fmt.Sprintf("#%d %s", l.Seq, l.Text)
}

func lines(all []Line, indent string) (texts []string) {
	for _, line := range all {
		texts = append(texts, indent+line.String())
	}
	return texts
}

func disputeLines(disputes []Dispute) (texts []string) {
	for _, dispute := range disputes {
		texts = append(texts, fmt.Sprintf("#%d %s disputed roll %s: %s (%s)", dispute.Seq, dispute.Seat, dispute.Roll, describe.Quote(dispute.Text), dispute.Status))
		if dispute.Ruling != nil {
			texts = append(texts, "  "+dispute.Ruling.String())
		} else if dispute.Status == disputeOpen {
			texts = append(texts, "  No ruling yet.")
		}
		texts = append(texts, lines(dispute.Remedies, "  ")...)
	}
	return texts
}

// Plain gives the report to a person.
func (r *Report) Plain() string {
	var page terminal.Page
	page.Line(fmt.Sprintf("Audit of %s: %s, %s.", describe.Quote(r.Title), prose.Count(r.Events, "event"), prose.Count(r.Rolls, "roll")))
	page.Line("Key fingerprint: " + r.Key)
	page.Heading("Rolls by grade")
	for _, share := range r.Grades {
		page.Item(fmt.Sprintf("%-9s %6d %4.0f%%", share.Grade, share.Rolls, 100*share.Share))
	}
	page.List("Dice", []string{r.Dice})
	page.List("Disputes", disputeLines(r.Disputes))
	var empty []string
	for _, section := range r.Sections {
		if len(section.Items) == 0 {
			empty = append(empty, strings.ToLower(section.Title))
			continue
		}
		page.Heading(fmt.Sprintf("%s (%d). %s", section.Title, len(section.Items), section.Why))
		for _, item := range section.Items {
			page.Item(item.String())
		}
	}
	if len(empty) > 0 {
		page.Heading("None of these: " + strings.Join(empty, "; ") + ".")
	}
	return page.String()
}

// Plain gives the roll's row of the ledger to a person.
func (r Roll) Plain() string {
	var page terminal.Page
	page.Line(fmt.Sprintf("#%-5d %s %-9s %s%s", r.Seq, r.ID, r.Grade, r.Text, r.flags()))
	return page.String()
}

func (r Roll) flags() (text string) {
	for i, set := range []bool{r.Secret, r.Retracted, r.Corrected, r.Disputed} {
		if set {
			text += " (" + []string{"secret", "retracted", "corrected", "disputed"}[i] + ")"
		}
	}
	return text
}

// Plain gives the explanation to a person.
func (x *Explanation) Plain() string {
	var page terminal.Page
	page.Line(x.Text + x.flags())
	page.Line(fmt.Sprintf("Roll %s, event %d, sent by %s at %s.", x.ID, x.Seq, x.Seat, x.At.UTC().Format("2006-01-02 15:04:05 MST")))
	page.List("Stakes", x.Stakes)
	var dice, modifiers, sheets []string
	for _, die := range x.Dice {
		dice = append(dice, die.plain())
	}
	page.List("Dice", dice)
	for _, modifier := range x.Modifiers {
		modifiers = append(modifiers, strings.Join(strings.Fields(fmt.Sprintf("%s %+d: %s", modifier.Owner, modifier.Amount, modifier.Text)), " "))
		modifiers = append(modifiers, lines(modifier.Earned, "  ")...)
	}
	page.List("Modifiers", modifiers)
	page.List("Arithmetic", x.Arithmetic)
	if x.Odds.Text != "" {
		page.List("Odds", []string{x.Odds.Text})
	}
	page.List("Spent", lines(x.Spent, ""))
	page.List("What followed", lines(x.Followed, ""))
	for _, sheet := range x.Sheets {
		for _, change := range sheet.Changes {
			sheets = append(sheets, sheet.Name+", "+change)
		}
		if len(sheet.Changes) == 0 {
			sheets = append(sheets, sheet.Name+": unchanged")
		}
	}
	page.List("Sheets, before and after", sheets)
	page.List("Grade", []string{x.Trust.Text})
	page.List("Afterwards", lines(x.History, ""))
	page.List("Disputes", disputeLines(x.Disputes))
	return page.String()
}

func (d ExplainedDie) plain() string {
	text := describe.Faces([]events.Die{d.Die})
	if d.Card != "" {
		text = d.Card
	}
	if d.Corrected != nil {
		text += fmt.Sprintf(", corrected to %d", *d.Corrected)
	}
	if d.Owner != "" {
		text += ", for " + d.Owner
	}
	return fmt.Sprintf("%s: %s (%s)", text, d.Text, d.Grade)
}

// PlainDice gives the statistics to a person: whose dice look fair, every size and grade of die, and any other test that has a verdict.
func PlainDice(report *statistics.Report) string {
	var page terminal.Page
	page.Line(report.Summary)
	var owners []string
	for _, owner := range report.Owners {
		owners = append(append(owners, owner.Text), evidence(owner)...)
	}
	page.List("Whose dice", owners)
	for _, histogram := range report.Dice {
		page.Heading(fmt.Sprintf("%s, %s. %s", describe.Die(histogram.Sides), histogram.Grade, histogram.Text))
		writeBars(&page, histogram)
	}
	for i, table := range [][]*statistics.Histogram{report.BySize, report.BySeat, report.ByCharacter, report.BySession} {
		var rows []string
		for _, row := range table {
			rows = withFinding(rows, row.Group, row.Sides, row.Finding)
		}
		page.List([]string{"By size", "By seat", "By character", "By session"}[i], rows)
	}
	var streaks, luck []string
	for _, row := range report.Streaks {
		if row.Verdict != statistics.TooFew {
			streaks = append(streaks, row.Text)
		}
	}
	for _, row := range report.Luck {
		if row.Verdict != statistics.TooFew || row.Group == (statistics.Group{}) {
			luck = append(luck, row.Text)
		}
	}
	page.List("Streaks", streaks)
	page.List("Luck", luck)
	return page.String()
}

// evidence is what an owner is accused on.
func evidence(owner *statistics.Owner) (rows []string) {
	for _, histogram := range owner.Dice {
		if histogram.Verdict == statistics.Biased && owner.Verdict == statistics.Biased {
			rows = append(rows, "  "+describe.Die(histogram.Sides)+". "+histogram.Text)
		}
	}
	for _, streak := range owner.Streaks {
		if streak.Verdict == statistics.Biased && owner.Verdict == statistics.Biased {
			rows = append(rows, "  "+streak.Text)
		}
	}
	return rows
}

func withFinding(rows []string, group statistics.Group, sides int, finding statistics.Finding) []string {
	if finding.Verdict == statistics.TooFew {
		return rows
	}
	return append(rows, fmt.Sprintf("%s, %s: %s", groupName(group), describe.Die(sides), finding.Text))
}

func groupName(group statistics.Group) string {
	switch {
	case group.Session != 0:
		return fmt.Sprint("Session ", group.Session)
	case group.Seat != "":
		return group.Seat + "'s seat"
	case group.Character != "":
		return group.Character
	}
	return "Everyone"
}

func writeBars(page *terminal.Page, histogram *statistics.Histogram) {
	const mostFaces, width = 20, 40
	if len(histogram.Counts) > mostFaces {
		return
	}
	tallest, lowest := width, 1
	for _, count := range histogram.Counts {
		tallest = max(tallest, count)
	}
	if histogram.Sides == events.FateSides {
		lowest = -1
	}
	for i, count := range histogram.Counts {
		page.Item(strings.TrimRight(fmt.Sprintf("%2d %7d %s", lowest+i, count, strings.Repeat("█", count*width/tallest)), " "))
	}
}
