package projections

import (
	"errors"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/notation"
)

// correct gives an entry the dice that really fell, and what follows from them. Like a rewording, it changes only how
// the entry reads: the state goes on from the dice as they were typed, unless later events decided them again.
func (s sight) correct(entry *Entry) (err error) {
	fix := entry.Correction
	switch data := entry.Data.(type) {
	case *events.DiceRolled:
		if fix != nil {
			entry.Event = withData(entry.Event, correctedFreeRoll(*data, fix))
		}
	case *events.ConflictRolled, *events.ConflictOpposed, *events.ConflictRerolled:
		entry.Event, err = s.correctedThrow(entry.Event)
	case *events.PantryRolled:
		if fix != nil {
			entry.Event = withData(entry.Event, s.state.correctedSteps(*data, fix))
		}
	case *events.TaskResolved, *events.AttackMade, *events.DamageTaken, *events.HealingReceived:
		entry.AsPlayed, err = s.followsCorrectedDice(entry.Event)
	}
	return err
}

func withData(e *events.Event, data any) *events.Event {
	return edited(e, func(e *events.Event) { e.Data = data })
}

// corrections returns the events that corrected the roll with this seq, in order.
func (s sight) corrections(seq uint64) (found []*events.Event, err error) {
	for _, noted := range s.mark(seq).Notes {
		note, err := s.event(noted)
		if err != nil {
			return nil, err
		}
		if _, corrects := note.Data.(*events.RollCorrected); corrects && !s.isWithdrawn(note) {
			found = append(found, note)
		}
	}
	return found, nil
}

// isWithdrawn reports whether e is a thread's closing or a correction that was retracted. A correction that only went with its roll still says how the dice fell.
func (s sight) isWithdrawn(e *events.Event) bool {
	if _, closes := e.Data.(*events.ThreadClosed); closes {
		return s.mark(e.Seq).Retracted != 0
	}
	fix, corrects := e.Data.(*events.RollCorrected)
	if !corrects {
		return false
	}
	struck := s.mark(e.Seq).Retracted
	return struck != 0 && struck != s.mark(fix.Seq).Retracted
}

func (s sight) followsCorrectedDice(e *events.Event) (bool, error) {
	for seq := e.First; seq < e.Seq; seq++ {
		if found, err := s.corrections(seq); err != nil || len(found) > 0 {
			return len(found) > 0 && !isRedone(found[len(found)-1]), err
		}
	}
	return false, nil
}

func correctedFreeRoll(roll events.DiceRolled, fix *events.RollCorrected) *events.DiceRolled {
	roll.Dice, roll.Total, roll.Working = fix.Dice, fix.Total, workingOf(roll.Notation, fix.Dice)
	return &roll
}

// workingOf returns "" if the dice do not fit the formula, as for a result that was given alone.
func workingOf(formula string, dice []events.Die) string {
	expression, err := notation.Parse(formula)
	if err != nil || len(dice) == 0 {
		return ""
	}
	result, err := expression.Roll(func(int) (face int, err error) {
		if len(dice) == 0 {
			return 0, errors.New("too few faces")
		}
		face, dice = dice[0].Face, dice[1:]
		return face, nil
	})
	if err != nil {
		return ""
	}
	return result.Working
}
