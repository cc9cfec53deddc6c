// Package notation reads and rolls dice notation in Roll20's dialect.
//
// Arithmetic is done on exact fractions and rounded once, at the end, so the
// same faces give the same total on every CPU. A verifier depends on that.
package notation

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Fate is the number of sides that stands for a Fate die, whose faces are -1, 0 and 1.
const Fate = -1

// Limits on what one roll may ask for.
const (
	MaxLength  = 1000      // characters, the comment included
	MaxDice    = 1000      // dice asked for, in all terms together
	MaxDraws   = 2000      // faces drawn, rerolls and explosions included
	MaxSides   = 1_000_000 // sides of one die
	MaxNesting = 32        // brackets, signs and powers inside one another
)

// Source gives a face from 1 to sides, or -1, 0 or 1 when sides is Fate.
type Source func(sides int) (face int, err error)

// Die is one face as it fell.
type Die struct {
	Sides, Face int
	Dropped     bool // left out by a keep or drop modifier
	Rerolled    bool // replaced by a later face
	Extra       bool // drawn because another die exploded
}

// Result is a finished roll.
type Result struct {
	Total   float64
	Dice    []Die  // in draw order
	Working string // the arithmetic, for a person
}

// Expression is notation that has passed every check that needs no dice.
// It is safe for concurrent use.
type Expression struct {
	root                node
	text, dice, comment string
}

// Parse reads notation as journals store it, and so must never read it differently. For what a person
// has just typed, use Read. The errors of both are sentences for a player.
func Parse(text string) (*Expression, error) {
	if err := checkText(text); err != nil {
		return nil, err
	}
	reader := parser{text: strings.TrimSpace(text)}
	if reader.text == "" {
		return nil, errNothingToRoll
	}
	root, err := reader.sum()
	if err != nil {
		return nil, err
	}
	dice := reader.text[:reader.at]
	comment, err := reader.comment()
	if err != nil {
		return nil, err
	}
	return &Expression{root: root, text: text, dice: dice, comment: comment}, nil
}

var errNothingToRoll = errors.New("there is nothing to roll: try 1d20 or 2d6+3")

func checkText(text string) error {
	if length := utf8.RuneCountInString(text); length > MaxLength {
		return fmt.Errorf("the roll is %d characters long; the most is %d", length, MaxLength)
	}
	if !utf8.ValidString(text) {
		return errors.New("the roll is not valid UTF-8 text")
	}
	return nil
}

// String returns the dice and the comment, as text from which Parse gives the same expression.
func (e *Expression) String() string { return e.text }

// Dice returns the notation without its comment.
func (e *Expression) Dice() string { return e.dice }

// Comment returns the words that follow the dice, if any.
func (e *Expression) Comment() string { return e.comment }

// Roll draws the dice from source and works out the total. On an error the
// result still holds the dice drawn so far.
func (e *Expression) Roll(source Source) (Result, error) {
	roll := roller{source: source, pools: map[node]*pool{}}
	total, err := roll.total(e.root)
	if err != nil {
		return Result{Dice: roll.dice}, err
	}
	return Result{
		Total:   toFloat(total),
		Dice:    roll.dice,
		Working: roll.working(e.root) + " = " + formatNumber(total),
	}, nil
}
