package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay"
)

type whatIfCommand struct {
	campaignArg
	Fights  bool     `help:"List the fights, and run none."`
	Fight   string   `placeholder:"SEQ" help:"The fight, by its id or seq. The default is the latest."`
	Adopt   []string `placeholder:"RULE" help:"Rules to try."`
	Set     []string `placeholder:"RULE.SETTING=VALUE" sep:"none" help:"Try a rule with a setting that is not its default."`
	Drop    []string `placeholder:"RULE" help:"Rules to try without."`
	Preset  string   `placeholder:"NAME" help:"Try a preset."`
	Replace bool     `help:"Also drop whatever the rules to try exclude, and adopt what they need."`
	Runs    int      `default:"10000" help:"How many times to fight it, from 100 to 100000."`
	Seed    uint64   `help:"The same seed gives the same answer."`
	jsonFlag
}

func (w *whatIfCommand) Run(con *console) error {
	adopt, err := w.adoptions()
	if err != nil {
		return err
	}
	return w.with(con, func(c *client) error {
		if w.Fights {
			return show(con, w.jsonFlag, c, "/fights", nil, writeFights)
		}
		question := map[string]any{"fight": w.Fight, "adopt": adopt, "drop": w.Drop, "preset": w.Preset, "replace": w.Replace, "runs": w.Runs, "seed": w.Seed}
		var comparison replay.Comparison
		if err := c.post("/whatif", question, &comparison); err != nil {
			return err
		}
		if w.JSON {
			return con.printJSON(comparison)
		}
		return con.print(func(page *terminal.Page) { writeComparison(page, comparison) })
	})
}

// adoptions reads a value as JSON if it is any, and otherwise as text.
func (w *whatIfCommand) adoptions() (map[string]map[string]any, error) {
	adopt := map[string]map[string]any{}
	for _, rule := range w.Adopt {
		adopt[rule] = map[string]any{}
	}
	for _, set := range w.Set {
		path, value, hasValue := strings.Cut(set, "=")
		rule, setting, hasSetting := strings.Cut(path, ".")
		if !hasValue || !hasSetting {
			return nil, usageError(fmt.Sprintf("--set takes RULE.SETTING=VALUE, such as critical-hits.effect=double-dice, not %q", set))
		}
		if adopt[rule] == nil {
			adopt[rule] = map[string]any{}
		}
		if adopt[rule][setting] = value; json.Valid([]byte(value)) {
			adopt[rule][setting] = json.RawMessage(value)
		}
	}
	return adopt, nil
}

func writeFights(page *terminal.Page, list struct{ Fights []replay.Fight }) {
	if len(list.Fights) == 0 {
		page.Line("There are no fights yet.")
	}
	for _, fight := range list.Fights {
		page.Line(fmt.Sprintf("%6d  %s", fight.Seq, fight.Text))
	}
}

func writeComparison(page *terminal.Page, c replay.Comparison) {
	page.Line(fmt.Sprintf("The fight at event %d: %s against %s.", c.Fight.Seq, names.List(c.Party, "and"), names.List(c.Foes, "and")))
	titles, columns := []string{"as played"}, []*engine.WhatIfFigures{&c.Played}
	if c.Proposed != nil {
		titles, columns = append(titles, "proposed", "difference"), append(columns, c.Proposed, c.Difference)
		page.Line("Proposed: adopt " + cmp.Or(names.List(c.Adopted, "and"), "nothing") + "; drop " + cmp.Or(names.List(c.Dropped, "and"), "nothing") + ".")
	}
	rows := [][]string{append([]string{""}, titles...), {"Victory"}, {"Defeat"}, {"Rounds"}, {"Deaths"}, {"Any death"}, {"Left down"}}
	for i, f := range columns {
		number := "%" + prose.When(titles[i] == "difference", "+")
		chance := func(value, low, high float64) string {
			return fmt.Sprintf(strings.ReplaceAll("N%% (N to N)", "N", number+".1f"), 100*value, 100*low, 100*high)
		}
		count := func(value, low, high float64) string {
			return fmt.Sprintf(strings.ReplaceAll("N (N to N)", "N", number+".2f"), value, low, high)
		}
		for row, cell := range []string{
			f.Victory.Words(chance), f.Defeat.Words(chance), f.Rounds.Words(count), f.Deaths.Words(count), f.AnyDeath.Words(chance), f.Down.Words(count),
		} {
			rows[row+1] = append(rows[row+1], cell)
		}
	}
	page.Line("")
	for _, row := range rows {
		line := fmt.Sprintf("%-11s", row[0])
		for _, cell := range row[1:] {
			line += fmt.Sprintf("%-25s", cell)
		}
		page.Item(strings.TrimRight(line, " "))
	}
	page.Heading(fmt.Sprintf("%d runs with seed %d, from the sheets as the fight began. Brackets hold 95%% intervals. Deaths are the party's.", c.Runs, c.Seed))
	page.Line("The tactic: " + c.Tactic)
	if len(c.Guessed) > 0 {
		page.Line("Hidden hit points were rolled afresh for each run: " + names.List(c.Guessed, "and") + ".")
	}
}
