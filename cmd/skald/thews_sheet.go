package main

import (
	"fmt"

	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

func thewsRows(row sheetRow, sheet projections.Sheet) {
	if a := sheet.Attributes; a != nil {
		row("Dice", fmt.Sprintf("Warrior d%d; Sorcerer d%d; Explorer d%d", a.Warrior, a.Sorcerer, a.Explorer))
	}
	if sheet.Standing != nil {
		row("Die", fmt.Sprintf("d%d", sheet.Die)+prose.When(*sheet.Count > 1, fmt.Sprintf("; %d of %d standing", *sheet.Standing, *sheet.Count)))
	}
	row("Abilities", pairs("%s d%d", sheet.Abilities)...)
	row("Trait", sheet.Trait+prose.When(sheet.D20Used, " (d20 rolled in this scene)"))
	row("Wants", sheet.Wants)
	if sheet.Tokens != nil {
		row("Tokens", fmt.Sprint(*sheet.Tokens)+prose.When(sheet.Offers > 0, fmt.Sprintf(" (%d on offer)", sheet.Offers)))
	}
	row("Injuries", each(sheet.Injuries, func(i projections.Injury) string { return i.Text })...)
	row("Bonuses", each(sheet.Bonuses, func(b projections.Bonus) string { return fmt.Sprintf("+%d %s", b.Amount, b.For) })...)
}
