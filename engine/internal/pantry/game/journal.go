package game

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Run plays something on a working copy of the table, and journals what came of it.
func Run(d *decide.Decision, input *Input, play func(*Game) error) error {
	g, err := Open(d.State, d.Seat)
	if err != nil {
		return err
	}
	g.decision = d
	if err := g.loadTray(input); err != nil {
		return err
	}
	if err := play(g); err != nil {
		if g.dice.drawn {
			return fmt.Errorf("a Pantry command was refused after its dice were drawn, which is a bug: %s", err.Error())
		}
		return err
	}
	if !g.secret {
		g.Proceed()
	}
	if g.dice.misfit != nil {
		return g.dice.misfit
	}
	g.journal()
	return nil
}

// Decision returns the command being decided, for what all rulesets share.
func (g *Game) Decision() *decide.Decision { return g.decision }

// journal emits the dice, then what happened, then the sheets. Whatever is secret comes at the end.
func (g *Game) journal() {
	d, waiting := g.decision, g.clearTray()
	g.World.Tasks = slices.DeleteFunc(g.World.Tasks, func(task events.Task) bool {
		c := g.Creature(task.Character)
		return c == nil || c.Fate != ""
	})
	if g.secret {
		d.EmitTo(d.Audience(true), g.rolled())
		return
	}
	open, veiled := g.changes(waiting)
	hasDice := len(g.dice.fallen) > 0
	if hasDice && !g.record.veiled {
		d.Emit(g.rolled())
	}
	if !hasDice {
		Either(g.record.veiled, veiled, open).Steps = g.record.steps
	}
	told := g.record.told
	if !reflect.ValueOf(*open).IsZero() {
		told = append(told, open)
	}
	// The last event holds the input, which is sealed with it. So an open one goes last unless the input is a secret.
	last := len(told)
	if d.Rules >= decide.RulesWithSaw && !g.record.veiled && !d.SecretInput && last > 0 && len(d.Events)+last > 1 {
		last--
	}
	for _, payload := range told[:last] {
		d.Emit(payload)
	}
	// The acting seat is left out: it may be the player who struck the monster.
	gm := events.Audience{string(events.GM)}
	if hasDice && g.record.veiled {
		d.EmitTo(gm, g.rolled())
	}
	if !reflect.ValueOf(*veiled).IsZero() {
		d.EmitTo(gm, veiled)
	}
	for _, payload := range told[last:] {
		d.Emit(payload)
	}
	for _, hidden := range g.record.hidden {
		d.EmitTo(hidden.audience, hidden.payload)
	}
}

// clearTray returns the typed faces that wait for a prompt's answer, and notes those that were not needed.
func (g *Game) clearTray() map[string][]int {
	if g.dice.told < len(g.dice.fallen) {
		panic("game: a rule rolled dice and did not say why")
	}
	waiting := map[string][]int{}
	for _, faces := range []map[string][]int{g.dice.carried, g.dice.typed} {
		for purpose, listed := range faces {
			waiting[purpose] = append(waiting[purpose], listed...)
		}
	}
	if len(g.record.hidden) > 0 {
		return nil // The input is secret, so nothing open may speak of it.
	}
	if len(g.dice.cards) > 0 {
		g.remark("Cards typed in, and not needed: " + strings.Join(g.dice.cards, ", ") + ".")
	}
	if g.Prompt != nil && !g.secret && !g.record.veiled {
		return waiting
	}
	g.leaveUnused(waiting)
	return nil
}

func (g *Game) rolled() *events.PantryRolled {
	rolled := &events.PantryRolled{Stakes: g.record.stakes, Steps: g.record.steps, Rules: g.record.cited}
	rolled.Roll = cmp.Or(g.dice.roller, &decide.Roller{}).Roll(g.dice.fallen)
	if i := slices.IndexFunc(rolled.Steps, func(step events.Step) bool { return step.Dice > 0 }); i >= 0 {
		rolled.For, rolled.Character = rolled.Steps[i].For, rolled.Steps[i].Character
	}
	return rolled
}

// changes returns what differs from the state, apart for what everyone may see and what only the GM may.
func (g *Game) changes(waiting map[string][]int) (open, veiled *events.PantryChanged) {
	open, veiled = &events.PantryChanged{}, &events.PantryChanged{}
	for _, character := range g.touched() {
		c := g.creatures[character.ID]
		c.ArmourClass = g.ArmourClass(c)
		g.writeFigures(c)
		old, now := character.Creature.PantrySheet, cloneSheet(c.PantrySheet)
		patch := events.SheetPatch{
			Character: c.ID, Build: ifChanged(old.Build, now.Build), Health: ifChanged(old.Health, now.Health),
			Status: ifChanged(old.Status, now.Status), Kit: ifChanged(old.Kit, now.Kit),
		}
		if c == g.record.exposed || old.Veiled != now.Veiled {
			c.useHealth()
			patch.Health = &now.Health
		}
		if c.Veiled && patch.Health != nil {
			veiled.Sheets, patch.Health = append(veiled.Sheets, events.SheetPatch{Character: c.ID, Health: patch.Health}), nil
		}
		if patch != (events.SheetPatch{Character: c.ID}) {
			open.Sheets = append(open.Sheets, patch)
		}
	}
	action := events.Action{Fight: g.Fight, Prompt: g.Prompt, Faces: waiting}
	for _, b := range g.blows {
		action.Blows = append(action.Blows, b.Blow)
	}
	open.World = ifChanged(g.State.Pantry.World, cloneWorld(g.World))
	open.Action = ifChanged(g.State.Pantry.Action, cloneAction(action))
	return open, veiled
}

// touched returns the characters that have a working copy, in the order that they were made.
// It looks from both ends until it has them all: the party was made first, and its foes last.
func (g *Game) touched() []*projections.Character {
	var early, late []*projections.Character
	for rest := g.decision.State.Characters; len(rest) > 0 && len(early)+len(late) < len(g.creatures); {
		if g.creatures[rest[0].ID] != nil {
			early = append(early, rest[0])
		}
		if rest = rest[1:]; len(rest) > 0 {
			last := len(rest) - 1
			if g.creatures[rest[last].ID] != nil {
				late = append(late, rest[last])
			}
			rest = rest[:last]
		}
	}
	slices.Reverse(late)
	return append(early, late...)
}

func ifChanged[T any](old, now T) *T {
	if reflect.DeepEqual(old, now) {
		return nil
	}
	return &now
}
