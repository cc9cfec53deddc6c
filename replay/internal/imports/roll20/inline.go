package roll20

import (
	"cmp"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

var isInlineRoll = markup.Class("inlinerollresult")

// readBody reads the words of a message and the inline rolls among them.
func readBody(log *chatlog.Log, message *chatlog.Message, node *markup.Node) origin {
	if isBeaconCard(node) {
		return readBeacon(log, message, node, nil)
	}
	if node.First(hidesDice) != nil {
		log.Skip(chatlog.Unread, message.ID)
	}
	if template := node.First(isTemplate); template != nil {
		return readTemplate(log, message, node, template)
	}
	if node.First(isButton) != nil {
		message.Kind = chatlog.Card
	}
	from := origin{script: node.First(isLayout) != nil}
	text, throws := markRolls(log, message.ID, node, nil)
	placeRolls(log, message, text, throws)
	return from
}

// placeRolls gives a message its words, which hold a chatlog.RollMark for each of the throws.
func placeRolls(log *chatlog.Log, message *chatlog.Message, text string, throws []throw) {
	if placeholder.MatchString(text) {
		log.Skip(chatlog.Unread, message.ID)
	}
	message.Rolls = rollsOf(throws)
	message.Text = chatlog.PlaceRolls(text, message.Rolls)
	labelRolls(message.Rolls)
}

// tooltipOf allows for the page's script, which moves title to original-title once the pointer has passed over it.
func tooltipOf(span *markup.Node) string {
	return cmp.Or(span.Attr("title"), span.Attr("original-title"), span.Attr("data-original-title"))
}

// readInline reads an inline roll, whose formula and faces are HTML inside
// its tooltip. One with no dice is only a number, and is not a roll.
func readInline(log *chatlog.Log, id string, span *markup.Node) (t throw, rolled bool) {
	_, tooltip, _ := strings.Cut(tooltipOf(span), "Rolling")
	// The formula is not escaped, and its "<" would open a tag.
	formula, fallen := tooltip, ""
	beforeDice, _, _ := strings.Cut(tooltip, "<span")
	if at := strings.LastIndex(beforeDice, " = "); at >= 0 {
		formula, fallen = tooltip[:at], tooltip[at:]
	}
	roll := chatlog.Roll{Formula: unescape(formula)}
	if t, relayed := readRelayed(log, id, roll.Formula); relayed {
		return t, true
	}
	terms, groups := termsOf(roll.Formula), tooltipGroups(fallen)
	if len(groups) == 0 && !hasDice(terms) {
		if len(terms) > 0 {
			log.Skip(tableRolled, id)
		}
		return t, false
	}
	roll.Total = leadingNumber(span.Text())
	roll.Dice = trueDice(log, id, groups, terms)
	return newThrow(roll), true
}

// tooltipGroups reads "(3+5)+(2)+1", where each face is a span: every bracket holds one term's dice.
func tooltipGroups(fallen string) []group {
	if !strings.Contains(fallen, "basicdiceroll") {
		return nil
	}
	var groups []group
	opened := true
	for _, node := range markup.Parse(fallen).Children {
		if !node.Is("basicdiceroll") {
			opened = opened || strings.Contains(node.Data, "(")
			continue
		}
		if opened {
			groups, opened = append(groups, group{}), false
		}
		// Roll20 sometimes leaves the last span open, so that it takes in what follows.
		face, _, _ := strings.Cut(node.Text(), ")")
		groups[len(groups)-1].show(face, node.Is("dropped"))
	}
	return groups
}

// markRolls returns the rolls in a node, each with its field if that is known, and the node's text with a mark for each.
func markRolls(log *chatlog.Log, id string, node *markup.Node, fields map[*markup.Node]string) (string, []throw) {
	var throws []throw
	for _, span := range node.All(isInlineRoll) {
		if t, rolled := readInline(log, id, span); rolled {
			t.field = fields[span]
			throws = append(throws, t)
			span.Become(chatlog.RollMark)
		}
	}
	return node.Text(), throws
}
