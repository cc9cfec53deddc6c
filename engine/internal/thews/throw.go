package thews

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// fallIfReady lets all dice fall together once every hero has chosen. Last is the hero who chose just now, if one did.
func fallIfReady(d *decide.Decision, last string, entropy decide.Entropy) error {
	conflict := d.State.Conflict()
	if len(waiting(conflict)) > 0 {
		return nil
	}
	var earlier []events.Nonce
	for _, choice := range conflict.Choices {
		if choice.Hero != last && choice.Nonce != nil {
			earlier = append(earlier, *choice.Nonce)
		}
	}
	roller, err := d.SharedRoller(false, entropy, earlier...)
	if err != nil {
		return err
	}
	var hands []hand
	for _, id := range conflict.Rollers() {
		choice, _ := conflict.Choice(id)
		hands = append(hands, heroHand(d.State.Character(id), choice.DiceChosen))
	}
	if conflict.FoeDice != events.FoeDiceTable {
		hands = append(hands, forceHands(d.State, conflict)...)
	}
	payStakes(d, conflict)
	rolled := &events.ConflictRolled{Throw: throw(conflict, roller, hands)}
	if len(hands) == len(conflict.Rollers())+len(conflict.Forces()) {
		rolled.Outcome, rolled.Odds = conflict.OutcomeOf(rolled.Results, fixedTarget), oddsOf(conflict, nil, rolled.Results)
	}
	d.Emit(rolled)
	return nil
}

// payStakes takes the bonuses and hampering injuries off the sheets, win or lose.
func payStakes(d *decide.Decision, conflict *projections.Conflict) {
	shed := func(character string, staked []events.Hampering) {
		for _, h := range staked {
			d.Emit(&events.InjuryShed{Conflict: conflict.ID, Character: character, Injury: h.Injury, Text: h.Text})
		}
	}
	for _, choice := range conflict.Choices {
		for _, id := range choice.Bonuses {
			bonus, _ := d.State.Character(choice.Hero).FindBonus(id)
			d.Emit(&events.BonusUsed{Conflict: conflict.ID, Hero: choice.Hero, Bonus: id, Amount: bonus.Amount})
		}
		shed(choice.Hero, choice.Hampered)
	}
	for _, f := range conflict.Forces() {
		shed(f.Character, f.Hampered)
	}
}

func throw(conflict *projections.Conflict, roller *decide.Roller, hands []hand) events.Throw {
	thrown := events.Throw{Conflict: conflict.ID}
	var all []events.Die
	for _, h := range hands {
		result, dice := h.cast(roller, conflict.Side(h.character.ID))
		thrown.Results, all = append(thrown.Results, result), append(all, dice...)
	}
	thrown.Roll = roller.Roll(all)
	if slices.ContainsFunc(hands, func(h hand) bool { return h.Result != nil }) {
		thrown.Grade = events.GradeEntered
	}
	return thrown
}

type oppose struct {
	Faces   map[string][]int `json:"faces,omitempty" doc:"For each foe and ally: one face per member, or a major's own die and then its abilities."`
	Results map[string]int   `json:"results,omitempty" doc:"A character's result alone, in place of its faces."`
	throws
}

func (c *oppose) Decide(d *decide.Decision) error {
	conflict, err := openConflict(d)
	switch {
	case err != nil:
		return err
	case conflict.FoeDice != events.FoeDiceTable || len(conflict.Forces()) == 0:
		return problem.Refuse("no_table_dice", `This conflict has no dice for the GM to type in.[[ For that, declare it with "foe_dice": "table".]]`)
	case conflict.Outcome != nil:
		return problem.Refuse("dice_fallen", "The GM's dice are already in. A wrong face is mended with [[roll.correct|“Correct the dice”: tap the roll]].")
	case !conflict.Fallen:
		return problem.Refuse("heroes_first", "The heroes roll first: %s must still choose.", listNames(d.State, waiting(conflict)))
	}
	hands, err := c.hands(d, conflict)
	if err != nil {
		return err
	}
	roller, err := d.Roller(false, decide.Entropy{})
	if err != nil {
		return err
	}
	opposed := &events.ConflictOpposed{Throw: throw(conflict, roller, hands)}
	all := slices.Concat(conflict.Results, opposed.Results)
	opposed.Outcome, opposed.Odds = conflict.OutcomeOf(all, fixedTarget), oddsOf(conflict, nil, all)
	d.Emit(opposed)
	return nil
}

func (c *oppose) hands(d *decide.Decision, conflict *projections.Conflict) ([]hand, error) {
	hands := forceHands(d.State, conflict)
	give := func(ref string, typed typedRoll) error {
		character, err := d.Character(ref)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(hands, func(h hand) bool { return h.character == character })
		if i < 0 {
			return problem.Refuse("not_in_conflict", "%s is not one of the GM's characters in this conflict.", character.Name)
		}
		if hands[i].Faces != nil || hands[i].Result != nil {
			return problem.Refuse("named_twice", "%s is given twice.", character.Name)
		}
		hands[i].typedRoll = typed
		return typed.checkTyped(d, hands[i])
	}
	var err error
	for _, ref := range slices.Sorted(maps.Keys(c.Faces)) {
		err = cmp.Or(err, give(ref, typedRoll{Faces: c.Faces[ref]}))
	}
	for _, ref := range slices.Sorted(maps.Keys(c.Results)) {
		if result := c.Results[ref]; result < -1000 || result > 1000 {
			return nil, problem.Refuse("out_of_range", "A result must be from -1000 to 1000, not %d.", result)
		}
		err = cmp.Or(err, give(ref, typedRoll{Result: new(c.Results[ref])}))
	}
	for _, h := range hands {
		if err == nil && h.Faces == nil && h.Result == nil {
			err = problem.Refuse("wrong_faces", "The faces for %s are missing: %s.", h.character.Name, h.describe())
		}
	}
	return hands, err
}

type reroll struct {
	Hero string `json:"hero"`
	typedRoll
	seen
}

func (c *reroll) Decide(d *decide.Decision) error {
	conflict, err := c.within(d, decided)
	if err != nil {
		return err
	}
	hero, err := roller(d, conflict, c.Hero)
	if err != nil {
		return err
	}
	choice, _ := conflict.Choice(hero.ID)
	before, _ := conflict.Result(hero.ID)
	h := heroHand(hero, choice.DiceChosen)
	// The bonuses have left the sheet by now.
	h.modifier, h.typedRoll = before.Modifier, c.typedRoll
	if err := cmp.Or(mayReroll(d, conflict, hero), c.checkTyped(d, h)); err != nil {
		return err
	}
	if choice.Attribute == "" && c.Result == nil {
		return decide.Missing("result", hero.Name+" gave a result alone, so Skald does not know the dice")
	}
	roller, err := d.Roller(false, c.Entropy)
	if err != nil {
		return err
	}
	if hero.Tokens > 0 {
		d.Emit(&events.TokenSpent{Hero: hero.ID, Conflict: conflict.ID})
	}
	rerolled := &events.ConflictRerolled{Hero: hero.ID, Throw: throw(conflict, roller, []hand{h})}
	others := slices.DeleteFunc(slices.Clone(conflict.Results), func(r events.Result) bool { return r.Character == hero.ID })
	rerolled.Outcome, rerolled.Odds = conflict.OutcomeOf(slices.Concat(others, rerolled.Results), fixedTarget), oddsOf(conflict, others, rerolled.Results)
	d.Emit(rerolled)
	return nil
}

func mayReroll(d *decide.Decision, conflict *projections.Conflict, hero *projections.Character) error {
	var refusal error
	switch {
	case hero.Tokens < 1:
		refusal = problem.Refuse("no_token", "%s has no re-roll token.", hero.Name)
	case slices.Contains(conflict.Rerolled, hero.ID):
		refusal = problem.Refuse("already_rerolled", "%s has already re-rolled in this conflict. The new faces stand.", hero.Name)
	}
	if err := d.Bend(refusal, hero.Name); err != nil || !conflict.Spent {
		return err
	}
	return problem.Refuse("already_spent", "It is too late to re-roll: the result has been spent on something.")
}
