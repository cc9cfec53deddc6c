package main

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay"
)

type threadsCommand struct {
	campaignArg
	All     bool    `help:"List the closed ones too."`
	At      *uint64 `placeholder:"SEQ" help:"As things stood right after this event."`
	Open    string  `placeholder:"TEXT" xor:"change" help:"Open one."`
	Secret  bool    `help:"Keep the one that is opened from the players."`
	Close   string  `placeholder:"TEXT" xor:"change" help:"Close the one with this text or id."`
	Outcome string  `placeholder:"TEXT" help:"Say how the one that is closed ended."`
	jsonFlag
}

func (t *threadsCommand) Run(con *console) error {
	if t.Outcome != "" && t.Close == "" || t.Secret && t.Open == "" {
		return usageError("--outcome goes with --close, and --secret with --open")
	}
	return t.with(con, func(c *client) error {
		var list struct {
			Threads   []replay.Thread `json:"threads"`
			Suggested []replay.Lead   `json:"suggested"`
		}
		if err := t.change(c); err != nil {
			return err
		}
		for _, path := range []string{"/threads", "/threads/suggested"} {
			if err := c.get(path, query("at", t.At), &list); err != nil {
				return err
			}
		}
		list.Threads = slices.DeleteFunc(list.Threads, func(thread replay.Thread) bool { return !thread.Open && !t.All })
		if t.JSON {
			return con.printJSON(list)
		}
		return con.print(func(page *terminal.Page) {
			if writeThreadsUnder(page, "Threads", list.Threads); len(list.Threads) == 0 {
				page.Line("No thread is open.")
			}
			if len(list.Suggested) > 0 {
				page.Heading("Perhaps still open. --open makes a thread of one")
			}
			for _, lead := range list.Suggested {
				page.Line(fmt.Sprintf("%6d  %s%s%s", lead.Seq, prose.When(lead.Secret, "[secret] "), prose.When(lead.Speaker != "", lead.Speaker+": "), lead.Text))
			}
		})
	})
}

func (t *threadsCommand) change(c *client) error {
	switch {
	case t.Open != "":
		return c.post("/commands", map[string]any{"type": "thread.open", "text": t.Open, "secret": t.Secret}, &struct{}{})
	case t.Close != "":
		return c.post("/commands", map[string]any{"type": "thread.close", "thread": t.Close, "text": t.Outcome}, &struct{}{})
	}
	return nil
}

func writeThreadsUnder(page *terminal.Page, heading string, threads []replay.Thread) {
	if len(threads) > 0 {
		page.Heading(heading)
	}
	for _, t := range threads {
		marks := prose.When(!t.Open, "[closed] ") + prose.When(t.Secret, "[secret] ")
		page.Line(fmt.Sprintf("%6d  %s%s%s", t.Seq, marks, t.Text, prose.When(t.Outcome != "", " → "+t.Outcome)))
	}
}
