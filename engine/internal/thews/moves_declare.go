package thews

import (
	"fmt"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

func declareMoves(d *decide.Decision) []decide.Move {
	scene := d.State.OpenScene()
	if scene == nil {
		return nil
	}
	stands := func(c *projections.Character) bool { return d.Holds(c) && d.State.Standing(c) > 0 }
	heroes := decide.CharacterOptions(d.AtHand(func(c *projections.Character) bool { return isHero(c) && scene.Has(c.ID) && stands(c) }))
	if len(heroes) == 0 {
		return nil
	}
	declaration := func(label, kind string, fields ...decide.Field) decide.Move {
		return decide.NewMove(groupConflict, label, "conflict.declare", decide.Settled{"kind": kind}, fields...)
	}
	scholar := decide.Choice.Ask("heroes", "Who").Needed()
	for _, hero := range heroes {
		scholar.Options = append(scholar.Options, decide.Option{Value: []any{hero.Value}, Label: hero.Label})
	}
	lore := declaration("Call for lore", events.Lore, decide.Line.Ask("subject", "About").Like("something newly met").Needed(), scholar)
	if !d.IsGM() {
		return []decide.Move{lore}
	}

	who := decide.Choices.Ask("heroes", "Heroes", heroes...).Needed()
	stakes := decide.Line.Ask("stakes", "What is at stake").Like("Do they cross before the tide turns?")
	allies := forcesField(d, "allies", "Allies", func(c *projections.Character) bool { return c.Ally && stands(c) })
	foes := forcesField(d, "foes", "Against", func(c *projections.Character) bool { return c.Die != 0 && !c.Ally && stands(c) }).Needed()
	rivalry := rivalryMove(who, stakes)
	// A scribe starts from everyone in the scene. Where players choose their own dice, one hero too many would hold the table up.
	if d.State.Settings.RealDice {
		who.Default, foes.Default = valuesIn(scene, who), valuesIn(scene, foes)
	}
	dice := decide.Choice.Ask("foe_dice", "The GM's dice",
		decide.Option{Value: events.FoeDiceServer, Label: "Skald rolls"}, decide.Option{Value: events.FoeDiceTable, Label: "I type them in"}).
		From(d.State.Settings.FoeDice).Folded().If(d.State.Settings.TypedDice)
	offered := []decide.Move{declaration("Declare a danger", events.Dangerous,
		stakes.Needed(), who, allies, decide.Line.Ask("danger", "The danger").Like("the rising sea"), dice.If(len(allies.Options) > 0))}
	if len(foes.Options) > 0 {
		offered = append(offered,
			declaration("Declare a contest", events.Competing, stakes.Needed(), who, foes, allies, dice),
			declaration("Declare a fight", events.Fighting, decide.Line.Ask("intent", "What the foes mean to do").Like("drag them under"),
				decide.Flag.Ask("harm", "They mean harm").From(true), who, foes, allies, stakes.Folded(), dice))
	}
	if len(heroes) > 1 {
		offered = append(offered, rivalry)
	}
	return append(offered, lore)
}

// valuesIn returns the values of those among a field's heroes or forces who are in the scene.
func valuesIn(scene *projections.Scene, field decide.Field) []any {
	values := []any{}
	for _, option := range field.Options {
		id := option.Value
		if force, isForce := id.(decide.Settled); isForce {
			id = force["name"]
		}
		if scene.Has(id.(string)) {
			values = append(values, option.Value)
		}
	}
	return values
}

func rivalryMove(who, stakes decide.Field) decide.Move {
	kind := decide.Choice.Ask("kind", "It is",
		decide.Option{Value: events.Competing, Label: "a contest", Fields: []decide.Field{stakes.Needed()}},
		decide.Option{Value: events.Fighting, Label: "a fight", Fields: []decide.Field{stakes}})
	direct := decide.Choice.Ask("direct", "Who acts more directly, and so wins a tie",
		decide.Option{Value: "heroes", Label: "The first side"}, decide.Option{Value: "rivals", Label: "Their rivals"}, decide.Option{Value: "both", Label: "Both"})
	return decide.NewMove(groupConflict, "Hero against hero", "conflict.declare", nil, kind.From(events.Competing).Needed(),
		decide.Choices.Ask("heroes", "The first side", who.Options...).Needed(), decide.Choices.Ask("rivals", "Their rivals", who.Options...).Needed(), direct.Needed())
}

func forcesField(d *decide.Decision, name, label string, fits func(*projections.Character) bool) decide.Field {
	field := decide.Choices.Ask(name, label)
	for _, c := range d.AtHand(fits) {
		field.Options = append(field.Options, decide.Option{Value: decide.Settled{"name": c.ID}, Label: c.Name, Dice: []int{c.Die}, Fields: forceFields(d.State, c)})
	}
	return field
}

func forceFields(state *projections.State, c *projections.Character) []decide.Field {
	standing := state.Standing(c)
	count := decide.Number.Ask("count", fmt.Sprintf("How many of the %d", standing)).From(standing).Needed()
	return decide.Askable(count.If(standing > 1), abilitiesField(c), hamperedField(c))
}

func abilitiesField(c *projections.Character) decide.Field {
	field := decide.Choices.Ask("abilities", "Abilities that fit")
	for _, ability := range c.Abilities {
		field.Options = append(field.Options, decide.Option{Value: ability.Name, Label: ability.Name, Dice: []int{ability.Die}})
	}
	return field
}

func hamperedField(c *projections.Character) decide.Field {
	field := decide.Choices.Ask("hampered", fmt.Sprintf("Injuries that hamper: −%d each, and then they heal", hampering))
	for _, injury := range c.Injuries {
		field.Options = append(field.Options, decide.Option{
			Value: decide.Settled{"injury": injury.ID}, Label: injury.Text, Fields: []decide.Field{decide.Line.Ask("text", "How it gets in the way")},
		})
	}
	return field
}
