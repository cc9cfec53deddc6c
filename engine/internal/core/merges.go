package core

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

// maxMerges is as many as the characters that an import can make.
const maxMerges = 1000

var mergeCommands = []decide.Spec{
	decide.Define[merge]("character.merge", decide.GMOnly, "Make two characters one, in past entries, the story and the statistics too.").Anytime(),
	decide.Define[unmerge]("character.unmerge", decide.GMOnly, "Undo a merge.").Anytime(),
}

type merge struct {
	Character string `json:"character" doc:"The one whose sheet goes. Its name goes on finding the other."`
	Into      string `json:"into" doc:"The one whose name and sheet stay."`
}

func (c *merge) Decide(d *decide.Decision) error {
	old, oldErr := d.Character(c.Character)
	into, intoErr := d.Character(c.Into)
	if err := cmp.Or(oldErr, intoErr); err != nil {
		return err
	}
	if err := mergeable(d, old, into); err != nil {
		return err
	}
	d.Emit(&events.CharacterMerged{Character: old.ID, Name: old.Name, Into: into.ID})
	return nil
}

func mergeable(d *decide.Decision, old, into *projections.Character) error {
	for _, c := range []*projections.Character{old, into} {
		if c.Kind != events.KindCharacter && c.Kind != events.KindBystander {
			return problem.Refuse("cannot_merge", "%s has a sheet that the rules play by, and cannot be merged. Rename or retire one of the two instead.", c.Name)
		}
	}
	switch {
	case old == into:
		return problem.Refuse("same_character", "Both of those are %s already.", into.Name)
	case len(old.Counters)+len(old.Rolls) > 0 && into.Kind == events.KindBystander:
		return problem.Refuse("no_counters", "%s is a bystander, and cannot take %s's counters or rolls. Merge them the other way round.", into.Name, old.Name)
	case len(old.Counters)+len(into.Counters) > decide.MaxCounters, len(old.Notes)+len(into.Notes) > maxNotes:
		return problem.Refuse("too_many", "A sheet holds at most %d counters and %d notes, and these two have more between them. Remove some first.", decide.MaxCounters, maxNotes)
	case len(old.Rolls)+len(into.Rolls) > decide.MaxRolls:
		return problem.Refuse("too_many", "A sheet holds at most %d named rolls, and these two have more between them. Remove some first.", decide.MaxRolls)
	case len(d.State.Merges) >= maxMerges:
		return problem.Refuse("too_many", "A campaign may have at most %d merged characters.", maxMerges)
	}
	return nil
}

type unmerge struct {
	Character string `json:"character" doc:"The name or id that it had before the merge."`
}

func (c *unmerge) Decide(d *decide.Decision) error {
	merged := d.State.FindMerge(c.Character)
	if merged == nil {
		character, err := d.Character(c.Character)
		if err != nil {
			return err
		}
		return problem.Refuse("not_merged", "%s has not been merged into anyone. Name the character whose sheet went.", character.Name)
	}
	old := merged.Character
	if err := unmergeable(d, old); err != nil {
		return err
	}
	d.Emit(&events.CharacterUnmerged{Character: old.ID, Name: old.Name, From: merged.Into})
	return nil
}

func unmergeable(d *decide.Decision, old *projections.Character) error {
	if holder := d.State.FindCharacter(old.Name); holder != nil && names.Same(holder.Name, old.Name) {
		return problem.Refuse("name_taken", "Another character is called %s now. Rename that one first.", holder.Name)
	}
	return nil
}

func mergeMoves(d *decide.Decision, c *projections.Character) (moves []decide.Move) {
	if !d.IsGM() {
		return nil
	}
	others := decide.CharacterOptions(slices.DeleteFunc(slices.Clone(d.State.Characters), func(into *projections.Character) bool { return mergeable(d, c, into) != nil }))
	folded := make(map[string]string, len(others))
	for _, other := range others {
		folded[other.Label] = names.Fold(other.Label)
	}
	slices.SortFunc(others, func(a, b decide.Option) int { return cmp.Compare(folded[a.Label], folded[b.Label]) })
	if len(others) > 0 {
		moves = append(moves, characterMove(c, "Merge into another", "character.merge", decide.Choice.Ask("into", c.Name+" is really", others...).Needed()).
			Advised("The one you choose keeps its name, and takes "+c.Name+"'s lines, rolls, counters and notes. It can be undone."))
	}
	var merged []decide.Option
	for _, each := range d.State.MergesInto(c) {
		if old := each.Character; unmergeable(d, old) == nil {
			merged = append(merged, decide.Option{Value: old.ID, Label: old.Name})
		}
	}
	if len(merged) > 0 {
		moves = append(moves, decide.NewMove(c.Name, "Undo a merge", "character.unmerge", nil, decide.Choice.Ask("character", "Give a sheet back to", merged...).Needed()))
	}
	return moves
}

// undoMergeMoves returns none unless e is a merge that stands.
func undoMergeMoves(d *decide.Decision, e *events.Event, label string) []decide.Move {
	data, isMerge := e.Data.(*events.CharacterMerged)
	if !isMerge || !d.Accepts(&unmerge{Character: data.Character}) || d.State.FindMerge(data.Character).Into != data.Into {
		return nil
	}
	return []decide.Move{decide.NewMove(decide.GroupTable, label, "character.unmerge", decide.Settled{"character": data.Character}).
		Confirmed(data.Name + " has a sheet again, with the lines and rolls from before the merge.")}
}
