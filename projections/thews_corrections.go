package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// A recount is a conflict's throws so far, as the right faces have them.
type recount struct {
	// dice are the last throw's, and results everyone's latest.
	dice    []events.Die
	results []events.Result
	// winner is the GM's word, if it was given after the last throw.
	winner  string
	changed bool
}

// correctedThrow returns e as the right faces have it. Its outcome also rests on the conflict's earlier throws.
func (s sight) correctedThrow(e *events.Event) (*events.Event, error) {
	r, err := s.recount(e)
	if err != nil || !r.changed {
		return e, err
	}
	then, err := At(s.past, e.Seq)
	if err != nil || then.Conflict() == nil {
		return e, err
	}
	throw := *e.Throw()
	throw.Dice, throw.Results = r.dice, slices.Clone(throw.Results)
	for i, result := range throw.Results {
		throw.Results[i] = best(r.results, result.Character)
	}
	if throw.Outcome != nil {
		throw.Outcome = r.outcome(then.Conflict())
	}
	switch data := e.Data.(type) {
	case *events.ConflictOpposed:
		return withData(e, &events.ConflictOpposed{Throw: throw}), nil
	case *events.ConflictRerolled:
		// The odds of a re-roll rest on the results that it leaves standing.
		if slices.ContainsFunc(then.Conflict().Results, func(played events.Result) bool {
			return played.Character != data.Hero && played.Total != best(r.results, played.Character).Total
		}) {
			throw.Odds = nil
		}
		return withData(e, &events.ConflictRerolled{Hero: data.Hero, Throw: throw}), nil
	}
	return withData(e, &events.ConflictRolled{Throw: throw}), nil
}

func (s sight) recount(last *events.Event) (r recount, err error) {
	throws, err := s.throwsUntil(last)
	if err != nil {
		return r, err
	}
	decided := last.Seq
	for _, e := range throws {
		corrections, err := s.corrections(e.Seq)
		if err != nil {
			return r, err
		}
		r.dice = e.Roll().Dice
		for _, note := range corrections {
			fix := note.Data.(*events.RollCorrected)
			if r.dice, r.changed = fix.Dice, true; fix.Winner != "" && note.Seq > decided {
				r.winner, decided = fix.Winner, note.Seq
			}
		}
		for _, result := range e.Throw().Results {
			r.record(result)
		}
	}
	return r, nil
}

// throwsUntil returns a conflict's throws that stood when the last fell, in order.
func (s sight) throwsUntil(last *events.Event) ([]*events.Event, error) {
	throws := []*events.Event{last}
	for seq := last.Seq - 1; seq > 0 && !isFirstThrow(throws[0]); seq-- {
		if struck := s.mark(seq).Retracted; struck != 0 && struck < last.Seq {
			continue
		}
		e, err := s.event(seq)
		if err != nil {
			return nil, err
		}
		if e.Throw() != nil {
			throws = slices.Insert(throws, 0, e)
		}
	}
	return throws, nil
}

func isFirstThrow(e *events.Event) bool {
	_, is := e.Data.(*events.ConflictRolled)
	return is
}

func (r *recount) record(result events.Result) {
	highest := 0
	for _, die := range r.dice {
		if die.Character == result.Character {
			highest = max(highest, die.Face)
		}
	}
	if highest > 0 {
		result.Total = highest + result.Modifier
	}
	r.results = with(without(r.results, func(old events.Result) bool { return old.Character == result.Character }), result)
}

// outcome is what the engine would have made of the results, unless the GM named another winner, who gets no degrees.
func (r recount) outcome(c *Conflict) *events.Outcome {
	o := c.OutcomeOf(r.results, c.Outcome.Target)
	if r.winner != "" && r.winner != o.Winner {
		bothAchieve := r.winner == events.Tie && c.Kind == events.Fighting
		o.Winner, o.Degrees, o.Spender, o.Free = r.winner, 0, "", 0
		o.HeroesAchieve, o.OppositionAchieves = r.winner == events.Heroes || bothAchieve, r.winner == events.Opposition || bothAchieve
	}
	return o
}

// correctedConflict returns a state's open conflict with the right totals and outcome. What is left to spend, and who
// may spend it, stay as they were played. So does the rest if the past cannot be read, since a Stage never fails.
func (s sight) correctedConflict(state *State) *Conflict {
	c := state.Conflict()
	isNoted := false
	for seq := c.Seq; c.Fallen && !isNoted && seq <= state.Seq; seq++ {
		isNoted = len(s.mark(seq).Notes) > 0
	}
	for seq := state.Seq; isNoted && seq > c.Seq; seq-- {
		e, err := s.event(seq)
		if err != nil {
			break
		}
		if struck := s.mark(seq).Retracted; e.Throw() == nil || struck != 0 && struck <= state.Seq {
			continue
		}
		r, err := s.recount(e)
		if err != nil || !r.changed {
			break
		}
		right := *c
		if right.Results = r.results; c.Outcome != nil {
			right.Outcome = r.outcome(c)
			right.Outcome.Spender = c.Outcome.Spender
		}
		return &right
	}
	return c
}
