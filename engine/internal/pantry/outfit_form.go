package pantry

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// Moves offers the classes with their gear, and asks for scores only where a player may write them.
func (*createAdventurer) Moves(g *game.Game, _ *game.Creature, plain decide.Move) []decide.Move {
	generator, generated := game.Find[game.Generator](g)
	written := !generated || generator.VetAbilities(g, map[string]int{game.Strength: game.AverageScore}) == nil
	_, outfitted := game.Find[game.Outfitter](g)
	var fields []decide.Field
	var gear decide.Field
	for _, field := range plain.Fields {
		switch {
		case field.Name == "class":
			fields = append(fields, classFields(g, field)...)
		case outfitted && field.Name == "gear":
			gear, fields = field, append(fields, packField(g))
		case outfitted && field.Name == "coins" && !g.IsGM():
		case outfitted && field.Name == "as_written":
			copied := decide.Option{Value: true, Label: "As written", Fields: []decide.Field{gear}}
			fields = append(fields, decide.Choice.Ask(field.Name, "A sheet made elsewhere", copied).Like(field.Hint).Folded())
		default:
			fields = append(fields, field)
		}
	}
	if written || g.IsGM() {
		for _, ability := range game.SixAbilities {
			fields = append(fields, decide.Field{Name: "abilities." + ability, Label: prose.Capitalise(ability), Kind: decide.Number, More: !written})
		}
	}
	plain.Fields, plain.Urgent = decide.Askable(fields...), !g.IsGM() && !slices.ContainsFunc(g.Party(), g.Holds)
	return []decide.Move{plain}
}

// classFields offers the classes that Skald knows, and then one of the table's own, which takes their place.
func classFields(g *game.Game, named decide.Field) []decide.Field {
	known := decide.Choice.Ask(named.Name, named.Label).Like(named.Hint)
	for _, class := range game.Classes {
		hint := fmt.Sprintf("A d%d of hit points, and best with %s.", class.HitDie, class.Prime)
		known.Options = append(known.Options, decide.Option{Value: class.Name, Label: class.Name, Hint: hint, Fields: decide.Askable(picksField(g, class.Name))})
	}
	own := decide.Option{Value: true, Label: "Name one", Fields: decide.Askable(decide.Line.Ask(named.Name, "Your class").Needed(), picksField(g, ""))}
	return []decide.Field{known, decide.Choice.Ask("", "Another class", own).Folded()}
}

// picksField shows a class's list of gear, if new adventurers pick from one.
func picksField(g *game.Game, class string) decide.Field {
	outfitter, outfitted := game.Find[game.Outfitter](g)
	if !outfitted {
		return decide.Field{}
	}
	items, most := outfitter.PickList(class)
	usual := names.List(items[:min(most, len(items))], "and")
	field := decide.Choices.Ask("gear", "Gear").Like(fmt.Sprintf("Pick up to %d, or none for %s.", most, usual))
	for i, name := range items {
		if figures := g.GearFigures(game.Complete(g.Recognise(events.Item{Name: name}))); slices.Index(items, name) == i {
			field.Options = append(field.Options, decide.Option{Value: name, Label: name + prose.When(figures != "", " · "+figures)})
		}
	}
	return field
}

// packField shows what is in each pack, if new adventurers choose one.
func packField(g *game.Game) decide.Field {
	packs := game.Settings[game.Outfitter](g).Bundles()
	field := decide.Choice.Ask("gear", "Pack")
	for _, name := range slices.Sorted(maps.Keys(packs)) {
		field.Options = append(field.Options, decide.Option{Value: []string{name}, Label: name + ": " + strings.Join(packs[name], ", ")})
	}
	return field.Like("Left out, the first.")
}

// Moves gives the price list, and a second move for whatever is not on it.
func (*buyGear) Moves(g *game.Game, c *game.Creature, plain decide.Move) []decide.Move {
	var ofClass []string
	if outfitter, outfitted := game.Find[game.Outfitter](g); outfitted && c.IsAdventurer() {
		ofClass, _ = outfitter.PickList(c.Class)
	}
	var suited, others []decide.Option
	for _, item := range game.PriceList {
		item = game.Complete(item)
		option := decide.Option{Value: item.Name, Label: fmt.Sprintf("%s · %d gold", game.ItemWords(item), item.Cost), Hint: prose.Capitalise(g.GearFigures(item))}
		if game.Knows(ofClass, item.Name) {
			option.Label += " · " + c.Class + "'s list"
			suited = append(suited, option)
		} else {
			others = append(others, option)
		}
	}
	plain.Hint = means(g, c)
	fromList := plain
	fromList.Fields = slices.Concat([]decide.Field{
		decide.Choice.Ask("name", "Price list", append(suited, others...)...).Needed(),
		decide.Number.Ask("count", "How many").Like("Left out, as listed.").Folded(),
		decide.Number.Ask("cost", "Another price").Like("In gold, for all of it.").Folded(),
	}, g.FaceFields([]string{"wealth"}, nil))
	plain.Label = "Buy something unlisted"
	return []decide.Move{fromList, plain}
}

// means says what a character has to buy with, and to carry it in.
func means(g *game.Game, c *game.Creature) string {
	purse := fmt.Sprintf("%d gold", c.Coins)
	_, rolled := game.Find[game.Purse](g)
	if rolled {
		purse = fmt.Sprintf("wealth %d", c.Wealth)
	}
	return c.Name + " has " + purse + prose.When(c.Slots > 0, " and "+prose.Count(max(c.Slots-c.Load, 0), "free slot")) + "." +
		prose.When(rolled, " The dice say whether that is enough.")
}
