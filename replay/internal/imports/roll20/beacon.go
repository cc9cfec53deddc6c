package roll20

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// Roll20's newer sheets (Beacon, as for D&D 2024) print a card of their own
// HTML. It shows one total, and each formula behind it with no bonuses added.
var (
	isBeaconPart  = markup.Class("rt-formula")
	isBeaconTitle = markup.Class("header__title")
	isBeaconTotal = markup.Class("die__total--preferred", "total__value")
)

func isBeaconCard(node *markup.Node) bool {
	return node.First(isBeaconPart) != nil || node.First(isBeaconTitle) != nil && node.First(isInlineRoll) == nil
}

// readBeacon reads a card as one roll. Stored rolls, which the page lacks, outrank its tooltips.
func readBeacon(log *chatlog.Log, message *chatlog.Message, node *markup.Node, stored map[string]namedRoll) {
	message.Kind = chatlog.Card
	parts := beaconParts(log, message.ID, node, stored)
	if len(parts) == 0 {
		node.Remove(markup.Class("meta__character-name"))
		message.Text = node.Text()
		return
	}
	roll := chatlog.Roll{For: cmp.Or(node.First(isBeaconTitle).Text(), takeTitle(node))}
	if kind := node.First(func(n *markup.Node) bool { return n.Attr("data-rollsubcategory") != "" }); kind != nil {
		roll.For = chatlog.Purpose(roll.For, kind.Attr("data-rollsubcategory"))
	}
	var formulas []string
	for _, part := range parts {
		formulas, roll.Dice = append(formulas, strings.TrimSpace(part.Formula)), append(roll.Dice, part.Dice...)
	}
	roll.Formula = strings.Join(slices.DeleteFunc(formulas, func(formula string) bool { return formula == "" }), " + ")
	if total := node.First(isBeaconTotal); total != nil {
		roll.Total = leadingNumber(cmp.Or(total.Attr("data-result"), total.Text()))
	} else if len(parts) == 1 {
		roll.Total = parts[0].Total
	}
	message.Rolls = []chatlog.Roll{roll}
}

func beaconParts(log *chatlog.Log, id string, node *markup.Node, stored map[string]namedRoll) (parts []chatlog.Roll) {
	formulas := map[string]string{}
	for _, shown := range node.All(isBeaconPart) {
		formula := shown.First(markup.Class("rt-formula__raw")).Text()
		for _, value := range shown.All(markup.Class("rt-formula__evaluated-string")) {
			if formulas[value.Attr("data-rollname")] = formula; len(stored) > 0 {
				continue
			}
			part, rolled := readInline(log, id, value)
			if !rolled && hasDice(termsOf(formula)) {
				log.Skip(chatlog.TotalAlone, id)
				part, rolled = chatlog.Roll{Formula: formula, Total: leadingNumber(value.Text())}, true
			}
			if rolled {
				parts = append(parts, part)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		roll := stored[name]
		part := chatlog.Roll{Formula: cmp.Or(roll.Expression, formulas[name]), Total: roll.Results.Total}
		if part.Dice = storedDice(log, id, roll.Results.Parts, false); len(part.Dice) > 0 || hasDice(termsOf(part.Formula)) {
			parts = append(parts, part)
		}
	}
	return parts
}
