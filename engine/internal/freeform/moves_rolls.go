package freeform

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/internal/dice/notation"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

const initiativeName = "Initiative"

// rollMoves has an ordinary roll for each named one. The first option is the dice as they are kept.
func rollMoves(d *decide.Decision, c *projections.Character) (offered []decide.Move) {
	for _, roll := range c.Rolls {
		// While there is an order, its own move rolls initiative and takes a place too.
		if d.State.Freeform.Order == nil || !names.Same(roll.Name, initiativeName) {
			offered = append(offered, decide.NewMove(c.Name, roll.Name, "roll", decide.Settled{"character": c.ID, "for": roll.Name}, ways(d, roll)))
		}
	}
	return offered
}

func ways(d *decide.Decision, roll projections.NamedRoll) decide.Field {
	field := decide.Choice.Ask("dice", "Dice").From(roll.Dice).Needed()
	kept, err := notation.Parse(roll.Dice)
	if err != nil {
		return field
	}
	field.Options = []decide.Option{{Value: roll.Dice, Label: roll.Dice, Fields: faces(d, kept)}}
	for _, way := range variations(kept) {
		if varied, err := notation.Read(way.dice); err == nil && varied.Dice() != kept.Dice() {
			field.Options = append(field.Options, decide.Option{Value: varied.Dice(), Label: way.label, Fields: faces(d, varied)})
		}
	}
	return field
}

type variation struct{ label, dice string }

// bestOfPool matches a pool of d6 that keeps its highest. With no dice, such a pool is the lower of two.
var bestOfPool = regexp.MustCompile(`(?i)^(?:([1-9])d6kh?1?|2d6kl1?)$`)

// variations are the common ways to help or hinder a roll. Some may not be readable for these dice.
func variations(kept *notation.Expression) []variation {
	if pool := bestOfPool.FindStringSubmatch(kept.Dice()); pool != nil {
		size, _ := strconv.Atoi(pool[1]) // It is empty for a pool of none.
		return []variation{{"+1d", fmt.Sprint(size+1, "d6kh1")}, {"+2d", fmt.Sprint(size+2, "d6kh1")}}
	}
	if slices.Contains(kept.Sides(), 20) {
		return []variation{{"Advantage", kept.Dice() + " adv"}, {"Disadvantage", kept.Dice() + " dis"}}
	}
	return nil
}

// faces asks nothing unless the table rolls real dice, so that a named roll is one tap.
func faces(d *decide.Decision, dice *notation.Expression) []decide.Field {
	sides := dice.Sides()
	if len(sides) > mostDice {
		sides = nil
	}
	return decide.Askable(d.FacesField(sides...).If(d.State.Settings.RealDice))
}

// diceField suggests a few common dice.
func diceField(name, label string, common ...string) decide.Field {
	field := decide.Line.Ask(name, label)
	for _, dice := range common {
		field.Options = append(field.Options, decide.Option{Value: dice, Label: dice})
	}
	return field
}

var keptDice = diceField("dice", "Dice", "d20+5", "d8+3", "2d6", "2d6kh1", "3d6kh1", "2d6kl1", "d100").Like("d20+5").Needed()

func newRoll(c *projections.Character) decide.Move {
	return sheetMove(c, "Add a roll", "roll.keep", decide.Line.Ask("name", "Name").Like("Longsword, Damage, Initiative, Prowl").Needed(), keptDice)
}

func keptRollMoves(d *decide.Decision, c *projections.Character) []decide.Move {
	if len(c.Rolls) == 0 {
		return []decide.Move{newRoll(c)}
	}
	which := func(name string, ask func(projections.NamedRoll) decide.Field) decide.Field {
		return oneOf(name, "Which", c.Rolls, func(roll projections.NamedRoll) decide.Option {
			return decide.Option{Value: roll.Name, Label: roll.Name, Fields: decide.Askable(ask(roll))}
		})
	}
	secret := sheetMove(c, "Roll in secret", "roll", which("for", func(roll projections.NamedRoll) decide.Field { return ways(d, roll) }))
	change := sheetMove(c, "Change a roll", "roll.keep", which("name", func(roll projections.NamedRoll) decide.Field { return keptDice.From(roll.Dice) }))
	secret.Command["secret"], change.Command["replace"] = true, true
	return []decide.Move{
		newRoll(c), secret, change,
		sheetMove(c, "Remove a roll", "roll.forget", which("name", func(projections.NamedRoll) decide.Field { return decide.Field{} })),
	}
}
