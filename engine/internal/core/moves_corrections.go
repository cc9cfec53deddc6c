package core

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

func (m entryMoves) corrections() []decide.Move {
	if roll := m.event.Roll(); roll == nil || roll.Grade != events.GradeEntered {
		return nil
	}
	roll, standing, err := standingCorrection(m.Decision, m.event)
	if err != nil {
		return nil
	}
	right, mayMend := m.rightFaces(roll, standing.Dice)
	if !mayMend {
		return nil
	}
	reason := decide.Line.Ask("reason", "Why").From("Mistyped").Needed()
	correction := func(again bool, fields ...decide.Field) decide.Move {
		return decide.NewMove(groupJournal, "Correct the dice", "roll.correct", decide.Settled{"roll": roll.ID, "again": again}, fields...)
	}
	if redo, _ := m.RedoOf(roll); redo != nil && right.Kind != "" {
		fields := []decide.Field{right}
		for _, purpose := range redo.Lacks {
			more := m.FacesField()
			more.Name, more.Label, more.Hint = "more_faces."+purpose, "Real dice for "+purpose+", if it is now needed", "Left empty, Skald rolls them."
			fields = append(fields, more)
		}
		return []decide.Move{correction(true, append(fields, reason, m.settles())...).
			Advised("Nothing has followed, so it is decided again with these faces. Dice that Skald drew stay as they fell. The audit shows both sets of faces.")}
	}
	winner := decide.Choice.Ask("winner", "Who wins, in the story",
		decide.Option{Value: events.Heroes, Label: "The heroes"}, decide.Option{Value: events.Opposition, Label: "The other side"}, decide.Option{Value: events.Tie, Label: "Nobody"})
	outcome := decide.Line.Ask("text", "The outcome, for the story").If(m.IsGM())
	outcome.Required = right.Kind == ""
	_, isFree := roll.Data.(*events.DiceRolled)
	hint := prose.When(!isFree, "This is not decided again: the result as played stands, and no sheet changes. To change those, the GM can undo back to the roll, or correct a sheet. ")
	return []decide.Move{correction(false, right, reason, m.settles(), winner.If(m.IsGM() && roll.Throw() != nil), outcome).
		Advised(hint + "The audit shows both sets of faces.")}
}

// rightFaces asks for a roll's typed dice, and reports whether any is the acting seat's to mend.
func (m entryMoves) rightFaces(roll *events.Event, dice []events.Die) (right decide.Field, mayMend bool) {
	right, mayMend = decide.Faces.Ask("faces", "The faces, as they really fell").Needed(), m.IsGM()
	typed := slices.DeleteFunc(slices.Clone(dice), func(die events.Die) bool { return die.Grade != events.GradeEntered })
	var faces []int
	for _, die := range typed {
		faces, right.Dice = append(faces, die.Face), append(right.Dice, die.Sides)
		mayMend = mayMend || ownDie(m.Decision, roll, die) == nil
	}
	right = right.From(faces).Like(m.whose(typed)).If(len(faces) > 0)
	if _, isFree := roll.Data.(*events.DiceRolled); isFree {
		// With other faces, an exploding roll may have more dice or fewer.
		if right.Dice, mayMend = nil, m.isOwn(); len(faces) == 0 {
			right = decide.Number.Ask("result", "The right total").Needed()
		}
	}
	return right, mayMend
}

// whose tells several characters' dice apart.
func (m entryMoves) whose(dice []events.Die) string {
	var hands, held []string
	for i, die := range dice {
		if held = append(held, "d"+strconv.Itoa(die.Sides)); i+1 == len(dice) || dice[i+1].Character != die.Character {
			hands, held = append(hands, names.List(held, "and")+" for "+m.State.Name(die.Character)), nil
		}
	}
	return prose.When(len(hands) > 1, "In order: "+strings.Join(hands, "; ")+".")
}
