package freeform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/notation"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

const maxTurns = 50

type initiative struct {
	Initiative string `json:"initiative,omitempty" max:"100" doc:"Dice for Skald to roll, such as d20+2, or a total, such as 17. Those with none go last, as listed."`
}

type entrant struct {
	Character string `json:"character"`
	initiative
}

type newcomer struct {
	create
	Side string `json:"side,omitempty" enum:"party,allies,foes"`
	initiative
}

// entrants are those whom one command puts into the order.
type entrants struct {
	Who []entrant  `json:"who,omitempty" max:"50"`
	New []newcomer `json:"new,omitempty" max:"10" doc:"Characters to make, for the GM only."`
	decide.Entropy
}

// An entry is a place in the order. It has dice if its initiative is still to be rolled.
type entry struct {
	events.Turn
	dice *notation.Expression
}

// place returns the order with the entrants in it, and their ids. Among equals, whoever was there or listed first goes first.
func (c *entrants) place(d *decide.Decision, order *projections.TurnOrder) (turns []events.Turn, placed []string, err error) {
	entries, err := c.admit(d, order)
	if err != nil {
		return nil, nil, err
	}
	for _, each := range entries {
		placed = append(placed, each.Character)
	}
	turns = slices.DeleteFunc(slices.Clone(order.Turns), func(turn events.Turn) bool { return slices.Contains(placed, turn.Character) })
	if len(turns)+len(entries) > maxTurns {
		return nil, nil, problem.Refuse("too_many", "A turn order holds at most %d. Let a group share one place.", maxTurns)
	}
	if err := c.roll(d, entries); err != nil {
		return nil, nil, err
	}
	for _, each := range entries {
		turns = append(turns, each.Turn)
	}
	slices.SortStableFunc(turns, highestFirst)
	return turns, placed, nil
}

func highestFirst(a, b events.Turn) int {
	switch {
	case a.Initiative != nil && b.Initiative != nil:
		return cmp.Compare(*b.Initiative, *a.Initiative)
	case a.Initiative != nil:
		return -1
	case b.Initiative != nil:
		return 1
	}
	return 0
}

// admit checks the entrants, makes the new ones, and brings them all into the scene.
func (c *entrants) admit(d *decide.Decision, order *projections.TurnOrder) (entries []entry, err error) {
	all := slices.Clone(c.Who)
	for _, each := range c.New {
		if !d.IsGM() {
			return nil, decide.OnlyGM("make characters for the turn order")
		}
		id, err := each.make(d)
		if err != nil {
			return nil, err
		}
		if each.Side != "" {
			d.Emit(&events.CharacterSided{Character: id, Side: each.Side})
		}
		all = append(all, entrant{id, each.initiative})
	}
	if len(all) == 0 {
		return nil, problem.Refuse("field_needed", `Choose someone for the turn order[[, in "who" or "new"]].`)
	}
	for _, each := range all {
		read, err := each.read(d, order)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(entries, func(other entry) bool { return other.Character == read.Character }) {
			return nil, problem.Refuse("named_twice", "%s is listed twice.", d.State.Name(read.Character))
		}
		d.Enter(read.Character)
		entries = append(entries, read)
	}
	return entries, nil
}

func (e entrant) read(d *decide.Decision, order *projections.TurnOrder) (entry, error) {
	c, err := d.Own(e.Character)
	if err != nil {
		return entry{}, err
	}
	if err := decide.InPlay(c); err != nil {
		return entry{}, err
	}
	if at := order.Place(c.ID); at >= 0 && order.Turns[at].Initiative != nil && !d.IsGM() {
		return entry{}, problem.Refuse("in_order", "%s has an initiative already. Only the GM can change it.", c.Name)
	}
	read := entry{Turn: events.Turn{Character: c.ID}}
	if e.Initiative == "" {
		return read, nil
	}
	if read.dice, read.Initiative, err = readInitiative(e.Initiative); err != nil {
		return read, problem.Within(c.Name+"'s initiative", err)
	}
	if read.dice == nil && !d.IsGM() {
		return read, d.AllowTyped()
	}
	return read, nil
}

// readInitiative returns either dice or a total.
func readInitiative(text string) (*notation.Expression, *float64, error) {
	expression, err := parseDice(text)
	if err != nil {
		return nil, nil, err
	}
	switch sides, total := trial(expression); {
	case len(sides) > mostDice:
		return nil, nil, problem.Refuse("bad_dice", "It may take at most %d dice.", mostDice)
	case len(sides) > 0:
		return expression, nil, nil
	case total == nil || *total < -maxValue || *total > maxValue:
		return nil, nil, problem.Refuse("bad_dice", "“%s” is neither dice nor a total.", text)
	case strings.IndexAny(text, "+-−–") == 0:
		return nil, nil, problem.Refuse("bad_dice", "“%s” could be a bonus or a total. Write d20%[1]s to roll it, or %s if it is the total.", text, strings.TrimPrefix("0"+text, "0+"))
	default:
		return nil, total, nil
	}
}

// roll makes one draw for all the entries that have dice. Nothing may refuse the command afterwards.
func (c *entrants) roll(d *decide.Decision, entries []entry) error {
	if !slices.ContainsFunc(entries, func(e entry) bool { return e.dice != nil }) {
		return nil
	}
	roller, err := d.Roller(false, c.Entropy)
	if err != nil {
		return err
	}
	rolled := &events.InitiativeRolled{}
	var dice []events.Die
	for i, each := range entries {
		if each.dice != nil {
			result, drawn := each.roll(roller)
			entries[i].Initiative, rolled.Initiatives, dice = result.Total, append(rolled.Initiatives, result), append(dice, drawn...)
		}
	}
	rolled.Roll = roller.Roll(dice)
	d.Emit(rolled)
	return nil
}

func (e entry) roll(roller *decide.Roller) (events.Initiative, []events.Die) {
	var dice []events.Die
	result, err := e.dice.Roll(func(sides int) (int, error) {
		if len(dice) == mostDice {
			return 0, errTooManyDice
		}
		die := roller.Draw(sides)
		die.Character = e.Character
		dice = append(dice, die)
		return die.Face, nil
	})
	for i, die := range result.Dice {
		dice[i].Dropped, dice[i].Rerolled, dice[i].Extra = die.Dropped, die.Rerolled, die.Extra
	}
	rolled := events.Initiative{Character: e.Character, Notation: e.dice.Dice(), Total: &result.Total, Working: result.Working}
	if err != nil {
		rolled.Total, rolled.Working = nil, err.Error()
	}
	return rolled, dice
}
