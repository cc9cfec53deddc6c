package pantry

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/describe"
)

func explain(x *audit.Explainer) error {
	if roll, isOurs := x.Entry.Data.(*events.PantryRolled); isOurs {
		return explainSteps(x, roll)
	}
	return nil
}

func explainSteps(x *audit.Explainer, roll *events.PantryRolled) error {
	var odds []string
	dice := x.Dice
	for _, step := range roll.Steps {
		said, rule := stepWords([]events.Step{step}, true), prose.When(step.Rule != "", describe.Quote(ruleName(step.Rule)))
		if rule != "" {
			said = strings.TrimSuffix(said, ".") + ", under " + rule + "."
		}
		if step.For == events.ForStakes {
			x.Stakes = append(x.Stakes, said)
			continue
		}
		x.Arithmetic = append(x.Arithmetic, said)
		purpose := strings.ReplaceAll(step.For, "_", " ")
		for i := range min(max(step.Dice, 0), len(dice)) {
			dice[i].Text = strings.ReplaceAll(dice[i].Text, "_", " ") + ", under " + cmp.Or(rule, "the base game")
		}
		dice = dice[min(max(step.Dice, 0), len(dice)):]
		// A step whose dice were corrected has odds and no result.
		if step.Odds != nil && (step.Success != nil || x.Entry.Correction != nil) {
			who, result := map[bool]string{true: " of " + x.Name(step.Character)}[step.Character != ""], ""
			if step.Success != nil {
				result = map[bool]string{true: ", and did", false: ", and did not"}[*step.Success]
			}
			odds = append(odds, fmt.Sprintf("The %s roll%s had %s of going well%s.", purpose, who, likelihood(*step.Odds), result))
		}
	}
	x.Odds.Text = cmp.Or(strings.Join(odds, " "), "There are no odds: these dice gave an amount or an order, and could neither succeed nor fail.")
	if x.Entry.Correction != nil {
		x.Arithmetic = append(x.Arithmetic, audit.StandsAsPlayed)
	}
	return cmp.Or(followCommand(x), explainHouseRules(x, roll.Rules))
}

// followCommand lists what the roll's own command went on to record.
func followCommand(x *audit.Explainer) error {
	for entry, err := range x.View.Entries(projections.Query{After: x.Seq, Until: x.Entry.Last}) {
		if err != nil {
			return err
		}
		changed, isBookkeeping := entry.Data.(*events.PantryChanged)
		if !isBookkeeping {
			x.Followed = append(x.Followed, audit.LineOf(x.View, entry))
			continue
		}
		for _, patch := range changed.Sheets {
			x.Involved = append(x.Involved, patch.Character)
		}
	}
	return nil
}

// explainHouseRules reads the settings from the roll's own event, so a later change of rules cannot alter them.
func explainHouseRules(x *audit.Explainer, cited []events.HouseRule) error {
	for _, rule := range cited {
		x.Rules = append(x.Rules, audit.RuleThen{HouseRule: rule})
	}
	for entry, err := range x.View.Entries(projections.Query{Until: x.Entry.Last, Types: audit.TypesOf(&events.RulesChanged{})}) {
		if err != nil {
			return err
		}
		if entry.Retraction != nil && entry.Retraction.Seq < x.Seq {
			continue
		}
		change := entry.Data.(*events.RulesChanged)
		for i, rule := range x.Rules {
			if slices.Contains(change.Dropped, rule.ID) {
				x.Rules[i].Adopted = 0
			}
			if slices.ContainsFunc(change.Adopted, func(adopted events.HouseRule) bool {
				return adopted.ID == rule.ID && bytes.Equal(adopted.Settings, rule.Settings)
			}) {
				x.Rules[i].Adopted = entry.Seq
			}
		}
	}
	for _, rule := range x.Rules {
		since := map[bool]string{true: fmt.Sprintf("since event %d", rule.Adopted), false: "for this fight alone"}[rule.Adopted > 0]
		settings := settingWords(rule.HouseRule, nil)
		x.Arithmetic = append(x.Arithmetic, fmt.Sprintf("The rule %s was in force %s%s.", describe.Quote(ruleName(rule.ID)), since, prose.When(settings != "", " ("+settings+")")))
	}
	return nil
}
