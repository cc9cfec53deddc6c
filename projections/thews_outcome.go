package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// The engine decides a conflict by these, and a corrected one is read by them. Folding never runs them.

// Judge applies the rules to the two sides' results.
func (c *Conflict) Judge(total, target int) events.Outcome {
	o := events.Outcome{Winner: events.Opposition, Total: total, Target: target}
	margin, hasRivals := total-target, len(c.Rivals) > 0
	switch {
	case margin > 0, margin == 0 && (!hasRivals || c.Direct == "heroes"):
		o.Winner, o.Degrees = events.Heroes, margin/2
	case margin == 0 && c.Direct == "both":
		o.Winner = events.Tie
	case hasRivals:
		o.Degrees = -margin / 2
	}
	o.HeroesAchieve, o.OppositionAchieves = o.Winner == events.Heroes, o.Winner == events.Opposition
	if c.Kind == events.Fighting {
		o.HeroesAchieve, o.OppositionAchieves = hasRivals || margin >= -1, true
	}
	return o
}

// OutcomeOf needs a result for everyone in the conflict. The fixed target counts if nobody opposes the heroes.
func (c *Conflict) OutcomeOf(results []events.Result, fixedTarget int) *events.Outcome {
	opponent := events.Result{Total: fixedTarget}
	if opposition := withForces(c.Rivals, c.Foes); len(opposition) > 0 {
		opponent = best(results, opposition...)
	}
	o := c.Judge(best(results, withForces(c.Heroes, c.Allies)...).Total, opponent.Total)
	o.Leader, o.Opponent = best(results, c.Heroes...).Character, opponent.Character
	switch hasRivals := len(c.Rivals) > 0; {
	case o.Winner == events.Heroes, !hasRivals && o.HeroesAchieve:
		o.Spender = o.Leader
	case hasRivals && o.Winner == events.Opposition:
		o.Spender = o.Opponent
	default:
		return &o
	}
	if c.Kind == events.Lore || c.Kind == events.Fighting && c.MeansHarm(o.Spender) {
		o.Free = 1
	}
	return &o
}

// MeansHarm reports it for the side that the character leads.
func (c *Conflict) MeansHarm(leader string) bool {
	if choice, isHero := c.Choice(leader); isHero {
		return choice.Harm
	}
	return c.Harm
}

// best returns the best result among the characters. Among equals, the first listed leads.
func best(results []events.Result, characters ...string) (leading events.Result) {
	for _, id := range characters {
		result, _ := first(results, func(result events.Result) bool { return result.Character == id })
		if leading.Character == "" || result.Total > leading.Total {
			leading = result
		}
	}
	return leading
}

func withForces(heroes []string, forces []events.Force) []string {
	all := slices.Clone(heroes)
	for _, force := range forces {
		all = append(all, force.Character)
	}
	return all
}
