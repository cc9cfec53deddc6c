package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/projections"
)

func freeformRows(row sheetRow, sheet projections.Sheet) {
	more := cmp.Or(sheet.Freeform, &projections.FreeformSheet{})
	row("Counters", each(slices.Sorted(maps.Keys(sheet.Counters)), func(name string) string {
		return fmt.Sprint(name, " ", sheet.Counters[name]) + prose.When(more.Maxima[name] != 0, fmt.Sprint(" of ", more.Maxima[name]))
	})...)
	row("Rolls", each(more.Rolls, func(roll projections.NamedRoll) string { return roll.Name + " " + roll.Dice })...)
}

// writeFreeformTable writes what the table keeps beside its sheets.
func writeFreeformTable(page *terminal.Page, stage projections.Stage) {
	table := cmp.Or(stage.Freeform, &projections.FreeformStage{})
	if len(table.Order) > 0 {
		page.Line("")
		page.Line("Turn order" + prose.When(table.Round > 0, fmt.Sprint(", round ", table.Round)))
	}
	for _, turn := range table.Order {
		initiative := ""
		if turn.Initiative != nil {
			initiative = fmt.Sprint(*turn.Initiative)
		}
		page.Item(fmt.Sprintf("%-10s %s", initiative, turn.Name) + prose.When(turn.Out, " (out)") + prose.When(turn.Up, " (now)"))
	}
	if len(table.Clocks) > 0 {
		page.Line("")
		page.Line("Clocks")
	}
	for _, clock := range table.Clocks {
		page.Item(fmt.Sprintf("%-10s %s", fmt.Sprint(clock.Filled, " of ", clock.Segments), clock.Name))
	}
}
