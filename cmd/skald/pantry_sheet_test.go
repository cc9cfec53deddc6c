package main

import (
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/transcript"
)

func TestAPantrySheetShowsWhatItsRulesAreAbout(t *testing.T) {
	for preset, want := range map[string][]string{
		"classic": {"next level at 2000", "prowess: +1", "chain mail (armour 4)", "armour class 14"},
		"swift":   {"Slots 2 of 10", "armour stops: 2", "next level: at a milestone"},
		"wargame": {"wealth 4", "worth: about 40 gold", "armour 4 of 4", "pool: 1d6"},
	} {
		_, campaign, err := transcript.Play(`> {"type":"campaign.create","title":"Sheets","ruleset":"pantry","preset":"`+preset+`"}
> {"type":"adventurer.create","name":"Ash","class":"fighter","as_written":true,"coins":50,"gear":["chain mail"]}`, nil)
		if err != nil {
			t.Fatal(err)
		}
		var rows []string
		row := func(label string, values ...string) { rows = append(rows, label+" "+strings.Join(values, "; ")) }
		state := campaign.State()
		pantryRows(row, campaign.View(events.Viewer{}).Sheet(state, state.FindCharacter("Ash")))
		for _, words := range want {
			if sheet := strings.Join(rows, "\n"); !strings.Contains(sheet, words) {
				t.Errorf("under %s the sheet lacks %q:\n%s", preset, words, sheet)
			}
		}
	}
}
