package freeform

import (
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

func beat(state *projections.State) string {
	if order := state.Freeform.Order; order != nil {
		return order.Since
	}
	return ""
}

func openOrder(d *decide.Decision) (*projections.TurnOrder, error) {
	if order := d.State.TurnOrder(); order != nil {
		return order, nil
	}
	return nil, problem.Refuse("no_order", "There is no turn order. The GM can start one.")
}

func inPlay(d *decide.Decision, turn events.Turn) bool {
	return d.State.Character(turn.Character).Status == ""
}

// awaited returns those who have yet to give an initiative, in an order that goes by it.
func awaited(d *decide.Decision, order *projections.TurnOrder) (waiting []*projections.Character) {
	if !isRanked(order) {
		return nil
	}
	for _, turn := range order.Turns {
		if turn.Initiative == nil && inPlay(d, turn) {
			waiting = append(waiting, d.State.Character(turn.Character))
		}
	}
	return waiting
}

func isRanked(order *projections.TurnOrder) bool {
	return slices.ContainsFunc(order.Turns, func(turn events.Turn) bool { return turn.Initiative != nil })
}

// following returns the next turn of one who is in play, or nil if nobody is.
func following(d *decide.Decision, order *projections.TurnOrder) *events.TurnBegan {
	count, up := len(order.Turns), order.Place(order.Up)
	for at := up + 1; at <= up+count; at++ {
		if turn := order.Turns[at%count]; inPlay(d, turn) {
			return &events.TurnBegan{Character: turn.Character, Round: max(order.Round, 1) + at/count}
		}
	}
	return nil
}

// beginIfReady begins the first round once nobody's initiative is awaited.
func beginIfReady(d *decide.Decision) {
	order := d.State.TurnOrder()
	if first := following(d, order); order.Round == 0 && first != nil && awaited(d, order) == nil {
		d.Emit(first)
	}
}

type startOrder struct{ entrants }

func (c *startOrder) Decide(d *decide.Decision) error {
	if d.State.Freeform.Order != nil {
		return problem.Offer(problem.Refuse("order_open", "There is a turn order already."), "End it, and start this one", map[string]any{"type": "order.end"})
	}
	turns, _, err := c.place(d, &projections.TurnOrder{})
	if err != nil {
		return err
	}
	d.Emit(&events.OrderSet{Order: turns})
	beginIfReady(d)
	return nil
}

type joinOrder struct{ entrants }

func (c *joinOrder) Decide(d *decide.Decision) error {
	order, err := openOrder(d)
	if err != nil {
		return err
	}
	turns, placed, err := c.place(d, order)
	if err != nil {
		return err
	}
	d.Emit(&events.OrderSet{Order: turns, Placed: placed})
	// One who is moved during their own turn has put it off, and those between must not lose theirs.
	moved := d.State.TurnOrder()
	if next := following(d, order); next != nil && next.Round == order.Round && slices.Contains(placed, order.Up) && moved.Place(next.Character) < moved.Place(order.Up) {
		d.Emit(next)
	}
	beginIfReady(d)
	return nil
}

type nextTurn struct {
	To string `json:"to,omitempty" doc:"For the GM: whose turn it is instead, in the same round."`
}

func (c *nextTurn) Decide(d *decide.Decision) error {
	order, err := openOrder(d)
	if err != nil {
		return err
	}
	switch up := d.State.Character(order.Up); {
	case c.To != "":
		return c.give(d, order)
	case up == nil && !d.IsGM():
		return decide.OnlyGM("begin the first round")
	case up != nil && !d.Holds(up):
		return problem.Forbidden.New("not_your_turn", "It is %s's turn, which is not yours to end.", up.Name)
	}
	next := following(d, order)
	if next == nil {
		return problem.Refuse("nobody_left", "Everyone in the turn order is dead or retired. The GM can end it.")
	}
	d.Emit(next)
	return nil
}

func (c *nextTurn) give(d *decide.Decision, order *projections.TurnOrder) error {
	if !d.IsGM() {
		return decide.OnlyGM("say whose turn it is")
	}
	character, err := member(d, order, c.To)
	if err != nil {
		return err
	}
	if err := decide.InPlay(character); err != nil {
		return err
	}
	d.Emit(&events.TurnBegan{Character: character.ID, Round: max(order.Round, 1)})
	return nil
}

func member(d *decide.Decision, order *projections.TurnOrder, ref string) (*projections.Character, error) {
	character, err := d.Character(ref)
	if err == nil && order.Place(character.ID) < 0 {
		return nil, problem.Refuse("not_in_order", "%s is not in the turn order.", character.Name)
	}
	return character, err
}

type leaveOrder struct {
	Character string `json:"character"`
}

func (c *leaveOrder) Decide(d *decide.Decision) error {
	order, err := openOrder(d)
	if err != nil {
		return err
	}
	character, err := member(d, order, c.Character)
	if err != nil {
		return err
	}
	at, next := order.Place(character.ID), following(d, order)
	rest := slices.Delete(slices.Clone(order.Turns), at, at+1)
	d.Emit(&events.OrderSet{Order: rest, Left: character.ID})
	switch {
	case !slices.ContainsFunc(rest, func(turn events.Turn) bool { return inPlay(d, turn) }):
		d.Emit(&events.OrderEnded{Round: order.Round})
	case character.ID == order.Up:
		d.Emit(next)
	default:
		beginIfReady(d)
	}
	return nil
}

type endOrder struct{}

func (*endOrder) Decide(d *decide.Decision) error {
	order, err := openOrder(d)
	if err != nil {
		return err
	}
	d.Emit(&events.OrderEnded{Round: order.Round})
	return nil
}
