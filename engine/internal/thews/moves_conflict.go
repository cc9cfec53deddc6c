package thews

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// choosingMoves are those before the dice fall.
func choosingMoves(d *decide.Decision, conflict *projections.Conflict) []decide.Move {
	var offered []decide.Move
	for _, id := range conflict.Rollers() {
		if hero := d.State.Character(id); d.Holds(hero) {
			offered = append(offered, rollMove(d, conflict, hero))
		}
	}
	joiners := decide.Choice.Ask("character", "Who").Needed()
	leavers := joiners
	for _, c := range d.AtHand(d.Holds) {
		sides := decide.Choice.Ask("side", "On the side of").Needed()
		for _, side := range []decide.Option{{Value: events.Heroes, Label: "the heroes"}, {Value: events.Opposition, Label: "the opposition"}} {
			if d.Accepts(&join{Character: c.ID, Side: side.Value.(string)}) {
				sides.Options = append(sides.Options, side)
			}
		}
		option := decide.Option{Value: c.ID, Label: c.Name}
		if d.Accepts(&leave{Character: c.ID}) {
			leavers.Options = append(leavers.Options, option)
		}
		if option.Fields = []decide.Field{sides}; !isHero(c) {
			option.Fields = append(option.Fields, forceFields(d.State, c)...)
		}
		if len(sides.Options) > 0 {
			joiners.Options = append(joiners.Options, option)
		}
	}
	if len(joiners.Options) > 0 {
		offered = append(offered, decide.NewMove(groupConflict, "Join the conflict", "conflict.join", nil, joiners))
	}
	if len(leavers.Options) > 0 {
		offered = append(offered, decide.NewMove(groupConflict, "Leave the conflict", "conflict.leave", nil, leavers))
	}
	if d.Accepts(&cancel{}) {
		offered = append(offered, decide.NewMove(groupConflict, "Call it off", "conflict.cancel", nil, decide.Line.Ask("reason", "Why").Needed()))
	}
	return offered
}

func rollMove(d *decide.Decision, conflict *projections.Conflict, hero *projections.Character) decide.Move {
	isLore, isFight := conflict.Kind == events.Lore, conflict.Kind == events.Fighting
	trait := decide.Flag.Ask("against_trait", strings.TrimSuffix("Against my trait: "+hero.Trait, ": "))
	trait.Dice = []int{traitDie}
	pool := []decide.Field{
		attributeField(d, hero, isLore), abilitiesField(hero), trait.If(!isLore && !d.State.Scene.UsedD20(hero.ID)),
		decide.Choices.Ask("bonuses", "Bonuses to use up", bonusOptions(hero)...), hamperedField(hero).If(!isLore),
	}
	intent := decide.Line.Ask("intent", "Intent").Like("What do you mean to do?")
	intent.More = !isFight
	aims := []decide.Field{intent.If(!isLore), decide.Flag.Ask("harm", "I mean harm").From(true).If(isFight)}
	faces, fields := d.FacesField(), slices.Concat(pool, aims)
	if d.State.Settings.RealDice {
		// The focus starts in the faces, so the pool and the hero's name must be in sight of them.
		faces.Label, fields = hero.Name+"'s dice", slices.Concat(aims, pool)
	}
	label := "Roll for "
	_, hasChosen := conflict.Choice(hero.ID)
	if hasChosen {
		label = "Choose again for "
	}
	move := decide.NewMove(groupConflict, label+hero.Name, "conflict.roll", decide.Settled{"hero": hero.ID, "declaration": conflict.ID},
		append(fields, faces, resultField(d))...)
	move.Odds = true
	return move.UrgentIf(!hasChosen && waitsFor(d, hero))
}

// attributeField starts on the hero's best where the dice are real. There a hasty tap rolls nothing, and the highest face counts whatever its die.
func attributeField(d *decide.Decision, hero *projections.Character, isLore bool) decide.Field {
	const best = 12
	field := decide.Choice.Ask("attribute", "Attribute").Needed()
	for _, name := range []string{warrior, sorcerer, explorer} {
		if isLore && name != sorcerer {
			continue
		}
		dice := heroHand(hero, events.DiceChosen{Attribute: name}).pool()
		field.Options = append(field.Options, decide.Option{Value: name, Label: attributeLabels[name], Dice: dice})
		if d.State.Settings.RealDice && dice[0] == best {
			field.Default = name
		}
	}
	return field
}

func resultField(d *decide.Decision) decide.Field {
	return decide.Number.Ask("result", "Or the result alone, if the faces were not kept").Folded().If(d.State.Settings.TypedDice)
}

func opposeMove(state *projections.State, conflict *projections.Conflict) decide.Move {
	var fields []decide.Field
	for _, h := range forceHands(state, conflict) {
		faces, result := decide.Faces.Ask("faces", "Faces").Needed(), decide.Number.Ask("results", "Result").Needed()
		faces.Key, faces.Dice, result.Key = h.character.ID, h.pool(), h.character.ID
		fields = append(fields, decide.Choice.Ask("", h.character.Name,
			decide.Option{Value: "faces", Label: "Each die", Fields: []decide.Field{faces}},
			decide.Option{Value: "result", Label: "The result alone", Fields: []decide.Field{result}}).From("faces").Needed())
	}
	return decide.NewMove(groupConflict, "Type in the GM's dice", "conflict.oppose", nil, fields...).UrgentIf(true)
}

// outcomeMoves are those once all the dice are in.
func outcomeMoves(d *decide.Decision, conflict *projections.Conflict) []decide.Move {
	return slices.Concat(spendMoves(d, conflict), closingMoves(d, conflict), rerollMoves(d, conflict))
}

// rerollMoves are never urgent: the table does not wait for one, and it must not take the place of the roll's button.
func rerollMoves(d *decide.Decision, conflict *projections.Conflict) (offered []decide.Move) {
	for _, id := range conflict.Rollers() {
		hero := d.State.Character(id)
		if !d.Holds(hero) || mayReroll(d, conflict, hero) != nil {
			continue
		}
		choice, _ := conflict.Choice(id)
		fields := []decide.Field{d.FacesField(heroHand(hero, choice.DiceChosen).pool()...)}
		if choice.Attribute == "" {
			if fields[0] = decide.Number.Ask("result", "The new result").Needed(); !d.State.Settings.TypedDice {
				continue
			}
		}
		offered = append(offered, decide.NewMove(groupConflict, "Re-roll for "+hero.Name, "conflict.reroll", decide.Settled{"hero": id, "declaration": conflict.ID}, fields...).
			Confirmed("It costs a token, and the new faces stand even if they are worse."))
	}
	return offered
}

func closingMoves(d *decide.Decision, conflict *projections.Conflict) []decide.Move {
	if mayClose(d.State, d.Seat) != nil {
		return nil
	}
	injuries := decide.Choices.Ask("injuries", "Injure")
	for _, id := range woundable(d.State, conflict) {
		injuries.Options = append(injuries.Options, decide.Option{
			Value: decide.Settled{"hero": id}, Label: d.State.Name(id), Fields: []decide.Field{decide.Line.Ask("text", "The injury").Inspired("injuries").Needed()},
		})
	}
	closing := decide.NewMove(groupConflict, "Close the conflict", "conflict.close", decide.Settled{"declaration": conflict.ID}, injuries, decide.Text.Ask("text", "How it ends"))
	if left := conflict.Degrees + conflict.Free; left > 0 {
		closing.Hint = fmt.Sprintf("%s still has %d to spend, which closing loses.", d.State.Name(conflict.Outcome.Spender), left)
	}
	return []decide.Move{closing.UrgentIf(true)}
}

func spendMoves(d *decide.Decision, conflict *projections.Conflict) []decide.Move {
	spender := d.State.Character(conflict.Outcome.Spender)
	if spender == nil {
		return nil
	}
	const words = "some words"
	victims := func(on string) decide.Field {
		return decide.Choice.Ask("target", "Who", decide.CharacterOptions(d.AtHand(func(c *projections.Character) bool {
			return conflict.Side(c.ID) != "" && d.Accepts(&spend{On: on, Target: c.ID, Text: words})
		}))...).Needed()
	}
	minors, majors, heroes := victims("take_out"), victims("injure"), d.AtHand(isHero)
	how := decide.Line.Ask("text", "How")
	var offered []decide.Move
	for _, way := range []struct {
		on, label, hint string
		possible        bool
		fields          []decide.Field
	}{
		{"take_out", "Take out a minor", "", len(minors.Options) > 0, []decide.Field{minors, how, decide.Flag.Ask("kill", "Kill")}},
		{"injure", "Injure", "", len(majors.Options) > 0, []decide.Field{majors, decide.Line.Ask("text", "The injury").Inspired("injuries").Needed()}},
		{"block", "Block their intent", "", d.Accepts(&spend{On: "block"}), []decide.Field{how}},
		{"fact", "State a fact", "A fact should follow from the conflict.", d.Accepts(&spend{On: "fact", Text: words}), []decide.Field{decide.Text.Ask("text", "What is now true").Needed()}},
		{"lore", "Recall lore", "", d.Accepts(&spend{On: "lore", Text: words, Source: words}), []decide.Field{
			decide.Text.Ask("text", "What you know").Needed(), decide.Line.Ask("source", "How you came to know it").Like("a skipping rhyme").Needed(),
		}},
		{"bonus", "Gain a bonus", "It is +1 toward one future action.", d.Accepts(&spend{On: "bonus", For: words}), []decide.Field{
			decide.Line.Ask("for", "Toward").Like("ringing the bell").Needed(),
			decide.Choice.Ask("target", "For", decide.CharacterOptions(heroes)...).From(spender.ID).Needed().If(len(heroes) > 1 && slices.Contains(heroes, spender)),
		}},
	} {
		if way.possible {
			offered = append(offered, decide.NewMove(groupConflict, way.label, "conflict.spend", decide.Settled{"on": way.on, "declaration": conflict.ID}, way.fields...).
				Advised(strings.TrimSpace(price(conflict, spender, way.on)+" "+way.hint)).UrgentIf(waitsFor(d, spender)))
		}
	}
	return offered
}

// price says what a spend would be paid with.
func price(conflict *projections.Conflict, spender *projections.Character, on string) string {
	switch {
	case !purchaseOf(on).isFree(conflict):
		return fmt.Sprintf("This costs a degree. %s has %d.", spender.Name, conflict.Degrees)
	case conflict.Kind == events.Lore:
		return "This is the free pick: a success gives one item of lore, and costs no degree."
	}
	return "This is the free pick: " + spender.Name + " meant harm and got that intent, so one blow costs no degree."
}
