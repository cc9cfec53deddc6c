package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

func notesRoutes() []route {
	jot := answering(http.MethodPost, campaignPath+"/notes", gmOnly, "Play a few lines of shorthand, as typed at the table, whole or not at all.", (*call).jot)
	jot.body = reflect.TypeFor[jotting]()
	return []route{
		jot.idempotent(),
		get(prefix+"/shorthand", signedIn, "What notes can say, by example.", (*call).shorthand),
	}
}

type shorthandHelp struct {
	Help []replay.ShorthandHelp `json:"help"`
}

func (c *call) shorthand(query struct {
	Ruleset string `query:"ruleset" doc:"Adds this ruleset's dice."`
}) (shorthandHelp, error) {
	return shorthandHelp{Help: replay.Shorthand(query.Ruleset)}, nil
}

type jotting struct {
	Text   string `json:"text" max:"20000"`
	During string `json:"during,omitempty" max:"200" doc:"As on a command: it is refused if play has moved on from this."`
	After  uint64 `json:"after,omitempty" doc:"Lay the words over the past, following this seq. No move is played."`
}

type jotted struct {
	Report     *replay.ImportReport `json:"report,omitempty" doc:"Absent if the lines had been sent before."`
	Seq        uint64               `json:"seq,omitempty" doc:"That of the last event."`
	Events     []servedEvent        `json:"events"`
	Checkpoint string               `json:"checkpoint,omitempty"`
}

func (c *call) jot(query struct {
	DryRun bool `query:"dry_run" doc:"Store nothing, and only say how it would be read."`
}) (answer jotted, err error) {
	var body jotting
	if err := c.readJSON(&body); err != nil {
		return answer, err
	}
	options := replay.ImportOptions{DryRun: query.DryRun}
	options.Notes.Live, options.Notes.Seat, options.Notes.After = true, c.seat.ID, body.After
	read := func(base projections.Journal) ([]*events.Event, error) {
		campaign := draft.New(base, c.chance(query.DryRun))
		if err := c.bearer().Check(campaign.State()); err != nil {
			return nil, err
		}
		if err := stillDuring(campaign, c.seat.ID, body.During); err != nil {
			return nil, err
		}
		answer.Report, err = replay.RecordNotes(c.ctx(), campaign, strings.NewReader(body.Text), options)
		return campaign.Added(), err
	}
	if answer.Events = []servedEvent{}; c.Archive != nil {
		return answer, errArchive
	} else if query.DryRun {
		_, err := read(c.stored)
		return answer, err
	}
	c.queue.NotePlay()
	stored, err := c.parts.Commands.ExtendOnce(c.ctx(), c.stored, c.once(fmt.Appendf(nil, "%d %s", body.After, body.Text)), read)
	made := c.receiptOf(stored, storedQuery{})
	answer.Seq, answer.Events, answer.Checkpoint = made.Seq, append(answer.Events, made.Events...), made.Checkpoint
	return answer, err
}

// stillDuring asks the engine, by way of a command that is decided and thrown away.
func stillDuring(campaign *draft.Draft, seat, during string) error {
	if during == "" {
		return nil
	}
	input, err := json.Marshal(map[string]string{"type": "narrate", "text": "-", "during": during})
	if err == nil {
		_, err = engine.Decide(campaign, campaign.State(), engine.Request{Seat: seat, Input: input}, campaign.Now(), campaign.Chance)
	}
	return err
}
