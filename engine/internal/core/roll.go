package core

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/notation"
	"github.com/skald-journal/skald/internal/problem"
)

var rollCommands = []decide.Spec{
	decide.Define[roll]("roll", decide.Players, "Roll any dice, or record physical ones."),
}

type roll struct {
	Dice      string   `json:"dice,omitempty" doc:"Dice notation, such as 2d6+3. Needed unless result is given."`
	For       string   `json:"for,omitempty"`
	Character string   `json:"character,omitempty"`
	Secret    bool     `json:"secret,omitempty" doc:"Only your seat and the GM see it."`
	Faces     []int    `json:"faces,omitempty" max:"2000" doc:"Physical dice, in draw order."`
	Result    *float64 `json:"result,omitempty" doc:"The total alone, when the faces were not kept."`
	Overruled bool     `json:"overruled,omitempty" doc:"With as_played: the table gave it another outcome than the rules would. The audit lists it."`
	decide.Entropy
}

func (c *roll) Decide(d *decide.Decision) error {
	who, err := speaker(d, c.Character, c.Secret)
	if err != nil {
		return err
	}
	if c.Overruled {
		refusal := problem.Refuse("overruled", "Only a roll that has been played already can be overruled.")
		if err := d.Bend(refusal, cmp.Or(who.Name, d.State.Name(who.Character))); err != nil {
			return err
		}
	}
	rolled := &events.DiceRolled{For: c.For, Speaker: who, Notation: c.Dice}
	var expression *notation.Expression
	if c.Dice == "" && c.Result == nil {
		return errDiceNeeded
	} else if c.Dice != "" {
		if expression, err = ReadDice(d.Rules, c.Dice); err != nil {
			return err
		}
		rolled.Notation, rolled.For = expression.String(), cmp.Or(c.For, expression.Comment())
	}
	if c.Result == nil && c.Faces == nil {
		err = c.draw(d, expression, rolled)
	} else {
		err = c.enter(d, expression, rolled)
	}
	if err != nil {
		return err
	}
	d.EmitTo(d.Audience(c.Secret), rolled)
	return nil
}

var errDiceNeeded = problem.In("dice", problem.Malformed.New("missing_field", `[[roll: "dice" is needed, such as "2d6+3".|Say which dice to roll, such as 2d6+3.]]`))

// rulesWithTypedDice reads other spellings of signs, and advantage, which were taken for a comment before.
const rulesWithTypedDice = 2

// ReadDice reads dice as a person typed them. Store the expression's String, since that is what parseDice reads.
func ReadDice(rules int, typed string) (*notation.Expression, error) {
	if rules < rulesWithTypedDice {
		return parseDice(typed)
	}
	expression, err := notation.Read(typed)
	if err != nil {
		return nil, problem.In("dice", badDice(typed, err))
	}
	return expression, nil
}

// PreviewDice reads dice as the roll command would now, and refuses whatever that would refuse before drawing.
func PreviewDice(rules int, typed string) (*notation.Expression, error) {
	input, err := json.Marshal(roll{Dice: typed})
	if err != nil {
		return nil, err
	}
	var c roll
	if err := decide.Read(input, &c); err != nil {
		return nil, problem.OfCommand("roll", err)
	}
	if c.Dice == "" {
		return nil, errDiceNeeded
	}
	expression, err := ReadDice(rules, c.Dice)
	if err != nil {
		return nil, err
	}
	wouldDraw := errors.New("a die would be drawn")
	if _, err := expression.Roll(func(int) (int, error) { return 0, wouldDraw }); err != nil && !errors.Is(err, wouldDraw) {
		return nil, badDice(c.Dice, err)
	}
	return expression, nil
}

// parseDice reads the notation of a stored roll.
func parseDice(text string) (*notation.Expression, error) {
	expression, err := notation.Parse(text)
	if err != nil {
		return nil, badDice(text, err)
	}
	return expression, nil
}

func badDice(text string, err error) error {
	return problem.Refuse("bad_dice", "[[%.60q|“%.60[1]s”]] cannot be rolled: %v.", text, err)
}

func (c *roll) draw(d *decide.Decision, expression *notation.Expression, rolled *events.DiceRolled) error {
	roller, err := d.Roller(c.Secret, c.Entropy)
	if err != nil {
		return err
	}
	var grade events.Grade
	result, err := expression.Roll(func(sides int) (int, error) {
		die := roller.Draw(sides)
		grade = die.Grade
		return die.Face, nil
	})
	rolled.Roll = roller.Roll(graded(result.Dice, grade))
	switch {
	case err == nil:
		rolled.Total, rolled.Working = &result.Total, result.Working
	case rolled.Draw == nil:
		return badDice(c.Dice, err)
	default:
		rolled.Failure = err.Error()
	}
	return nil
}

func (c *roll) enter(d *decide.Decision, expression *notation.Expression, rolled *events.DiceRolled) error {
	if err := d.AllowTyped(); err != nil {
		return err
	}
	rolled.Roll, rolled.Total = events.Roll{Dice: []events.Die{}, Grade: events.GradeEntered}, c.Result
	if c.Result != nil {
		if len(c.Faces) > 0 {
			return decide.ErrFacesAndResult
		}
		return nil
	}
	result, err := rollTyped(c.Dice, expression, c.Faces)
	rolled.Dice, rolled.Total, rolled.Working = graded(result.Dice, events.GradeEntered), &result.Total, result.Working
	return err
}

func rollTyped(text string, expression *notation.Expression, faces []int) (notation.Result, error) {
	used := 0
	var refusal error
	result, err := expression.Roll(func(sides int) (int, error) {
		if used == len(faces) {
			refusal = wrongFaces(text, "needs more faces than the %d given. Give one for each die, re-rolled and exploding ones too.", len(faces))
			return 0, refusal
		}
		used++
		_, refusal = decide.Typed(sides, faces[used-1])
		return faces[used-1], refusal
	})
	switch {
	case refusal != nil:
		return result, refusal
	case err != nil:
		return result, badDice(text, err)
	case used < len(faces):
		return result, wrongFaces(text, "uses only %d of the %d faces given.", used, len(faces))
	}
	return result, nil
}

func wrongFaces(text, format string, args ...any) error {
	return problem.In("faces", problem.Refuse("wrong_faces", "[[%.60q|“%.60[1]s”]] %s", text, fmt.Sprintf(format, args...)))
}

func graded(dice []notation.Die, grade events.Grade) []events.Die {
	recorded := make([]events.Die, len(dice))
	for i, die := range dice {
		recorded[i] = events.Die{Sides: die.Sides, Face: die.Face, Grade: grade, Dropped: die.Dropped, Rerolled: die.Rerolled, Extra: die.Extra}
	}
	return recorded
}
