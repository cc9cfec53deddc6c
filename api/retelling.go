package api

import (
	"context"
	"fmt"
	"net/http"
	"reflect"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/heavy"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

// maxDraftBody holds a draft of 1 MiB, even if JSON has escaped all of it.
const maxDraftBody = 6 << 20

func retellingRoutes() []route {
	const path = campaignPath + "/retelling"
	check := answering(http.MethodPost, path, seated, "Check a draft of a retelling against the journal. Unless it is a dry run, "+
		"which any seat may make, the GM accepts it, whatever is found.", (*call).retell)
	check.body = reflect.TypeFor[retellingDraft]()
	return []route{
		get(path, seated, "The brief for a retelling of one session. It holds only what the players' edition does.", (*call).brief).queued(),
		check.idempotent().queued(),
		answering(http.MethodDelete, path, gmOnly, "Withdraw a session's retellings.", (*call).withdrawRetelling).idempotent().queued(),
		answering(http.MethodPost, path+"/draft", gmOnly, "Get a draft from the program that the server was started with. Nothing is stored.", (*call).askWriter).queued(),
	}
}

type sessionQuery struct {
	Session string `query:"session" default:"last" doc:"Its number, or last."`
}

type partQuery struct {
	sessionQuery
	Part int `query:"part" min:"1" doc:"Only this part of a long session. The brief lists them."`
}

type servedBrief struct {
	replay.RetellingBrief
	Writer string `json:"writer,omitempty" doc:"The name of the server's writer, if it has one and the seat is a GM's."`
}

func (c *call) brief(query partQuery) (answer servedBrief, _ error) {
	retelling, err := replay.OpenRetelling(c.view, query.Session, query.Part)
	if err != nil {
		return answer, err
	}
	brief, err := retelling.Brief()
	if err != nil {
		return answer, err
	}
	if answer.RetellingBrief = *brief; c.Writer != nil && c.seat.Role == events.GM {
		answer.Writer = c.WriterName
	}
	return answer, nil
}

type retellingDraft struct {
	Text string `json:"text" max:"1048576" doc:"Paragraphs, each ending in the beats that it tells, as [ID ID]."`
	By   string `json:"by,omitempty" max:"100" doc:"Who or what wrote it, for the colophon."`
}

// A storing says where a few commands ended.
type storing struct {
	Seq        uint64 `json:"seq,omitempty" doc:"That of the last event, if anything was stored."`
	Checkpoint string `json:"checkpoint,omitempty"`
}

type checkedDraft struct {
	replay.RetellingReport
	storing
}

func (c *call) retell(query struct {
	partQuery
	DryRun bool `query:"dry_run" doc:"Only check it."`
}) (answer checkedDraft, _ error) {
	if !query.DryRun && c.seat.Role != events.GM {
		return answer, problem.Forbidden.New("gm_only", "Only the GM may accept a retelling.[[ Anyone may check one, with dry_run=true.]]")
	}
	var body retellingDraft
	input, err := c.readBody(maxDraftBody)
	if err == nil {
		err = engine.Read(input, &body)
	}
	if err != nil {
		return answer, err
	}
	retelling, err := replay.OpenRetelling(c.view, query.Session, query.Part)
	if err != nil {
		return answer, err
	}
	report, err := retelling.Check(body.Text)
	if err != nil {
		return answer, err
	}
	if answer.RetellingReport = *report; !query.DryRun {
		answer.storing, err = c.storeAll(fmt.Append(input, query), func(campaign *draft.Draft) error { return retelling.Accept(campaign, c.seat.ID, report, body.By) })
	}
	return answer, err
}

func (c *call) withdrawRetelling(query sessionQuery) (storing, error) {
	retelling, err := replay.OpenRetelling(c.view, query.Session, 0)
	if err != nil {
		return storing{}, err
	}
	return c.storeAll(fmt.Append(nil, "withdraw ", query.Session), func(campaign *draft.Draft) error { return retelling.Withdraw(campaign, c.seat.ID) })
}

// storeAll keeps all the commands that play makes, or none. The long reading comes before it, so that the table does not wait.
func (c *call) storeAll(request []byte, play func(*draft.Draft) error) (storing, error) {
	if c.Archive != nil {
		return storing{}, errArchive
	}
	heavy.Rest(c.ctx())
	stored, err := c.parts.Commands.ExtendOnce(c.ctx(), c.stored, c.once(request), func(base projections.Journal) ([]*events.Event, error) {
		campaign := draft.New(base, c.Host.Chance())
		if err := c.bearer().Check(campaign.State()); err != nil {
			return nil, err
		}
		err := play(campaign)
		return campaign.Added(), err
	})
	answer := storing{Checkpoint: stored.Checkpoint}
	if len(stored.Events) > 0 {
		answer.Seq = stored.Events[len(stored.Events)-1].Seq
	}
	return answer, err
}

func (c *call) askWriter(query partQuery) (retellingDraft, error) {
	if c.Writer == nil {
		return retellingDraft{}, problem.Refuse("no_writer", "This server has no writer. Whoever starts it can give it one, with --writer.")
	}
	brief, err := c.brief(query)
	if err != nil {
		return retellingDraft{}, err
	}
	if len(brief.Beats) == 0 {
		return retellingDraft{}, problem.Refuse("nothing_to_retell", "Nothing in session %d is part of the story yet.", brief.Session)
	}
	if query.Part == 0 && len(brief.Parts) > 1 {
		return retellingDraft{}, problem.Refuse("too_long", "Session %d is too long for a writer to take at once. Ask for each of its %d parts in turn.", brief.Session, len(brief.Parts))
	}
	// A model takes all of a machine, so two at once would only both be late.
	if !c.writing.TryLock() {
		return retellingDraft{}, problem.TooMany.New("writer_busy", "The writer is at work on another draft. Try again when it has finished.")
	}
	defer c.writing.Unlock()
	heavy.Rest(c.ctx())
	ctx, stop := context.WithCancel(c.ctx())
	defer stop()
	go func() {
		select {
		case <-c.Stopping:
			stop()
		case <-ctx.Done():
		}
	}()
	text, err := c.Writer(ctx, brief.Text)
	if err != nil {
		return retellingDraft{}, problem.Refuse("writer_failed", "Nothing was stored: %v.", err)
	}
	return retellingDraft{Text: text, By: c.WriterName}, nil
}
