package pantry

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/describe"
)

type describer struct{ describe.Describer }

// Describe is the game's part in package describe.
func Describe(shared describe.Describer) string {
	d := describer{shared}
	return cmp.Or(d.table(), d.fight())
}

func (d describer) table() string {
	switch data := d.Event.Data.(type) {
	case *events.RulesChanged:
		return d.rulesChanged(data)
	case *events.CreatureCreated:
		what := map[string]string{events.KindAdventurer: "an adventurer", events.KindHireling: "a hireling", events.KindMonster: "a monster"}[data.Kind]
		return d.Name(d.Event.ID) + " was made, " + what + prose.When(data.Class != "", " ("+data.Class+")")
	case *events.StakesSet:
		return fmt.Sprintf("at stake%s: %s%s. It needs %s: %s", prose.When(data.Character != "", " for "+d.Name(data.Character)), describe.Quote(data.Stakes),
			prose.When(data.Risk != "", "; on a failure, "+describe.Quote(data.Risk)), data.Needs, likelihood(data.Odds))
	case *events.PantryRolled:
		return stepWords(data.Steps, len(d.Event.Audience) > 0)
	case *events.TaskResolved:
		return d.taskResolved(data)
	case *events.Happened:
		return prose.When(data.Character != "", d.Name(data.Character)+" ") + data.Text + prose.When(data.Other != "", " "+d.Name(data.Other)) + describe.Because(data.Words)
	case *events.TimePassed:
		verb := map[string]string{"explore": "explored", "travel": "travelled", "rest": "rested"}[data.Activity]
		return "the party " + verb + " for " + prose.Count(data.Count, data.Unit) + describe.Because(data.Text)
	case *events.ClockChanged:
		return clockChanged(data)
	case *events.EncountersKept:
		if len(data.Lines) == 0 {
			return "the encounter table " + describe.Quote(data.Name) + " was put away"
		}
		return "the encounter table " + describe.Quote(data.Name) + " was kept" + describe.Because(strings.Join(data.Lines, "; "))
	case *events.ExperienceGained:
		return fmt.Sprintf("%s gained %d experience for %s, and has %d", d.Name(data.Character), data.Points, data.For, data.Total)
	case *events.LevelGained:
		return fmt.Sprintf("%s reached level %d", d.Name(data.Character), data.Level)
	case *events.PantryChanged:
		return d.pantryChanged(data)
	}
	return ""
}

// likelihood words an exact chance.
func likelihood(odds events.Likelihood) string {
	return fmt.Sprintf("%d in %d (%s%%)", odds.Ways, odds.OutOf, describe.Number(math.Round(1000*odds.Chance())/10))
}

// stepWords joins the working of a Pantry command. Stakes are left out where an event of their own has them.
func stepWords(steps []events.Step, withStakes bool) string {
	var said []string
	for _, step := range steps {
		if withStakes || step.For != events.ForStakes {
			said = append(said, strings.TrimSuffix(prose.Capitalise(step.Text), ".")+".")
		}
	}
	return strings.Join(said, " ")
}

func (d describer) rulesChanged(data *events.RulesChanged) string {
	var adopted, dropped, said []string
	for _, id := range data.Dropped {
		dropped = append(dropped, describe.Quote(ruleName(id)))
	}
	for _, rule := range data.Adopted {
		adopted = append(adopted, describe.Quote(ruleName(rule.ID))+ownSettings(rule))
	}
	for _, part := range []string{
		prose.When(data.Preset != "", "took the preset "+data.Preset), prose.When(len(adopted) > 0, "adopted "+describe.List(adopted)),
		prose.When(len(data.Dropped) > 0, "dropped "+describe.List(dropped)),
	} {
		if part != "" {
			said = append(said, part)
		}
	}
	if data.OpenMonsters != nil {
		said = append(said, "will "+prose.When(!*data.OpenMonsters, "not ")+"see new monsters' hit points")
	}
	text := describe.Sentence("the table " + cmp.Or(strings.Join(said, "; "), "kept its rules") + cmp.Or(describe.Because(data.Reason), "."))
	for _, refit := range data.Sheets {
		text += " " + describe.Sentence(d.Name(refit.Character)+": "+refit.Text)
	}
	return text
}

func (d describer) taskResolved(data *events.TaskResolved) string {
	outcome := func(success, failure string) string {
		return prose.When(data.Success, success) + prose.When(!data.Success, failure)
	}
	switch data.Kind {
	case events.TaskFate:
		return "fate said " + outcome("yes", "no") + describe.Because(data.Stakes)
	case events.TaskSave:
		return d.Name(data.Character) + outcome(" saved", " failed to save") + " against " + data.Stakes
	}
	return d.Name(data.Character) + outcome(" succeeded", " failed") + prose.When(data.Degree > 0, fmt.Sprintf(" with %d to spare", data.Degree)) + describe.Because(data.Stakes)
}

func clockChanged(data *events.ClockChanged) string {
	if data.Removed {
		return "the clock " + describe.Quote(data.Name) + " was put away"
	}
	text := fmt.Sprintf("the clock %s stands at %d of %d", describe.Quote(data.Name), data.Filled, len(data.Segments))
	if data.Filled > 0 && data.Filled <= len(data.Segments) {
		text += ", " + describe.Quote(data.Segments[data.Filled-1])
	}
	return text + describe.Because(data.Text)
}

func (d describer) pantryChanged(data *events.PantryChanged) string {
	var changed []string
	for _, patch := range data.Sheets {
		changed = append(changed, d.Name(patch.Character))
	}
	said := []string{stepWords(data.Steps, false)}
	if len(changed) > 0 {
		said = append(said, "Sheets changed: "+describe.List(changed)+".")
	}
	if action := data.Action; action != nil && action.Fight != nil && action.Prompt == nil {
		verb := map[string]string{"declare": "To declare: ", "act": "To act: "}[action.Fight.Stage]
		said = append(said, cmp.Or(prose.When(len(action.Fight.Up) > 0, verb+d.Names(action.Fight.Up)+"."), "The fight waits for the GM."))
	}
	return cmp.Or(strings.TrimSpace(strings.Join(said, " ")), "the table was brought up to date")
}

func (d describer) fight() string {
	switch data := d.Event.Data.(type) {
	case *events.FightStarted:
		return "a fight began: " + d.Names(data.Party) + " against " + d.Names(data.Foes) + describe.Because(data.Text)
	case *events.RoundStarted:
		return fmt.Sprintf("round %d began", data.Round)
	case *events.ActionDeclared:
		return d.Name(data.Character) + " declared: " + d.deed(data.Deed)
	case *events.ActionConcealed:
		return d.Name(data.Character) + " chose unseen: " + d.deed(data.Deed)
	case *events.AttackMade:
		return d.Name(data.Attacker) + prose.When(data.Hit, " hit ") + prose.When(!data.Hit, " missed ") + d.Name(data.Target) + with(data.Weapon) +
			prose.When(data.Critical, ", critically") + prose.When(data.Fumble, ", and fumbled") + describe.Because(data.Text)
	case *events.SpellCast:
		return d.Name(data.Caster) + " cast " + data.Spell + prose.When(len(data.Targets) > 0, " on "+d.Names(data.Targets)) + describe.Because(data.Text)
	case *events.DamageTaken:
		return fmt.Sprintf("%s took %d damage%s%s", d.Name(data.Character), data.Amount, left(data.Left, *cmp.Or(data.Pools, new([]events.Pool))...), describe.Because(data.Cause))
	case *events.HealingReceived:
		return fmt.Sprintf("%s was healed by %d%s%s%s", d.Name(data.Character), data.Amount, left(data.Left),
			prose.When(data.Revived, ", and came round"), describe.Because(data.Cause))
	case *events.CreatureFell:
		return d.Name(data.Character) + prose.When(data.Dead, " was killed") + prose.When(!data.Dead, " was put out of action") +
			prose.When(data.By != "", " by "+d.Name(data.By))
	case *events.CreatureFled:
		return d.Name(data.Character) + prose.When(data.Rule != "", " lost heart and") + " left the fight" + describe.Because(data.Text)
	case *events.ChoiceOffered:
		return d.Name(data.Character) + " must choose" + ": " + data.Question
	case *events.FightEnded:
		return "the fight ended after " + prose.Count(data.Rounds, "round") + prose.When(data.Winner != "", ", won by the "+data.Winner) + describe.Because(data.Text)
	}
	return ""
}

func (d describer) deed(deed events.Deed) string {
	return spaced(deed.Do) + prose.When(len(deed.Targets) > 0, " "+d.Names(deed.Targets)) + with(deed.With) + describe.Because(deed.Text)
}

func with(means string) string { return prose.When(means != "", " with "+means) }

func left(points *int, pools ...events.Pool) string {
	if points == nil {
		return ""
	}
	has := []string{strings.Replace(prose.Count(*points, "hit point"), "-", "−", 1)}
	for _, pool := range pools {
		has = append(has, fmt.Sprintf("%d %s", pool.Left, pool.Name))
	}
	return ", and has " + describe.List(has)
}
