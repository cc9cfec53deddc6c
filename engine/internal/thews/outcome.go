package thews

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// judge applies the rules to the two sides' results.
func judge(conflict *projections.Conflict, total, target int) events.Outcome {
	o := events.Outcome{Winner: events.Opposition, Total: total, Target: target}
	margin, hasRivals := total-target, len(conflict.Rivals) > 0
	switch {
	case margin > 0, margin == 0 && (!hasRivals || conflict.Direct == "heroes"):
		o.Winner, o.Degrees = events.Heroes, margin/2
	case margin == 0 && conflict.Direct == "both":
		o.Winner = events.Tie
	case hasRivals:
		o.Degrees = -margin / 2
	}
	o.HeroesAchieve, o.OppositionAchieves = o.Winner == events.Heroes, o.Winner == events.Opposition
	if conflict.Kind == events.Fighting {
		o.HeroesAchieve, o.OppositionAchieves = hasRivals || margin >= -1, true
	}
	return o
}

// best returns the best result among the characters. Among equals, the first listed leads.
func best(results []events.Result, characters []string) events.Result {
	var leading events.Result
	for _, id := range characters {
		i := slices.IndexFunc(results, func(r events.Result) bool { return r.Character == id })
		if leading.Character == "" || results[i].Total > leading.Total {
			leading = results[i]
		}
	}
	return leading
}

func charactersOf(forces []events.Force) []string {
	ids := make([]string, len(forces))
	for i, f := range forces {
		ids[i] = f.Character
	}
	return ids
}

// outcome needs a result for everyone in the conflict.
func outcome(conflict *projections.Conflict, results []events.Result) *events.Outcome {
	opponent := events.Result{Total: fixedTarget}
	if isOpposed(conflict.Kind) {
		opponent = best(results, slices.Concat(conflict.Rivals, charactersOf(conflict.Foes)))
	}
	o := judge(conflict, best(results, slices.Concat(conflict.Heroes, charactersOf(conflict.Allies))).Total, opponent.Total)
	o.Leader, o.Opponent = best(results, conflict.Heroes).Character, opponent.Character
	switch hasRivals := len(conflict.Rivals) > 0; {
	case o.Winner == events.Heroes, !hasRivals && o.HeroesAchieve:
		o.Spender = o.Leader
	case hasRivals && o.Winner == events.Opposition:
		o.Spender = o.Opponent
	default:
		return &o
	}
	if conflict.Kind == events.Lore || conflict.Kind == events.Fighting && meansHarm(conflict, o.Spender) {
		o.Free = 1
	}
	return &o
}

// meansHarm reports it for the side that the character leads.
func meansHarm(conflict *projections.Conflict, leader string) bool {
	if choice, isHero := conflict.Choice(leader); isHero {
		return choice.Harm
	}
	return conflict.Harm
}

// woundable returns the heroes to whom the GM may give an injury on closing.
func woundable(state *projections.State, conflict *projections.Conflict) []string {
	o := conflict.Outcome
	struck := func(byWhom, leader string, achieves bool) bool {
		if conflict.Kind == events.Fighting {
			return achieves && meansHarm(conflict, leader) && (!conflict.Blocked || o.Winner == byWhom)
		}
		return conflict.Kind != events.Lore && o.Winner == byWhom
	}
	var heroes []string
	if struck(events.Opposition, o.Opponent, o.OppositionAchieves) {
		heroes = append(heroes, conflict.Heroes...)
	}
	if struck(events.Heroes, o.Leader, o.HeroesAchieve) {
		heroes = append(heroes, conflict.Rivals...)
	}
	return slices.DeleteFunc(heroes, func(id string) bool {
		return slices.Contains(conflict.Hurt, id) || state.Standing(state.Character(id)) == 0
	})
}
