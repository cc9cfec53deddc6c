package freeform

import (
	"regexp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/internal/dice/notation"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

const initiativeName = "Initiative"

var (
	// loneD20 is a d20 with nothing but numbers and other dice added.
	loneD20 = regexp.MustCompile(`(?i)^1?d20((?:\s*[+-]\s*(?:\d*d)?\d+)*)$`)
	// openEnded dice may explode, be rolled again, or say how many others there are.
	openEnded = regexp.MustCompile(`(?i)[!(]|[\d%f]r`)
)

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
	way := func(label, dice string) decide.Option {
		return decide.Option{Value: dice, Label: label, Fields: faces(d, dice)}
	}
	options := []decide.Option{way(roll.Dice, roll.Dice)}
	if rest := loneD20.FindStringSubmatch(roll.Dice); rest != nil {
		options = append(options, way("Advantage", "2d20kh1"+rest[1]), way("Disadvantage", "2d20kl1"+rest[1]))
	}
	return decide.Choice.Ask("dice", "Dice", options...).From(roll.Dice).Needed()
}

// faces asks nothing unless the table rolls real dice, so that a named roll is one tap.
func faces(d *decide.Decision, dice string) []decide.Field {
	if !d.State.Settings.RealDice {
		return nil
	}
	var sides []int
	if expression, err := notation.Parse(dice); err == nil && !openEnded.MatchString(dice) {
		if sides, _ = trial(expression); len(sides) > mostDice {
			sides = nil
		}
	}
	return decide.Askable(d.FacesField(sides...))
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
