package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/skald-journal/skald/internal/plain"
	"github.com/skald-journal/skald/internal/table"
)

type backupCommand struct {
	File   string `arg:"" optional:"" help:"The same as --output."`
	Output string `short:"o" placeholder:"FILE" help:"Write to this file, or with - to standard output. The default is skald-backup-DATE-TIME.zip."`
	folderFlags
}

func (b *backupCommand) Run(con *console) error {
	path := cmp.Or(b.File, b.Output, time.Now().Format("skald-backup-2006-01-02-150405.zip"))
	if path == "-" && isTerminal(con.out) {
		return usageError("a backup is a zip file: give -o FILE, or send it down a pipe")
	}
	if err := b.mustExist(); err != nil {
		return err
	}
	return b.with(con, func(c *client) error {
		response, err := c.do(http.MethodGet, "/backup", nil, nil)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if err := con.save(path, response.Body); err != nil || !isFile(path) {
			return err
		}
		return describeBackup(con, path)
	})
}

func isFile(path string) bool {
	info, err := os.Lstat(path)
	return path != "-" && err == nil && info.Mode().IsRegular()
}

// describeBackup reads the file back, so that a backup which is reported is one that restores.
func describeBackup(con *console, path string) error {
	file, err := openSeekable(path)
	if err != nil {
		return err
	}
	defer file.Close()
	manifest, err := table.CheckBackup(file.SectionReader)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var incomplete []string
	for _, c := range manifest.Campaigns {
		if c.Incomplete != "" {
			incomplete = append(incomplete, fmt.Sprintf("%s: %s.", titled(c.Title, c.ID), c.Incomplete))
		}
	}
	if err := con.print(func(page *plain.Page) {
		page.Line(fmt.Sprintf("Backed up %s to %s, and checked the file.", counted(len(manifest.Campaigns), "campaign"), path))
		page.Line("It holds the server's key and every secret, so keep it private.")
		page.List("Incomplete", incomplete)
	}); err != nil || len(incomplete) == 0 {
		return err
	}
	return errors.New(`the backup lacks events: keep your older backups, and run "skald repair"`)
}

type restoreCommand struct {
	File string `arg:"" help:"A file that skald backup wrote."`
	jsonFlag
	folderFlags
}

func (r *restoreCommand) Run(con *console) error {
	file, err := openSeekable(r.File)
	if err != nil {
		return err
	}
	defer file.Close()
	config, err := r.config()
	if err != nil {
		return err
	}
	// Only a folder that no server has opened can take the backup's key.
	report, err := table.Restore(con.ctx, config, file.SectionReader)
	if errors.Is(err, table.ErrLocked) {
		err = r.with(con, func(c *client) error { return c.call(http.MethodPost, "/restore", nil, file, &report) })
	}
	if err != nil {
		return err
	}
	skipped := 0
	if err := con.report(r.jsonFlag, report, func(page *plain.Page) {
		page.Line(fmt.Sprintf("The backup of %s holds %s.", report.Made.Local().Format("2 January 2006, 15:04"), counted(len(report.Campaigns), "campaign")))
		for _, c := range report.Campaigns {
			page.Item(fmt.Sprintf("%-8s  %s, %s%s", c.Outcome, titled(c.Title, c.ID), counted(c.Events, "event"), when(c.Reason != "", ": "+c.Reason)))
		}
		if report.OtherKey {
			page.Line("This server has another key than the backup's. It keeps its own, and each restored campaign records the change.")
		}
	}); err != nil {
		return err
	}
	for _, c := range report.Campaigns {
		if c.Outcome == table.Skipped {
			skipped++
		}
	}
	if skipped > 0 {
		return fmt.Errorf("%s could not be restored here: a new --data folder would take all", counted(skipped, "campaign"))
	}
	return nil
}

// report prints a value as JSON with --json, and otherwise as write sets it out.
func (con *console) report(flag jsonFlag, value any, write func(*plain.Page)) error {
	if flag.JSON {
		return con.printJSON(value)
	}
	return con.print(write)
}

func titled(title, id string) string {
	if title == "" {
		return id
	}
	return title + " (" + id + ")"
}

func counted[N int | uint64](n N, thing string) string {
	return fmt.Sprintf("%d %s%s", n, thing, when(n != 1, "s"))
}
