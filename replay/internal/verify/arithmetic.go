package verify

import (
	"errors"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/notation"
)

// A proof holds no sheets, so its command cannot be decided again. These checks stand in for that.

// checkNonces checks that each nonce of a draw is one that its seat is recorded as sending, and that a witness's came in the command that drew.
func (x *Excerpt) checkNonces(report *Report, roll *events.Event) error {
	command := x.Before(roll.Last + 1)[len(x.Before(roll.First)):]
	if last := command[len(command)-1]; last.Seq != roll.Last || last.Command == nil {
		report.sealedInput(roll)
		return checkWitnessSent(command[0], roll)
	}
	sentAt := map[events.Nonce]uint64{}
	for _, e := range x.Before(roll.Last + 1) {
		if e.Command != nil {
			sender := e.Seat
			if first := x.Before(e.First + 1); len(first) > 0 && first[len(first)-1].Seq == e.First {
				sender = first[len(first)-1].Seat
			}
			sentAt[tidied(events.Nonce{Seat: sender, Value: sentIn(e.Command.Input).Nonce})] = e.Seq
		}
		if nonce := earlierNonce(e); nonce != nil && e.First != roll.First {
			sentAt[tidied(*nonce)] = e.Seq
		}
	}
	used := roll.Roll().Draw
	for i, nonce := range used.Nonces {
		switch seq := sentAt[tidied(nonce)]; {
		case seq == 0:
			return fault(roll.Seq, wrongNonce, "nonce %d of the draw is not one that its seat sent", i+1)
		case i == len(used.Nonces)-1 && used.Witness != "" && seq < roll.First:
			return fault(roll.Seq, wrongGrade, "the roll is graded witnessed, but the host had its last nonce beforehand")
		}
	}
	return checkSaw(roll, command[len(command)-1].Command)
}

// tidied treats a nonce as the engine treats all text.
func tidied(nonce events.Nonce) events.Nonce {
	nonce.Value = strings.TrimSpace(lineEnds.Replace(nonce.Value))
	return nonce
}

func (x *Excerpt) checkArithmetic(report *Report, e *events.Event) error {
	if free, isFree := e.Data.(*events.DiceRolled); isFree && free.Total != nil && free.Grade != events.GradeImported && len(free.Dice) > 0 {
		return checkTotal(e, free)
	}
	for _, game := range Games {
		if game.Check != nil {
			if checked, err := game.Check(x, e); checked {
				return err
			}
		}
	}
	report.skip(gapWorking, e.Seq)
	return nil
}

func checkTotal(e *events.Event, roll *events.DiceRolled) error {
	expression, err := notation.Parse(roll.Notation)
	if err != nil {
		return fault(e.Seq, wrongOutcome, "its dice notation cannot be read: %v", err)
	}
	unused := roll.Dice
	result, err := expression.Roll(func(sides int) (face int, err error) {
		if len(unused) == 0 || unused[0].Sides != sides {
			return 0, errors.New("other dice")
		}
		face, unused = unused[0].Face, unused[1:]
		return face, nil
	})
	switch {
	case err != nil || len(unused) > 0:
		return fault(e.Seq, wrongOutcome, "its dice are not those that %.60q asks for", roll.Notation)
	case result.Total != *roll.Total:
		return fault(e.Seq, wrongOutcome, "its total is %v, but its faces give %v", *roll.Total, result.Total)
	}
	return nil
}
