package main

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay"
)

type searchCommand struct {
	campaignArg
	Words []string `arg:"" help:"Words that an entry must all hold, in any letter case."`
	Limit int      `default:"50" placeholder:"N" help:"The most entries to show (${default})."`
	Exact bool     `help:"Forgive no word's form, no slip of spelling and no other name."`
	jsonFlag
}

func (s *searchCommand) Run(con *console) error {
	return s.with(con, func(c *client) error {
		return show(con, s.jsonFlag, c, "/search", query("q", strings.Join(s.Words, " "), "limit", s.Limit, "exact", s.Exact), writeFound)
	})
}

func writeFound(page *terminal.Page, found replay.Found) {
	if len(found.Spellings) > 0 {
		page.Line("Looking for " + names.List(found.Spellings, "or") + " too.")
	}
	for _, e := range found.Codex {
		page.Line(codexLine(e))
	}
	writeThreadsUnder(page, "Threads", found.Threads)
	if len(found.Entries) == 0 {
		page.Line("Nothing holds those words.")
	}
	exact := slices.IndexFunc(found.Entries, func(line replay.Line) bool { return line.Match == "near" })
	if exact < 0 {
		exact = len(found.Entries)
	}
	if exact > 0 && len(found.Codex)+len(found.Threads) > 0 {
		page.Heading("In the journal")
	}
	if writeLocated(page, found.Entries[:exact]); exact < len(found.Entries) {
		page.Heading("Near matches")
		writeLocated(page, found.Entries[exact:])
	}
}
