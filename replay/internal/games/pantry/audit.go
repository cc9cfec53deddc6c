package pantry

import (
	"reflect"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/kept"
	"github.com/skald-journal/skald/replay/internal/statistics"
)

// countLuck counts each attack, task and save toward its character's luck.
func countLuck(c *audit.Counter) audit.Tallier {
	return audit.Tallier{Add: func(entry projections.Entry) {
		roll, isOurs := entry.Data.(*events.PantryRolled)
		if !isOurs || entry.Correction != nil {
			return
		}
		left := roll.Dice
		for _, step := range roll.Steps {
			dice := left[:min(max(step.Dice, 0), len(left))]
			left = left[len(dice):]
			if slices.Contains([]string{"attack", "defence", "task", "save"}, step.For) && step.Odds != nil && step.Success != nil {
				sharers := []statistics.Group{c.Group(entry.Event, step.Character, roll.Grade)}
				c.Batch.AddContest(statistics.Contest{Sharers: sharers, Dice: c.Dice(entry.Event, dice), Chance: step.Odds.Chance(), Won: *step.Success})
			}
		}
	}}
}

func watch(*kept.Notes) func(*events.Event) string {
	return func(e *events.Event) string { return prose.When(audit.Is[*events.RulesChanged](e), audit.RuleChanges) }
}

func purpose(e *events.Event, die events.Die) string {
	return prose.When(audit.Is[*events.PantryRolled](e), die.Why+strings.TrimRight(": "+die.Card, ": "))
}

// isVeiledHealth reports whether e is a secret that holds nothing but the health of veiled creatures.
func isVeiledHealth(state *projections.State, e *events.Event) bool {
	changed, changes := e.Data.(*events.PantryChanged)
	return changes && len(e.Audience) > 0 && reflect.DeepEqual(*changed, events.PantryChanged{Sheets: changed.Sheets}) &&
		!slices.ContainsFunc(changed.Sheets, func(patch events.SheetPatch) bool {
			c := state.Character(patch.Character)
			return c == nil || c.Creature == nil || !c.Creature.Veiled || patch != events.SheetPatch{Character: c.ID, Health: patch.Health}
		})
}
