package api

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

const mediaCSV = "text/csv"

func importRoutes() []route {
	upload := raw(http.MethodPost, prefix+"/imports", ownerOnly, "Import an archive or another tool's log, whole or not at all.", (*call).importFile, mediaScript)
	return []route{
		upload.accepting("application/octet-stream").createdOrOK(importResult{}),
		raw(http.MethodGet, campaignPath+"/rolls.csv", seated, "Every face that the seat may see, one a row, for a spreadsheet.", (*call).rollsCSV, mediaCSV),
	}
}

// importQuery describes every parameter. Those that shape a log are read by replay.ParseImportOptions.
type importQuery struct {
	Into     string `query:"into" doc:"The id of a freeform campaign that gains whatever it lacks of the log. The answer is 200, with no token."`
	DryRun   bool   `query:"dry_run" doc:"Store nothing. The answer is 200, with the report alone."`
	Progress bool   `query:"progress" doc:"Answer 200 with JSON Lines: any number of {progress:{stage,done,total}}, and then the result or {error:problem}."`

	Title      string   `query:"title" doc:"The new campaign's title. The default is the one in the file."`
	Name       string   `query:"name" doc:"The file's name, which is the title if there is no other."`
	Die        string   `query:"die" doc:"Sizes a tally that does not say, such as d20."`
	TimeZone   string   `query:"time_zone" doc:"The table's time zone, such as Europe/Oslo or -05:00."`
	Dates      string   `query:"dates" enum:"dmy,mdy" doc:"Settles dates such as 01/02/2024."`
	SessionGap string   `query:"session_gap" doc:"The silence that ends a session, such as 90m. The default is 4h."`
	Speaker    []string `query:"speaker" doc:"OLD=NEW makes the speaker or player id OLD the character NEW, or nobody if NEW is empty."`
	OOC        []string `query:"ooc" doc:"A speaker or player id whose plain messages are table talk."`
}

type importResult struct {
	ID     string               `json:"id,omitempty" doc:"The campaign's id. A dry run has none."`
	Token  string               `json:"token,omitempty" doc:"The GM's token, if the campaign is new."`
	Invite string               `json:"invite,omitempty" doc:"A link that signs a browser in as its GM."`
	Report *replay.ImportReport `json:"report"`
	// Verification is set for an archive.
	Verification *replay.Verification `json:"verification,omitempty"`
}

// An importJob is one request to import a file.
type importJob struct {
	*call
	query    importQuery
	options  replay.ImportOptions
	file     *io.SectionReader
	progress progress
}

func (c *call) importFile(query importQuery) (err error) {
	job := &importJob{call: c, query: query}
	if job.options, err = replay.ParseImportOptions(c.QueryParams()); err != nil {
		return err
	}
	job.options.DryRun = query.DryRun
	if query.Into != "" {
		if c.stored, err = c.parts.Storage.Find(c.ctx(), query.Into); err != nil {
			return err
		}
	}
	scratch, err := os.CreateTemp("", "skald-upload-")
	if err != nil {
		return err
	}
	// Where an open file can be removed, no crash leaves a log's secrets behind.
	if os.Remove(scratch.Name()) != nil {
		defer os.Remove(scratch.Name())
	}
	defer scratch.Close()
	if job.file, err = c.receive(scratch); err != nil {
		return err
	}
	if query.Progress {
		return c.stream(&job.progress, func() (any, error) { return job.run() })
	}
	result, err := job.run()
	if err != nil {
		return err
	}
	if result.Token == "" {
		c.status = http.StatusOK
	}
	return c.JSON(c.status, result)
}

// receive copies the request's body to a file, since it may be too large to hold and some formats are read out of order.
func (c *call) receive(scratch *os.File) (*io.SectionReader, error) {
	if err := replay.CheckImportSize(c.Request().ContentLength); err != nil {
		return nil, err
	}
	size, err := io.Copy(scratch, io.LimitReader(c.Request().Body, replay.MaxImportBytes+1))
	if local, isLocal := errors.AsType[*fs.PathError](err); isLocal {
		return nil, problem.Unavailable.New("upload_failed", "The server could not keep the file in its temporary folder: %v.", local.Err)
	} else if err != nil {
		return nil, problem.Malformed.New("body_cut_short", "The file did not arrive whole. Send it again.")
	}
	return io.NewSectionReader(scratch, 0, size), replay.CheckImportSize(size)
}

func (j *importJob) run() (result importResult, err error) {
	// An import is built in memory, so they take turns.
	j.progress.begin("waiting")
	select {
	case j.importing <- struct{}{}:
		defer func() { <-j.importing }()
	case <-j.ctx().Done():
		return result, j.ctx().Err()
	}
	start := make([]byte, 64)
	length, _ := j.file.ReadAt(start, 0) // A short file is read again, and any error with it.
	if replay.IsArchive(start[:length]) {
		return j.importArchive()
	}
	log, err := replay.ReadLog(j.ctx(), j.file, j.options, j.progress.begin("reading"))
	if err != nil {
		return result, err
	}
	if j.query.Into != "" {
		return j.extend(log)
	}
	campaign := draft.New(nil, j.Host.Chance())
	if result.Report, err = log.Record(j.ctx(), campaign, j.progress.begin("recording")); err != nil {
		return result, err
	}
	return j.keep(campaign.Memory, result)
}

func (j *importJob) importArchive() (result importResult, err error) {
	if j.query.Into != "" {
		return result, problem.Refuse("archive_into", "An archive is a whole campaign with a signed history of its own, so it cannot be added to another. Import it alone.")
	}
	j.progress.begin("verifying")
	archive, err := replay.ImportArchive(j.file, j.Host.Chance())
	if err != nil {
		return result, err
	}
	result.Report, result.Verification = archive.ImportReport(j.options), archive.Verification
	return j.keep(archive.Journal, result)
}

// keep stores a new campaign, unless this is a dry run.
func (j *importJob) keep(campaign *projections.Memory, result importResult) (importResult, error) {
	if j.query.DryRun {
		return result, nil
	}
	j.progress.begin("storing")
	invited, err := j.store(campaign)
	result.ID, result.Token, result.Invite = invited.ID, invited.Token, invited.Invite
	return result, err
}

func (j *importJob) extend(log *replay.Log) (result importResult, err error) {
	build := func(base projections.Journal) (_ []*events.Event, err error) {
		campaign := draft.New(base, j.Host.Chance())
		if result.Report, err = log.Record(j.ctx(), campaign, j.progress.begin("recording")); err != nil || j.query.DryRun {
			return nil, err
		}
		result.ID = j.query.Into
		j.progress.begin("storing")
		return campaign.Added(), nil
	}
	_, err = j.parts.Commands.Extend(j.ctx(), j.stored, build)
	return result, err
}

func (c *call) rollsCSV(none) error {
	c.Response().Header().Set("Content-Type", mediaCSV+"; charset=utf-8")
	c.attach(c.fileName("csv"))
	return replay.WriteRollsCSV(c.Response(), c.view)
}
