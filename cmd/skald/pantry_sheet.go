package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

func pantryRows(row sheetRow, sheet projections.Sheet) {
	c := sheet.Pantry
	if c == nil {
		return
	}
	number := func(format string, n int) string { return prose.When(n != 0, fmt.Sprintf(format, n)) }
	given := func(values ...string) []string {
		return slices.DeleteFunc(values, func(v string) bool { return v == "" })
	}
	row("Class", given(strings.TrimSpace(c.Ancestry+" "+c.Class), number("level %d", c.Level), number("hit die d%d", c.HitDie))...)
	row("Abilities", pairs("%s %"+prose.When(c.Scale != "", "+")+"d", c.Abilities)...)
	row("Defences", pairs("%s %d", c.Defences)...)
	row("Traits", c.Traits...)
	row("Skills", c.Skills...)
	if h := c.Health; h != nil {
		pools := each(h.Pools, func(pool events.Pool) string { return fmt.Sprintf("%s %d of %d", pool.Name, pool.Left, pool.Max) })
		dice := prose.When(len(h.Intact) > 0, "hit dice "+strings.Join(each(h.Intact, strconv.Itoa), ", "))
		row("Hit points", given(append([]string{fmt.Sprintf("%d of %d", h.HP, h.MaxHP), dice}, pools...)...)...)
	}
	row("Banked", each(c.Banked, func(sides int) string { return fmt.Sprint("d", sides) })...)
	row("Defence", given(fmt.Sprint("armour class ", c.ArmourClass), fmt.Sprint("save ", c.Save), number("morale %d", c.Morale))...)
	row("Experience", given(number("%d", c.XP), number("next level at %d", c.NextLevel))...)
	row("Conditions", each(c.Conditions, func(held events.Condition) string {
		return held.Name + number(" %+d", held.Modifier) + number(" (rounds left: %d)", held.Rounds)
	})...)
	row("Spells", each(c.Spells, func(spell events.Spell) string {
		return fmt.Sprintf("%s (%d of %d left)", spell.Name, spell.Uses-spell.Used, spell.Uses)
	})...)
	row("Gear", each(c.Gear, func(item events.Item) string {
		return item.Name + cmp.Or(number(" d%d", item.Usage), number(" (points: %d)", item.Points), prose.When(item.Count > 1, fmt.Sprintf(" (%d)", item.Count))) +
			number(" (armour %d)", item.Armour)
	})...)
	row("Slots", prose.When(c.Slots > 0, fmt.Sprintf("%d of %d", c.Load, c.Slots)))
	row("Money", given(number("%d gold", c.Coins), number("wealth %d", c.Wealth), number("windfall %d", c.Windfall), number("%d found on this adventure", c.Haul))...)
	row("Rules", each(c.Figures, func(figure events.Figure) string { return strings.ToLower(figure.Label) + ": " + figure.Value })...)
	row("Marks", pairs("%s %d", c.Marks)...)
}
