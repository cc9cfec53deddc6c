package main

import (
	"fmt"
	"strings"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
)

type rulesCommand struct {
	Rule string `arg:"" optional:"" help:"A rule's id or a chapter, to see the settings too."`
	jsonFlag
}

func (r *rulesCommand) Run(con *console) error {
	catalogue, write := engine.HouseRules(), writeCatalogue
	if r.Rule != "" {
		var known []string
		kept := catalogue.Rules[:0]
		for _, rule := range catalogue.Rules {
			if known = append(known, rule.ID, rule.Chapter); names.Same(rule.ID, r.Rule) || names.Same(rule.Chapter, r.Rule) {
				kept = append(kept, rule)
			}
		}
		if catalogue.Rules, write = kept, writeRules; len(kept) == 0 {
			return fmt.Errorf("there is no rule or chapter %q.%s \"skald rules\" lists them", r.Rule, names.Suggest(r.Rule, known))
		}
	}
	if r.JSON {
		return con.printJSON(catalogue)
	}
	return con.print(func(page *terminal.Page) { write(page, catalogue) })
}

func writeCatalogue(page *terminal.Page, catalogue engine.Catalogue) {
	page.Line(`House rules for the pantry ruleset. "skald rules ID" shows one with its settings.`)
	for i, rule := range catalogue.Rules {
		if i == 0 || catalogue.Rules[i-1].Chapter != rule.Chapter {
			page.Heading(rule.Chapter)
		}
		page.Item(fmt.Sprintf("%-23s %s", rule.ID, rule.Summary))
	}
	page.Heading("presets")
	for _, preset := range catalogue.Presets {
		page.Item(fmt.Sprintf("%-23s %s", preset.Name, preset.Summary))
	}
}

func writeRules(page *terminal.Page, catalogue engine.Catalogue) {
	for i, rule := range catalogue.Rules {
		if i > 0 {
			page.Line("")
		}
		page.Line(rule.ID + ": " + rule.Name)
		page.Item(rule.Summary)
		for _, setting := range rule.Guide {
			page.Item(fmt.Sprintf("%s = %s", setting.Name, rule.Settings[setting.Name]))
			page.Item("    " + setting.Meaning + prose.When(setting.Values != "", " ("+setting.Values+")"))
		}
		for _, row := range []struct {
			label string
			items []string
		}{{"Needs", rule.Needs}, {"Excludes", rule.Excludes}, {"Commands", rule.Commands}, {"Deeds", rule.Deeds}, {"Sheets", []string{rule.Sheets}}} {
			if text := strings.Join(row.items, ", "); text != "" {
				page.Item(row.label + ": " + text)
			}
		}
	}
}
