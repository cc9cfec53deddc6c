package core

import (
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
)

func (m entryMoves) corrections() []decide.Move {
	if roll := m.event.Roll(); roll == nil || roll.Grade != events.GradeEntered {
		return nil
	}
	standing, err := standingCorrection(m.Decision, m.event)
	if err != nil {
		return nil
	}
	_, isFree := m.event.Data.(*events.DiceRolled)
	right, mayMend := decide.Faces.Ask("faces", "The faces, as they really fell").Needed(), m.IsGM()
	var faces []int
	for _, die := range standing.Dice {
		if die.Grade == events.GradeEntered {
			holder := m.State.Known(die.Character)
			faces, right.Dice = append(faces, die.Face), append(right.Dice, die.Sides)
			mayMend = mayMend || holder != nil && m.Holds(holder) || holder == nil && m.isOwn()
		}
	}
	right = right.From(faces).If(len(faces) > 0)
	if isFree {
		// With other faces, an exploding roll may have more dice or fewer.
		if right.Dice, mayMend = nil, m.isOwn(); len(faces) == 0 {
			right = decide.Number.Ask("result", "The right total").Needed()
		}
	}
	if !mayMend {
		return nil
	}
	winner := decide.Choice.Ask("winner", "Who wins, in the story",
		decide.Option{Value: events.Heroes, Label: "The heroes"}, decide.Option{Value: events.Opposition, Label: "The other side"}, decide.Option{Value: events.Tie, Label: "Nobody"})
	outcome := decide.Line.Ask("text", "The outcome, for the story").If(m.IsGM())
	outcome.Required = right.Kind == ""
	return []decide.Move{decide.NewMove(groupJournal, "Correct the dice", "roll.correct", decide.Settled{"roll": m.event.ID},
		right, decide.Line.Ask("reason", "Why").Needed(), m.settles(), winner.If(m.IsGM() && m.event.Throw() != nil), outcome).
		Advised("Later play stands. The audit shows both sets of faces.")}
}
