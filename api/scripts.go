package api

import (
	"net/http"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/heavy"
	"github.com/skald-journal/skald/internal/server/commands"
	"github.com/skald-journal/skald/projections"
)

const (
	maxScript   = 64 << 20
	mediaScript = "application/jsonl"
)

type scriptQuery struct {
	DryRun bool `query:"dry_run" doc:"Store nothing, and roll other dice than a real run would. The answer is 200, or the same refusal."`
}

// A scriptTrial answers the dry run of a script that would make a campaign.
type scriptTrial struct {
	Added int `json:"added" doc:"How many events the script made, with these dice."`
}

func (c *call) playScript(query scriptQuery) error {
	script, err := c.readBody(maxScript)
	if err != nil {
		return err
	}
	build := func() (*projections.Memory, error) {
		campaign := draft.New(nil, c.Host.Chance())
		return campaign.Memory, campaign.ScriptWithin(c.ctx(), script)
	}
	if query.DryRun {
		tried, err := build()
		if err != nil {
			return err
		}
		c.status = http.StatusOK
		return c.sendJSON(scriptTrial{Added: len(tried.Added())})
	}
	invited, err := c.store(c.once(script), build)
	if err != nil {
		return err
	}
	return c.sendJSON(invited)
}

type scriptReceipt struct {
	ID         string `json:"id"`
	Added      int    `json:"added" doc:"How many events the script made. A dry run stores none of them."`
	Checkpoint string `json:"checkpoint"`
}

func (c *call) playScriptInto(query scriptQuery) (scriptReceipt, error) {
	script, err := c.readBody(maxScript)
	if err != nil {
		return scriptReceipt{}, err
	}
	once, tried := c.once(script), 0
	if query.DryRun {
		once = commands.Once{}
	}
	heavy.Hurry(c.ctx())
	receipt, err := c.parts.Commands.ExtendOnce(c.ctx(), c.stored, once, func(base projections.Journal) ([]*events.Event, error) {
		defer heavy.Rest(c.ctx())
		if err := c.bearer().Check(base.Head().State); err != nil {
			return nil, err
		}
		campaign := draft.New(base, c.chance(query.DryRun))
		err := campaign.ScriptWithin(c.ctx(), script)
		if query.DryRun {
			tried = len(campaign.Added())
			return nil, err
		}
		return campaign.Added(), err
	})
	return scriptReceipt{ID: c.campaign, Added: tried + len(receipt.Events) + receipt.Earlier, Checkpoint: receipt.Checkpoint}, err
}
