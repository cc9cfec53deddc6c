package thews

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// throws is embedded in the commands in which a conflict's dice can fall.
type throws struct{}

// Redo implements decide.Redoer. Until a conflict's result is spent on something, nothing rests on it.
func (throws) Redo(d *decide.Decision, played decide.Played) (*decide.Redo, error) {
	conflict, roll := d.State.Conflict(), played.Roll()
	if conflict == nil || conflict.ID != roll.Throw().Conflict || conflict.Spent {
		return nil, nil
	}
	standing, err := standingThrows(d, conflict)
	if err != nil || slices.ContainsFunc(standing, func(e projections.Entry) bool { return e.Correction != nil && e.Correction.Winner != "" }) {
		return nil, err
	}
	return &decide.Redo{Decide: func(fix *events.RollCorrected, _ decide.Entropy) error {
		d.Emit(fix)
		// The GM's word for another winner than the dice give is for the story alone.
		if right := recount(conflict, standing, fix); fix.Winner == "" || right.Outcome != nil && fix.Winner == right.Outcome.Winner {
			d.Emit(right)
		}
		return nil
	}}, nil
}

func standingThrows(d *decide.Decision, conflict *projections.Conflict) (standing []projections.Entry, err error) {
	for e, err := range projections.Range(d.Past, conflict.Seq, d.Before.Seq) {
		if err != nil {
			return nil, err
		}
		if e.Throw() != nil && d.Past.Mark(e.Seq).Retracted == 0 {
			entry, err := d.Entry(e)
			if err != nil {
				return nil, err
			}
			standing = append(standing, entry)
		}
	}
	return standing, nil
}

// recount gives each character the highest face of its latest throw.
func recount(conflict *projections.Conflict, standing []projections.Entry, fix *events.RollCorrected) *events.ConflictRecounted {
	right := &events.ConflictRecounted{Conflict: conflict.ID, Results: slices.Clone(conflict.Results)}
	for i, result := range right.Results {
		for _, entry := range standing {
			dice, highest := entry.Roll().Dice, 0
			if entry.Seq == fix.Seq {
				dice = fix.Dice
			}
			for _, die := range dice {
				if die.Character == result.Character {
					highest = max(highest, die.Face)
				}
			}
			if highest > 0 && len(result.Pool) > 0 {
				right.Results[i].Total = highest + result.Modifier
			}
		}
	}
	if conflict.Outcome != nil {
		right.Outcome = conflict.OutcomeOf(right.Results, fixedTarget)
	}
	return right
}
