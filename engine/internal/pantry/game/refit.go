package game

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

// ChangeRules puts another book in force, refits the creatures' sheets to it, and says what changed.
func (g *Game) ChangeRules(next *Book, creatures []*Creature) *events.RulesChanged {
	old, change := g.Book, &events.RulesChanged{}
	var before []events.PantrySheet
	for _, c := range Either(g.Recording(), creatures, nil) {
		before = append(before, cloneSheet(c.PantrySheet))
	}
	differs := func(from, to *Book, id string) bool {
		return !to.Has(id) || !bytes.Equal(from.find(id).settings, to.find(id).settings)
	}
	for rule := range Each[Dropper](g) {
		if !next.Has(g.rule) {
			for _, c := range creatures {
				rule.Drop(g, c)
			}
		}
	}
	g.Book = next
	for rule := range Each[Adopter](g) {
		if !old.Has(g.rule) {
			for _, c := range creatures {
				rule.Adopt(g, c)
			}
		}
	}
	for rule := range Each[Retuner](g) {
		if old.Has(g.rule) && differs(next, old, g.rule) {
			for _, c := range creatures {
				rule.Retune(g, c)
			}
		}
	}
	// The odds that were stated for a called task may hold no longer.
	g.World.Tasks = nil
	g.World.Goals = slices.DeleteFunc(g.World.Goals, func(goal events.Goal) bool { return !next.Has(goal.Rule) })
	for i, c := range creatures {
		// One rule's part of a sheet may rest on a later one's.
		g.Refresh(c)
		if g.Refresh(c); g.Recording() && !c.IsMonster() && c.Fate == "" {
			change.Sheets = append(change.Sheets, events.Refit{Character: c.ID, Text: differences(before[i], c.PantrySheet)})
		}
	}
	for _, held := range old.rules {
		if !next.Has(held.ID) {
			change.Dropped = append(change.Dropped, held.ID)
		}
	}
	for _, held := range next.InForce() {
		if differs(next, old, held.ID) {
			change.Adopted = append(change.Adopted, held)
		}
	}
	return change
}

// differences says how a sheet changed.
func differences(before, after events.PantrySheet) string {
	var changes []string
	old, now := outline(before), outline(after)
	for i, part := range old {
		if part[1] != now[i][1] {
			changes = append(changes, fmt.Sprintf("%s %s → %s", part[0], cmp.Or(part[1], "none"), cmp.Or(now[i][1], "none")))
		}
	}
	return cmp.Or(strings.Join(changes, "; "), "unchanged")
}

// outline lists the parts of a sheet that a change of rules can touch, each with its name.
func outline(s events.PantrySheet) [][2]string {
	number := func(n int) string { return prose.When(n != 0, strconv.Itoa(n)) }
	var pools, supplies, conditions, marks []string
	for _, pool := range s.Pools {
		pools = append(pools, fmt.Sprintf("%s %d of %d", pool.Name, pool.Left, pool.Max))
	}
	for _, item := range s.Gear {
		if item.Usage+item.Points > 0 {
			supplies = append(supplies, ItemWords(item))
		}
	}
	for _, condition := range s.Conditions {
		conditions = append(conditions, condition.Name)
	}
	for _, mark := range slices.Sorted(maps.Keys(s.Marks)) {
		marks = append(marks, fmt.Sprintf("%s %d", mark, s.Marks[mark]))
	}
	var parts [][2]string
	for _, ability := range AllAbilities {
		parts = append(parts, [2]string{ability, abilityValue(s.Build, ability)})
	}
	return append(parts, [][2]string{
		{"traits", strings.Join(s.Traits, ", ")},
		{"hit points", prose.When(!s.Unused, fmt.Sprintf("%d of %d", s.HP, s.MaxHP))}, {"pools", strings.Join(pools, ", ")},
		{"hit dice", Faces(s.Intact)}, {"armour class", strconv.Itoa(s.ArmourClass)}, {"next level at", number(s.NextLevel)},
		{"conditions", strings.Join(conditions, ", ")}, {"coins", number(s.Coins)}, {"wealth", number(s.Wealth)},
		{"slots", prose.When(s.Slots > 0, fmt.Sprintf("%d of %d", s.Load, s.Slots))}, {"supplies", strings.Join(supplies, ", ")},
		{"windfall", number(s.Windfall)}, {"banked dice", number(len(s.Banked))}, {"notes", strings.Join(marks, ", ")},
	}...)
}

// abilityValue is empty for an ability that is not on the sheet.
func abilityValue(build events.Build, ability string) string {
	value, has := build.Abilities[ability]
	return prose.When(has, prose.When(build.Scale != "" && value >= 0, "+")+strconv.Itoa(value))
}

// AbilityWords lists a sheet's abilities.
func AbilityWords(build events.Build) string {
	var listed []string
	for _, ability := range AllAbilities {
		if value := abilityValue(build, ability); value != "" {
			listed = append(listed, ability+" "+value)
		}
	}
	return strings.Join(listed, ", ")
}
