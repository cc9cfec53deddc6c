package freeform

import (
	"errors"
	"unicode/utf8"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/notation"
	"github.com/skald-journal/skald/internal/problem"
)

const (
	maxNotation = 100
)

type keepRoll struct {
	Character string `json:"character"`
	Name      string `json:"name" max:"100" doc:"What it is rolled for. One called Initiative is offered for the turn order."`
	Dice      string `json:"dice" max:"100" doc:"Dice notation, such as d20+5."`
	Replace   bool   `json:"replace,omitempty" doc:"If the sheet has a roll of this name, change that."`
}

func (c *keepRoll) Decide(d *decide.Decision) error {
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	if character.Kind != events.KindCharacter {
		return problem.Refuse("no_rolls", "%s is a bystander, and keeps no rolls.", character.Name)
	}
	expression, err := parseDice(c.Dice)
	if err != nil {
		return problem.In("dice", err)
	}
	if sides, _ := trial(expression); len(sides) == 0 {
		return problem.In("dice", problem.Refuse("bad_dice", "“%s” has no dice in it. Write them too, as in d20+5.", c.Dice))
	}
	old, found := character.FindRoll(c.Name)
	switch {
	case utf8.RuneCountInString(expression.String()) > maxNotation:
		return problem.In("dice", problem.Refuse("too_long", "Written out, these dice take more than %d characters.", maxNotation))
	case found && !c.Replace:
		taken := problem.Refuse("roll_exists", `%s already has a roll called %s, which is %s. Choose another name[[, or send "replace": true]].`, character.Name, old.Name, old.Dice)
		return problem.Offer(taken, "Change it to "+expression.String()+" instead", map[string]any{"replace": true})
	case !found && len(character.Rolls) >= decide.MaxRolls:
		return problem.Refuse("too_many", "A sheet holds at most %d rolls. Remove one of %s's first.", decide.MaxRolls, character.Name)
	case !found:
		if old.Name, err = decide.CleanName(c.Name); err != nil {
			return err
		}
	}
	d.Emit(&events.RollKept{Character: character.ID, Name: old.Name, Notation: expression.String()})
	return nil
}

type forgetRoll struct {
	Character string `json:"character"`
	Name      string `json:"name" max:"100"`
}

func (c *forgetRoll) Decide(d *decide.Decision) error {
	character, err := d.Own(c.Character)
	if err != nil {
		return err
	}
	old, found := character.FindRoll(c.Name)
	if !found {
		return problem.Refuse("no_such_named_roll", "%s has no roll called “%s”.", character.Name, c.Name)
	}
	d.Emit(&events.RollKept{Character: character.ID, Name: old.Name, Notation: old.Dice, Removed: true})
	return nil
}

func parseDice(text string) (*notation.Expression, error) {
	expression, err := notation.Read(text)
	if err != nil {
		return nil, problem.Refuse("bad_dice", "“%s” cannot be rolled: %v.", text, err)
	}
	return expression, nil
}

// mostDice bounds one character's initiative, and the boxes that a form gives for faces.
const mostDice = 20

var errTooManyDice = errors.New("it takes too many dice")

// trial rolls with made-up faces, to learn which dice are asked for. It gives up after one more than mostDice.
func trial(expression *notation.Expression) (sides []int, total *float64) {
	result, err := expression.Roll(func(die int) (int, error) {
		if sides = append(sides, die); len(sides) > mostDice {
			return 0, errTooManyDice
		}
		return 1 + len(sides)%max(die, 1), nil
	})
	if err != nil {
		return sides, nil
	}
	return sides, &result.Total
}
