package freeform

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

const groupOrder = "Turn order"

// smallCast is how many characters are all taken to be in a fight, when nothing says who is.
const smallCast = 8

func orderMoves(d *decide.Decision) []decide.Move {
	order := d.State.TurnOrder()
	if order == nil {
		return d.InBeat(startMove(d))
	}
	offered := slices.Concat(initiativeMoves(d, order), d.InBeat(nextMoves(d, order)...))
	if !d.IsGM() {
		return offered
	}
	var members, others []*projections.Character
	for _, turn := range order.Turns {
		c := d.State.Character(turn.Character)
		if members = append(members, c); c.Status == "" && c.ID != order.Up {
			others = append(others, c)
		}
	}
	outside := atHand(d, func(c *projections.Character) bool { return order.Place(c.ID) < 0 })
	if len(outside) > 0 {
		offered = append(offered, decide.NewMove(groupOrder, "Add to the order", "order.join", nil, whoField(d, outside, isRanked(order))))
	}
	offered = append(offered, decide.NewMove(groupOrder, "Add someone new", "order.join", nil, newField(isRanked(order)).Needed()))
	var inTurn []decide.Move
	if len(others) > 0 {
		inTurn = append(inTurn, decide.NewMove(groupOrder, "Give the turn", "order.next", nil, decide.Choice.Ask("to", "To", decide.CharacterOptions(others)...).Needed()))
	}
	inTurn = append(inTurn,
		decide.NewMove(groupOrder, "Take out of the order", "order.leave", nil, decide.Choice.Ask("character", "Who", decide.CharacterOptions(members)...).Needed()),
		decide.NewMove(groupOrder, "End the turn order", "order.end", nil).Confirmed("The order and its initiatives are put away. Sheets stay as they are."))
	return slices.Concat(offered, reorderMoves(d, order), d.InBeat(inTurn...))
}

func startMove(d *decide.Decision) decide.Move {
	all := atHand(d, func(*projections.Character) bool { return true })
	who, newcomers := whoField(d, all, true), newField(true)
	newcomers.Required = len(all) == 0
	var likely []any
	for _, c := range likelyFighters(d, all) {
		likely = append(likely, entrantOption(c, decide.Field{}).Value)
	}
	if likely != nil {
		who.Default = likely
	}
	return decide.NewMove(groupOrder, "Start a turn order", "order.start", nil, who, newcomers).
		Advised("For each initiative give dice or a total, or leave it for the player. If all are empty, turns go as listed.")
}

// likelyFighters are those in the scene, or else the party, or else all of a small cast.
func likelyFighters(d *decide.Decision, all []*projections.Character) []*projections.Character {
	scene := d.State.OpenScene()
	for _, fits := range []func(*projections.Character) bool{
		func(c *projections.Character) bool { return scene != nil && scene.Has(c.ID) },
		isOfParty,
		func(*projections.Character) bool { return len(all) <= smallCast },
	} {
		found := slices.DeleteFunc(slices.Clone(all), func(c *projections.Character) bool { return c.Kind != events.KindCharacter || !fits(c) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func isOfParty(c *projections.Character) bool { return isHero(c) || c.Side == events.SideParty }

func whoField(d *decide.Decision, candidates []*projections.Character, ranked bool) decide.Field {
	who := decide.Choices.Ask("who", "Who").Needed()
	for _, c := range candidates {
		asked := initiativeField
		// Real dice are their players' to roll.
		if !d.State.Settings.RealDice || !isOfParty(c) {
			asked = asked.From(initiativeDice(c))
		}
		who.Options = append(who.Options, entrantOption(c, asked.If(ranked)))
	}
	return who
}

func newField(ranked bool) decide.Field {
	dice := initiativeField.From(defaultInitiative).If(ranked)
	one := decide.Askable(nameField, hitPointsField, dice)
	group := decide.Askable(decide.Line.Ask("name", "They are").Like("goblins").Needed(), countField.Needed(), decide.Number.Ask("hit_points", "Hit points each").Needed(), dice)
	return decide.Choices.Ask("new", "Someone new",
		decide.Option{Value: decide.Settled{"side": events.SideFoes, "count": 1}, Label: "A foe", Fields: one},
		decide.Option{Value: decide.Settled{"side": events.SideFoes}, Label: "A group", Fields: group},
		decide.Option{Value: decide.Settled{"side": events.SideAllies}, Label: "An ally", Fields: one})
}

const defaultInitiative = "d20"

var initiativeField = diceField("initiative", initiativeName, "d20", "d20+1", "d20+2", "d20+3", "d20+4", "d20-1", "d6").Like("d20+2, or 17")

func initiativeDice(c *projections.Character) string {
	kept, _ := c.FindRoll(initiativeName)
	return cmp.Or(kept.Dice, defaultInitiative)
}

func entrantOption(c *projections.Character, asked decide.Field) decide.Option {
	return decide.Option{Value: decide.Settled{"character": c.ID}, Label: c.Name, Fields: decide.Askable(asked)}
}

// initiativeMoves asks a seat for the initiatives that it owes, and lets a player join late.
func initiativeMoves(d *decide.Decision, order *projections.TurnOrder) (offered []decide.Move) {
	ask := func(label string, characters []*projections.Character) decide.Move {
		who := decide.Choices.Ask("who", "Who").Needed()
		var all []any
		for _, c := range characters {
			asked := initiativeField.Needed()
			if !d.State.Settings.RealDice {
				asked = asked.From(initiativeDice(c))
			} else {
				asked = asked.Like("total of " + initiativeDice(c))
			}
			option := entrantOption(c, asked.If(isRanked(order)))
			who.Options, all = append(who.Options, option), append(all, option.Value)
		}
		return decide.NewMove(groupOrder, label, "order.join", nil, who.From(all))
	}
	if owing := slices.DeleteFunc(awaited(d, order), func(c *projections.Character) bool { return !d.Plays(c) }); len(owing) > 0 {
		offered = append(offered, ask("Give initiative", owing).UrgentIf(true))
	}
	if d.IsGM() {
		return offered
	}
	outside := atHand(d, func(c *projections.Character) bool { return d.Holds(c) && order.Place(c.ID) < 0 })
	if len(outside) > 0 && len(outside)+len(order.Turns) <= maxTurns {
		offered = append(offered, ask("Join the turn order", outside))
	}
	return offered
}

func nextMoves(d *decide.Decision, order *projections.TurnOrder) []decide.Move {
	up := d.State.Character(order.Up)
	label := "End my turn"
	switch {
	case following(d, order) == nil, !d.IsGM() && (up == nil || !d.Holds(up)):
		return nil
	case up == nil:
		label = "Begin anyway"
	case d.IsGM():
		label = "Next turn"
	}
	return []decide.Move{decide.NewMove(groupOrder, label, "order.next", nil).UrgentIf(!d.IsGM())}
}

func reorderMoves(d *decide.Decision, order *projections.TurnOrder) []decide.Move {
	who := decide.Choices.Ask("who", "Whose").Needed()
	for _, turn := range order.Turns {
		asked := initiativeField.Needed()
		if turn.Initiative != nil && *turn.Initiative >= 0 {
			asked = asked.From(strconv.FormatFloat(*turn.Initiative, 'f', -1, 64))
		}
		if inPlay(d, turn) {
			who.Options = append(who.Options, entrantOption(d.State.Character(turn.Character), asked))
		}
	}
	if who.Options == nil {
		return nil
	}
	return []decide.Move{decide.NewMove(groupOrder, "Change an initiative", "order.join", nil, who).Advised("A half, such as 14.5, settles a tie.")}
}
