package main

import (
	"fmt"
	"io"
	"net/url"

	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay"
)

type auditCommand struct {
	campaignArg
	Roll  string `xor:"view" placeholder:"ID" help:"Explain the roll with this id or seq."`
	Rolls bool   `xor:"view" help:"List the rolls."`
	Dice  bool   `xor:"view" help:"Test the dice for bias, streaks and luck."`
	jsonFlag
}

func (a *auditCommand) Run(con *console) error {
	return a.with(con, func(c *client) error {
		switch {
		case a.Roll != "":
			return show(con, a.jsonFlag, c, "/rolls/"+url.PathEscape(a.Roll), nil, writePlain[*replay.Explanation])
		case a.Rolls:
			return show(con, a.jsonFlag, c, "/rolls", nil, writeRolls)
		case a.Dice:
			return show(con, a.jsonFlag, c, "/dice", nil, func(page *terminal.Page, tests *replay.Statistics) { page.Lines(replay.PlainStatistics(tests)) })
		}
		return show(con, a.jsonFlag, c, "/audit", nil, writePlain[*replay.AuditReport])
	})
}

func writePlain[Answer interface{ Plain() string }](page *terminal.Page, answer Answer) {
	page.Lines(answer.Plain())
}

func writeRolls(page *terminal.Page, list struct{ Rolls []replay.Roll }) {
	if len(list.Rolls) == 0 {
		page.Line("There are no rolls yet.")
	}
	for _, roll := range list.Rolls {
		writePlain(page, roll)
	}
}

type verifyCommand struct {
	File    string `arg:"" help:"An archive, or one roll's proof."`
	Against string `placeholder:"FILE" help:"A checkpoint that you kept, or an earlier archive or proof. It exposes a history that was rewritten."`
	jsonFlag
}

func (v *verifyCommand) Run(con *console) error {
	file, err := openSeekable(v.File)
	if err != nil {
		return err
	}
	defer file.Close()
	var kept *io.SectionReader
	if v.Against != "" {
		against, err := openSeekable(v.Against)
		if err != nil {
			return err
		}
		defer against.Close()
		kept = against.SectionReader
	}
	report := replay.Verify(file.SectionReader, kept)
	if v.JSON {
		err = con.printJSON(report)
	} else {
		_, err = io.WriteString(con.out, report.Plain())
	}
	if err == nil && !report.OK {
		return fmt.Errorf("%s does not verify: %w", v.File, report.Fault)
	}
	return err
}
