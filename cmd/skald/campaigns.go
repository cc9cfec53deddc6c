package main

import (
	"fmt"
	"time"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
)

type campaignsCommand struct {
	All bool `help:"List closed campaigns too."`
	jsonFlag
	folderFlags
}

func (l *campaignsCommand) Run(con *console) error {
	return l.with(con, func(c *client) error {
		return show(con, l.jsonFlag, c, "/campaigns", query("closed", l.All), writeCampaigns)
	})
}

func writeCampaigns(page *terminal.Page, list struct{ Campaigns []api.CampaignSummary }) {
	if len(list.Campaigns) == 0 {
		page.Line(`There are no open campaigns. "skald serve --demo" loads the examples.`)
		return
	}
	const row = "%-26s  %-8s  %7v  %-11s  %s"
	page.Line(fmt.Sprintf(row, "ID", "RULESET", "EVENTS", "LAST PLAYED", "TITLE"))
	for _, campaign := range list.Campaigns {
		title := campaign.Title + prose.When(campaign.Closed, " (closed)") + prose.When(campaign.ReadOnly, " (read-only)")
		page.Line(fmt.Sprintf(row, campaign.ID, campaign.Ruleset, campaign.Seq, campaign.At.Local().Format(time.DateOnly), title))
		if campaign.Damage != "" {
			page.Item("DAMAGED: " + campaign.Damage)
		}
	}
}
