package thews

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

const groupConflict = "Conflict"

var attributeLabels = map[string]string{warrior: "Warrior", sorcerer: "Sorcerer", explorer: "Explorer"}

func moves(d *decide.Decision) []decide.Move {
	var offered []decide.Move
	switch conflict := d.State.Conflict(); {
	case conflict == nil:
		offered = declareMoves(d)
	case !conflict.Fallen:
		offered = d.InBeat(choosingMoves(d, conflict)...)
	case conflict.Outcome == nil:
		offered = d.InBeat(opposeMove(d.State, conflict))
	default:
		offered = d.InBeat(outcomeMoves(d, conflict)...)
	}
	heroes := d.AtHand(func(c *projections.Character) bool { return isHero(c) && d.Holds(c) })
	offered = append(offered, heroMove().UrgentIf(!d.IsGM() && len(heroes) == 0),
		forceMove("Make a foe", "foe.create"), forceMove("Make an ally", "ally.create"))
	for _, hero := range heroes {
		offered = append(offered, tokenMoves(d, hero)...)
		if hero.Trait != "" && !slices.ContainsFunc(d.State.Map.Poles, func(pole projections.Pole) bool { return pole.Hero == hero.ID }) {
			offered = append(offered, poleMove("Place the pole “"+hero.Trait+"”", decide.Settled{"hero": hero.ID}))
		}
	}
	return append(offered, decide.NewMove(decide.GroupMap, "Write down lore", "lore.record", nil,
		decide.Line.Ask("subject", "About").Needed(), decide.Text.Ask("text", "What is known").Needed(), decide.Line.Ask("source", "How it is known")))
}

// waitsFor reports whether the table looks to the acting seat for a hero. With real dice, the GM may be writing for everyone.
func waitsFor(d *decide.Decision, hero *projections.Character) bool {
	return d.Plays(hero) || d.IsGM() && d.State.Settings.RealDice
}

func poleMove(label string, settled decide.Settled) decide.Move {
	return decide.NewMove(decide.GroupMap, label, "map.pole", settled, decide.Point.Ask("", "Tap where the trait is strongest").Needed()).
		Advised("Places near a pole show its trait, and places far from it the opposite.")
}

func heroMove() decide.Move {
	return decide.NewMove(decide.GroupCast, "Make a hero", "hero.create", nil, slices.Concat(
		[]decide.Field{decide.Line.Ask("name", "Name").Inspired("names").Needed(), attributesField().Needed()},
		[]decide.Field{abilityField(10, "Chief ability, a d10").Needed(), abilityField(6, "Second ability, a d6").Needed()},
		[]decide.Field{decide.Line.Ask("trait", "Trait, a d20 when you act against it").Like("Vengeful").Inspired("traits").Needed()},
		decide.PersonaFields())...)
}

// attributesField asks for the best attribute and then the next, which settles all three.
func attributesField() decide.Field {
	all := []string{warrior, sorcerer, explorer}
	field := decide.Choice.Ask("", "Best at")
	for _, best := range all {
		next := decide.Choice.Ask("attributes", "Next best").Like("The one left over is a d4.").Needed()
		for _, second := range all {
			if second != best {
				dice := map[string]int{warrior: 4, sorcerer: 4, explorer: 4}
				dice[best], dice[second] = 12, 8
				next.Options = append(next.Options, decide.Option{Value: dice, Label: attributeLabels[second], Dice: []int{8}})
			}
		}
		field.Options = append(field.Options, decide.Option{Value: best, Label: attributeLabels[best], Dice: []int{12}, Fields: []decide.Field{next}})
	}
	return field
}

func abilityField(die int, label string) decide.Field {
	field := decide.Key.Ask("abilities", label).Inspired("abilities")
	field.Value = die
	return field
}

func dieField(label string, sizes ...int) decide.Field {
	field := decide.Choice.Ask("die", label)
	for _, sides := range sizes {
		field.Options = append(field.Options, decide.Option{Value: sides, Label: fmt.Sprint("d", sides)})
	}
	return field
}

func forceMove(label, commandType string) decide.Move {
	rank := decide.Choice.Ask("rank", "Rank",
		decide.Option{Value: events.KindMinor, Label: "Minor", Fields: []decide.Field{decide.Number.Ask("count", "How many").From(1).Needed()}},
		decide.Option{Value: events.KindMajor, Label: "Major", Fields: []decide.Field{abilityField(10, "Chief ability, a d10"), abilityField(6, "Second ability, a d6")}})
	return decide.NewMove(decide.GroupCast, label, commandType, nil,
		decide.Line.Ask("name", "Name").Like("Chuul, the priest, ape-men").Inspired("foes").Needed(), rank.From(events.KindMinor).Needed(),
		dieField("Die", 4, 6, 8, 10, 12).From(8).Needed(), decide.Line.Ask("wants", "Wants, as all can see").Like("to keep the bell ringing"),
		decide.PronounsField().Folded(), decide.Line.Ask("about", "In a phrase").Folded())
}

func movesAbout(d *decide.Decision, id string) []decide.Move {
	for _, pole := range d.State.Map.Poles {
		if trial := (placePole{Hero: pole.Hero, Spot: decide.Spot{X: &pole.X, Y: &pole.Y}}); pole.ID == id {
			if pole.Hero == "" {
				trial.Trait = pole.Trait
			}
			if d.Accepts(&trial) {
				return []decide.Move{poleMove("Move", decide.Settled{"hero": trial.Hero, "trait": trial.Trait})}
			}
		}
	}
	c := d.State.Character(id)
	if c == nil || c.Kind == events.KindBystander {
		return nil
	}
	var offered []decide.Move
	if wrong := correctionField(d, c); len(wrong.Options) > 0 {
		offered = append(offered, decide.NewMove(c.Name, "Correct the sheet", "sheet.correct", decide.Settled{"character": id},
			append([]decide.Field{wrong}, decide.CorrectionFields()...)...))
	}
	for _, die := range []int{10, 6} {
		if c.Kind == events.KindMajor && c.AbilityName(die) == "" {
			offered = append(offered, decide.NewMove(c.Name, fmt.Sprintf("Name the d%d ability", die), "foe.ability",
				decide.Settled{"foe": id, "die": die}, decide.Line.Ask("name", "Ability").Inspired("abilities").Needed()))
		}
	}
	return offered
}

// correctionField asks which parts of a sheet are wrong, and then what they should be.
func correctionField(d *decide.Decision, c *projections.Character) decide.Field {
	field := decide.Choice.Ask("", "What is wrong").Needed()
	part := func(label string, fits bool, fields ...decide.Field) {
		for i := range fields {
			fields[i].Required = true
		}
		if fits {
			field.Options = append(field.Options, decide.Option{Value: label, Label: label, Fields: fields})
		}
	}
	hero, minor, free := isHero(c), c.Kind == events.KindMinor, engaged(d.State, c) == nil
	onStage := free && d.State.OpenScene() != nil && c.Status == ""
	isOut := d.State.Standing(c) == 0
	part("Tokens", hero, decide.Number.Ask("tokens", "Tokens").From(c.Tokens))
	part("Add an injury", !minor && len(c.Injuries) < maxInjuries, decide.Lines.Ask("add_injuries", "Injury"))
	part("Remove injuries", free && len(c.Injuries) > 0, decide.Choices.Ask("remove_injuries", "Which", injuryOptions(c)...))
	part("Add a bonus", hero, decide.Choices.Ask("add_bonuses", "Bonus", decide.Option{Value: decide.Settled{}, Label: "A new one", Fields: []decide.Field{
		decide.Line.Ask("for", "Toward").Needed(), decide.Number.Ask("amount", "Amount").From(1).Needed(),
	}}))
	part("Remove bonuses", free && len(c.Bonuses) > 0, decide.Choices.Ask("remove_bonuses", "Which", bonusOptions(c)...))
	part("In or out", onStage && c.Count <= 1, decide.Choice.Ask("out", "In this scene", decide.Option{Value: false, Label: "Still in"}, decide.Option{Value: true, Label: "Taken out"}).From(!isOut))
	part("How many stand", onStage && c.Count > 1, decide.Number.Ask("standing", "Standing").From(d.State.Standing(c)))
	part("How many live", free && minor, decide.Number.Ask("count", "Alive").From(max(c.Count, 1)))
	part("Die", free && !hero, dieField("Die", 4, 6, 8, 10, 12).From(c.Die))
	part("Attributes", free && hero, attributesField())
	part("Abilities", free && !minor, abilityField(10, "The d10").From(c.AbilityName(10)), abilityField(6, "The d6").From(c.AbilityName(6)))
	part("Trait", hero, decide.Line.Ask("trait", "Trait").From(c.Trait))
	return field
}

func injuryOptions(c *projections.Character) []decide.Option {
	var options []decide.Option
	for _, injury := range c.Injuries {
		options = append(options, decide.Option{Value: injury.ID, Label: injury.Text})
	}
	return options
}

func bonusOptions(c *projections.Character) []decide.Option {
	var options []decide.Option
	for _, bonus := range c.Bonuses {
		options = append(options, decide.Option{Value: bonus.ID, Label: fmt.Sprintf("+%d %s", bonus.Amount, bonus.For)})
	}
	return options
}
