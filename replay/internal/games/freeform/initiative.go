package freeform

import (
	"errors"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/notation"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/verify"
)

// Audit is the game's part in the audit.
var Audit = audit.Game{Explain: explain, Purpose: purpose}

// Verify is the game's part in checking a proof.
var Verify = verify.Game{Check: check}

func purpose(e *events.Event, _ events.Die) string {
	if audit.Is[*events.InitiativeRolled](e) {
		return "initiative"
	}
	return ""
}

func explain(x *audit.Explainer) error {
	rolled, isOurs := x.Entry.Data.(*events.InitiativeRolled)
	if !isOurs {
		return nil
	}
	x.Stakes = append(x.Stakes, "Rolled for initiative")
	for _, each := range rolled.Initiatives {
		x.Arithmetic = append(x.Arithmetic, describe.Sentence(x.Name(each.Character)+" rolled "+each.Notation+": "+each.Working))
	}
	x.Odds.Text = "There are no odds: these dice gave an order, and could neither succeed nor fail."
	return nil
}

// check works each total out again from its character's dice.
func check(_ *verify.Excerpt, e *events.Event) (checked bool, err error) {
	rolled, isOurs := e.Data.(*events.InitiativeRolled)
	if !isOurs {
		return false, nil
	}
	unused := rolled.Dice
	for _, each := range rolled.Initiatives {
		count := slices.IndexFunc(unused, func(die events.Die) bool { return die.Character != each.Character })
		if count < 0 {
			count = len(unused)
		}
		if each.Total != nil && !gives(each.Notation, unused[:count], *each.Total) {
			return true, verify.WrongOutcome(e, "an initiative of %v does not follow from %.60q and its faces", *each.Total, each.Notation)
		}
		unused = unused[count:]
	}
	if len(unused) > 0 {
		return true, verify.WrongOutcome(e, "it has dice that went into nobody's initiative")
	}
	return true, nil
}

func gives(formula string, dice []events.Die, total float64) bool {
	expression, err := notation.Parse(formula)
	if err != nil {
		return false
	}
	result, err := expression.Roll(func(sides int) (face int, err error) {
		if len(dice) == 0 || dice[0].Sides != sides {
			return 0, errors.New("other dice")
		}
		face, dice = dice[0].Face, dice[1:]
		return face, nil
	})
	return err == nil && len(dice) == 0 && result.Total == total
}
