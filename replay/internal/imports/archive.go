package imports

import (
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/verify"
)

const formatArchive = "skald-archive"

// ArchiveReport is the report for one of Skald's own archives, which becomes so many events.
func ArchiveReport(verified *verify.Report, added int, options Options) *Report {
	report := survey(&chatlog.Log{Format: formatArchive}, nil)
	report.Title, report.Added.Events, report.Skipped, report.Warnings = verified.Title, added, []chatlog.Omission{}, []string{}
	if verified.ReadOnly {
		report.Warnings = append(report.Warnings, "Its sealed events could have changed the game, so it can be read but not played. Import the GM's archive to play on.")
	}
	if options.shapeALog() {
		report.Warnings = append(report.Warnings, "An archive is signed, and comes in as it is: the options for other tools' logs were not used.")
	}
	read := prose.Count(verified.Events, "event")
	if verified.Sealed > 0 {
		read += "; " + prose.Count(verified.Sealed, "sealed event")
	}
	var page terminal.Page
	field(&page, "Campaign", report.Title)
	field(&page, "Format", "a Skald archive ("+formatArchive+"), which verifies")
	field(&page, "Read", read)
	addedField(&page, prose.Count(added, "event")+", with those that join it to this server", options.DryRun)
	page.List("Warnings", report.Warnings)
	report.Text = page.String()
	return report
}
