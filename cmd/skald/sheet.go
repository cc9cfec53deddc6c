package main

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

type sheetCommand struct {
	campaignArg
	Name    string  `arg:"" optional:"" help:"One character. The default is all."`
	At      *uint64 `placeholder:"SEQ" help:"As things stood after this event."`
	Since   *uint64 `xor:"view" placeholder:"SEQ" help:"Show what changed after this event, in place of the sheets."`
	History bool    `xor:"view" help:"Show the events behind the character's sheet."`
	Why     string  `xor:"view" placeholder:"FIELD" help:"Show the events behind one value, such as tokens or counters.HP."`
	jsonFlag
}

func (s *sheetCommand) Run(con *console) error {
	traces := s.History || s.Why != ""
	switch {
	case traces && s.Name == "":
		return usageError("--history and --why need a character's name")
	case s.Since != nil && s.Name != "":
		return usageError("--since shows every change: leave the name out, or use --history")
	}
	return s.with(con, func(c *client) error {
		one := "/characters/" + url.PathEscape(s.Name)
		switch {
		case s.Since != nil:
			return show(con, s.jsonFlag, c, "/changes", query("from", s.Since, "to", s.At), writeChangeList)
		case traces:
			return show(con, s.jsonFlag, c, one+"/history", query("at", s.At, "field", s.Why), writeHistory)
		case s.Name != "":
			return show(con, s.jsonFlag, c, one, query("at", s.At), writeSheet)
		}
		if err := show(con, s.jsonFlag, c, "/characters", query("at", s.At), writeSheets); err != nil || s.JSON {
			return err
		}
		return show(con, s.jsonFlag, c, "/scene", query("at", s.At), writeFreeformTable)
	})
}

func writeSheets(page *terminal.Page, list struct{ Characters []projections.Sheet }) {
	if len(list.Characters) == 0 {
		page.Line("There are no characters yet.")
	}
	for i, sheet := range list.Characters {
		if i > 0 {
			page.Line("")
		}
		writeSheet(page, sheet)
	}
}

// A sheetRow writes one row of a sheet, unless it has no values.
type sheetRow func(label string, values ...string)

// gameRows each write the part of a sheet that one game keeps, if it has that part.
var gameRows = []func(sheetRow, projections.Sheet){thewsRows, pantryRows, freeformRows}

func writeSheet(page *terminal.Page, sheet projections.Sheet) {
	traits := []string{sheet.Kind, sheet.Side, prose.When(sheet.Ally, "ally"), sheet.Pronouns, sheet.Status, prose.When(sheet.Out && sheet.Status == "", "out")}
	page.Line(sheet.Name + " (" + strings.Join(slices.DeleteFunc(traits, func(t string) bool { return t == "" }), ", ") + ")")
	row := func(label string, values ...string) {
		if text := strings.Join(values, "; "); text != "" {
			page.Item(fmt.Sprintf("%-10s %s", label, text))
		}
	}
	row("Also", sheet.Merged...)
	row("About", sheet.About)
	for _, rows := range gameRows {
		rows(row, sheet)
	}
	for _, note := range sheet.Notes {
		row("Note", note.Text)
	}
}

func each[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

func pairs(format string, values map[string]int) []string {
	return each(slices.Sorted(maps.Keys(values)), func(name string) string { return fmt.Sprintf(format, name, values[name]) })
}

func writeHistory(page *terminal.Page, list struct{ History []replay.Cause }) {
	for _, cause := range list.History {
		writeLine(page, cause.Line)
		writeChanges(page, cause.Changes)
	}
}
