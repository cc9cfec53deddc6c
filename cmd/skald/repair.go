package main

import (
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/skald-journal/skald/internal/server/folder"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/server/upkeep"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
)

type rebuildCommand struct {
	jsonFlag
	folderFlags
}

func (r *rebuildCommand) Run(con *console) error {
	if err := r.mustExist(); err != nil {
		return err
	}
	config, err := r.config()
	if err != nil {
		return err
	}
	rebuilt, err := host.Rebuild(con.ctx, config)
	if errors.Is(err, folder.ErrLocked) {
		err = r.with(con, func(c *client) error { return c.call(http.MethodPost, "/rebuild", nil, nil, &rebuilt) })
	}
	if err != nil {
		return err
	}
	return con.report(r.jsonFlag, rebuilt, func(page *terminal.Page) {
		page.Line(fmt.Sprintf("Rebuilt the projections of %s from %s.", prose.Count(rebuilt.Campaigns, "campaign"), prose.Count(rebuilt.Events, "event")))
	})
}

type repairCommand struct {
	Files      []string `arg:"" optional:"" help:"The same as --from."`
	From       []string `placeholder:"FILE" sep:"none" help:"A backup or an archive to take lost events from. It may be given several times."`
	AcceptLoss bool     `help:"Let campaigns go on without the events that cannot be recovered."`
	DryRun     bool     `help:"Check and report, and mend nothing."`
	jsonFlag
	folderFlags
}

func (r *repairCommand) Run(con *console) error {
	if err := r.mustExist(); err != nil {
		return err
	}
	var sources []upkeep.Source
	for _, path := range slices.Concat(r.From, r.Files) {
		file, err := openSeekable(path)
		if err != nil {
			return err
		}
		defer file.Close()
		sources = append(sources, upkeep.Source{Name: filepath.Base(path), File: file.SectionReader})
	}
	form := formOf(sources)
	defer form.Close()
	var report upkeep.RepairReport
	if err := r.with(con, func(c *client) error {
		return c.call(http.MethodPost, "/repair", query("accept_loss", r.AcceptLoss, "dry_run", r.DryRun), form, &report)
	}); err != nil {
		return err
	}
	if err := con.report(r.jsonFlag, report, func(page *terminal.Page) { r.write(page, report) }); err != nil {
		return err
	}
	switch {
	case r.DryRun && (len(report.Campaigns) > 0 || report.LostMessages > 0):
		return errors.New("the journal is damaged, and --dry-run mended nothing")
	case slices.ContainsFunc(report.Campaigns, func(c upkeep.Mending) bool { return !c.Mended }):
		return errors.New("not everything is mended: give a backup or an archive with --from FILE, or go on without the lost events with --accept-loss")
	}
	return nil
}

// A typedBody is a request's body that knows its media type.
type typedBody struct {
	io.ReadCloser
	mediaType string
}

func formOf(sources []upkeep.Source) typedBody {
	body, out := io.Pipe()
	form := multipart.NewWriter(out)
	go func() {
		for _, source := range sources {
			part, err := form.CreateFormFile("from", source.Name)
			if err == nil {
				_, err = io.Copy(part, source.File)
			}
			if err != nil {
				out.CloseWithError(err)
				return
			}
		}
		out.CloseWithError(form.Close())
	}()
	return typedBody{ReadCloser: body, mediaType: form.FormDataContentType()}
}

func (r *repairCommand) write(page *terminal.Page, report upkeep.RepairReport) {
	checked := "Checked " + prose.Count(report.Checked, "campaign")
	switch {
	case len(report.Campaigns) == 0 && report.LostMessages == 0:
		page.Line(checked + ": the journal, the projections and the signed heads all agree.")
	case report.LostMessages > 0:
		page.Line(fmt.Sprintf("%s: %d damaged, and %s missing from the journal.", checked, len(report.Campaigns), prose.Count(report.LostMessages, "message")))
	default:
		page.Line(fmt.Sprintf("%s: %d damaged.", checked, len(report.Campaigns)))
	}
	for _, c := range report.Campaigns {
		page.Heading(titled(c.Title, c.ID))
		page.Item("Found: " + c.Damage + ".")
		if c.Recovered > c.Sound {
			verb := map[bool]string{true: "Recovered", false: "Can recover"}[c.Mended]
			page.Item(fmt.Sprintf("%s: events %d to %d, from %s.", verb, c.Sound+1, c.Recovered, names.List(c.From, "and")))
		}
		for _, loss := range c.Losses {
			page.Item("Not recovered: " + loss + ".")
		}
		switch {
		case !c.Mended:
			page.Item("It is still stopped.")
		case c.Recovered == 0:
			page.Item("Nothing is left of it.")
		default:
			page.Item(fmt.Sprintf("Mended: play goes on after event %d.", c.Recovered))
		}
	}
	page.List("Of the files given:", report.Flaws)
	page.List("These seats have no token, perhaps because it was lost. Their GM can reissue one:", report.Tokenless)
	page.List("A backup holds more of these than this server does. Give it to skald restore:", report.Unrestored)
	if report.Tokens > 0 {
		page.Heading(fmt.Sprintf("Put back %s.", prose.Count(report.Tokens, "seat token")))
	}
	if report.Kept != "" {
		page.Heading("The damaged files, and any events that no longer fit, are kept in " + report.Kept)
	}
}
