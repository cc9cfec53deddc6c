package roll20

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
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

var (
	beaconKinds = map[string]events.ActKind{
		"attack": events.ActAttack, "damage": events.ActDamage, "healing": events.ActHealing, "initiative": events.ActInitiative,
		"saving throw": events.ActSave, "death saving throw": events.ActDeathSave,
		"ability": events.ActCheck, "ability check": events.ActCheck, "skill": events.ActCheck, "skill check": events.ActCheck,
	}
	// beaconSuffix is how a title repeats the kind of roll. The sheet is in English only.
	beaconSuffix = regexp.MustCompile(` (?:Damage|Healing|Check|Save|Saving Throw)$`)
)

// readBeacon reads a card as one roll. Stored rolls, which the page lacks, outrank its tooltips.
func readBeacon(log *chatlog.Log, message *chatlog.Message, node *markup.Node, stored map[string]namedRoll) (from origin) {
	message.Kind = chatlog.Card
	if name := node.First(markup.Class("meta__character-name")); name != nil {
		from.character = takeHeading(name)
	}
	title := chatlog.OneLine(node.First(isBeaconTitle).Text())
	parts := beaconParts(log, message.ID, node, stored)
	if len(parts) == 0 {
		message.Text = node.Text()
		if node.First(markup.Class("die__total--preferred")) != nil {
			log.Skip(chatlog.Unread, message.ID)
		} else if title != "" && node.First(isBeaconTotal) == nil {
			message.Act = &events.Act{Kind: events.ActUse, With: chatlog.Name(title), Spell: strings.Contains(strings.ToLower(message.Text), "casting time")}
		}
		return from
	}
	sheet, sort := card{title: title}, ""
	if title == "" {
		sheet.title = takeTitle(node)
	}
	if typed := node.First(func(n *markup.Node) bool { return n.Attr("data-rollsubcategory") != "" }); typed != nil {
		sort = typed.Attr("data-rollsubcategory")
	}
	roll := chatlog.Roll{For: chatlog.Purpose(sheet.title, sort)}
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
	if kind := beaconKinds[strings.ToLower(sort)]; kind != "" {
		sheet.title = beaconSuffix.ReplaceAllString(sheet.title, "")
		if roll.Act = sheet.act(kind); kind == events.ActAttack {
			roll.Act.Result = naturalOf(roll)
		}
	}
	message.Rolls = []chatlog.Roll{roll}
	return from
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
				part.Roll, rolled = chatlog.Roll{Formula: formula, Total: leadingNumber(value.Text())}, true
			}
			if rolled {
				parts = append(parts, part.Roll)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		roll := stored[name]
		part := chatlog.Roll{Formula: cmp.Or(roll.Expression, formulas[name]), Total: roll.Results.Total}
		if part.Dice = storedDice(log, id, roll.Results.Parts, false); len(part.Dice) > 0 || hasDice(termsOf(part.Formula)) {
			if !slices.ContainsFunc(roll.Results.Parts, storedPart.hasResults) {
				log.Skip(chatlog.TotalAlone, id)
			}
			parts = append(parts, part)
		}
	}
	return parts
}
