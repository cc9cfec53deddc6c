// Package rules holds the house rules, one to a file.
//
// A rule is a struct whose fields are its settings. Its file registers it, and
// it joins the game by implementing interfaces from package game's seams.go.
// Its test is the transcript ../testdata/rules/ID.txt.
package rules

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// uses lists features of the base game.
func uses(features ...game.Feature) []game.Feature { return features }

// list lists ids or words.
func list(words ...string) []string { return words }

// badSetting is what a Validator returns. For programmers it is a clause, and for a person a sentence.
func badSetting(format string, args ...any) error {
	return problem.Refuse("bad_setting", format, args...)
}

// flag is 1 for true, as a mark keeps it.
func flag(condition bool) int { return game.Either(condition, 1, 0) }

// goal returns the index of a rule's quest or milestone.
func goal(g *game.Game, rule, name string) (int, error) {
	var known []string
	for i, held := range g.World.Goals {
		if held.Rule != rule {
			continue
		}
		if known = append(known, held.Name); names.Same(held.Name, name) {
			return i, nil
		}
	}
	return -1, g.Refuse("no_such_goal", "Nothing called %.100q has been set.%s", name, names.Suggest(name, known))
}

// setGoal adds a goal, in place of any of the same name.
func setGoal(g *game.Game, added events.Goal) error {
	const most = 50
	if i, err := goal(g, added.Rule, added.Name); err == nil {
		g.World.Goals[i] = added
		return nil
	}
	if len(g.World.Goals) >= most {
		return g.Refuse("too_many", "There may be %d quests and milestones at a time.", most)
	}
	g.World.Goals = append(g.World.Goals, added)
	return nil
}

func goalOptions(g *game.Game, rule string) (options []decide.Option) {
	for _, held := range g.World.Goals {
		if held.Rule == rule {
			options = append(options, game.Plain(held.Name)...)
		}
	}
	return options
}
