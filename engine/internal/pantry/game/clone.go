package game

import (
	"cmp"
	"maps"

	"github.com/skald-journal/skald/events"
)

// These copy deeply, since a state must not be written to. What is empty
// becomes nil, as it does when a state is read from a snapshot.

func cloneList[T any](items []T) []T { return append([]T(nil), items...) }

func cloneEach[T any](items []T, clone func(T) T) []T {
	items = cloneList(items)
	for i := range items {
		items[i] = clone(items[i])
	}
	return items
}

func cloneMap[M ~map[string]int](numbers M) M {
	if len(numbers) == 0 {
		return nil
	}
	return maps.Clone(numbers)
}

func cloneOne[T any](item *T) *T {
	if item == nil {
		return nil
	}
	return new(*item)
}

func cloneFaces(faces map[string][]int) map[string][]int {
	var kept map[string][]int
	for purpose, listed := range faces {
		if len(listed) > 0 {
			if kept == nil {
				kept = map[string][]int{}
			}
			kept[purpose] = cloneList(listed)
		}
	}
	return kept
}

func cloneItem(item events.Item) events.Item {
	item.Tags = cloneList(item.Tags)
	return item
}

func cloneSheet(s events.PantrySheet) events.PantrySheet {
	s.Abilities, s.Shelved, s.Former, s.Defences = cloneMap(s.Abilities), cloneMap(s.Shelved), cloneMap(s.Former), cloneMap(s.Defences)
	s.Traits, s.Skills = cloneList(s.Traits), cloneList(s.Skills)
	s.HitDice, s.Pools, s.Intact, s.Felling = cloneList(s.HitDice), cloneList(s.Pools), cloneList(s.Intact), cloneOne(s.Felling)
	s.Conditions, s.Banked, s.Marks = cloneList(s.Conditions), cloneList(s.Banked), cloneMap(s.Marks)
	s.Spells = cloneEach(s.Spells, func(spell events.Spell) events.Spell {
		spell.Condition = cloneOne(spell.Condition)
		return spell
	})
	s.Gear, s.Figures = cloneEach(s.Gear, cloneItem), cloneList(s.Figures)
	return s
}

func cloneWorld(w events.World) events.World {
	w.Tasks, w.Marks = cloneList(w.Tasks), cloneMap(w.Marks)
	w.Goals = cloneEach(w.Goals, func(goal events.Goal) events.Goal {
		goal.Characters = cloneList(goal.Characters)
		return goal
	})
	return w
}

func cloneDeed(deed events.Deed) events.Deed {
	deed.Targets, deed.Faces = cloneList(deed.Targets), cloneFaces(deed.Faces)
	return deed
}

func cloneAction(a events.Action) events.Action {
	if a.Fight = cloneOne(a.Fight); a.Fight != nil {
		f := a.Fight
		f.Up, f.Marks, f.Postponed = cloneList(f.Up), cloneMap(f.Marks), cloneEach(f.Postponed, cloneDeed)
		f.Fighters = cloneEach(f.Fighters, func(fighter *events.Fighter) *events.Fighter {
			fighter = cmp.Or(cloneOne(fighter), &events.Fighter{})
			fighter.Intents, fighter.Marks, fighter.Faces = cloneEach(fighter.Intents, cloneDeed), cloneMap(fighter.Marks), cloneFaces(fighter.Faces)
			return fighter
		})
	}
	if a.Prompt = cloneOne(a.Prompt); a.Prompt != nil {
		a.Prompt.Answers = cloneList(a.Prompt.Answers)
	}
	a.Faces = cloneFaces(a.Faces)
	a.Blows = cloneEach(a.Blows, func(b events.Blow) events.Blow {
		b.Dice, b.Faces, b.Marks = cloneList(b.Dice), cloneList(b.Faces), cloneMap(b.Marks)
		b.Weapon, b.Condition = cloneItem(b.Weapon), cloneOne(b.Condition)
		return b
	})
	return a
}
