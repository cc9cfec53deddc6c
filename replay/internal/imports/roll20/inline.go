package roll20

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

var isInlineRoll = markup.Class("inlinerollresult")

// readBody reads the words of a message and the inline rolls among them.
func readBody(log *chatlog.Log, message *chatlog.Message, node *markup.Node) {
	if isBeaconCard(node) {
		readBeacon(log, message, node, nil)
		return
	}
	if node.First(isTemplate) != nil {
		readTemplate(log, message, node)
		return
	}
	message.Text, message.Rolls = markRolls(log, message.ID, node)
	message.Text = chatlog.PlaceRolls(message.Text, message.Rolls)
	labelRolls(message.Rolls)
}

// labelRolls gives a roll that still has no purpose the labels in its formula.
func labelRolls(rolls []chatlog.Roll) {
	for i := range rolls {
		rolls[i].For = cmp.Or(rolls[i].For, labelsOf(rolls[i].Formula))
	}
}

func isTemplate(node *markup.Node) bool {
	return node.Tag == "rolltemplate" || strings.Contains(node.Attr("class"), "sheet-rolltemplate-")
}

// readInline reads an inline roll, whose formula and faces are HTML inside
// its tooltip. One with no dice is only a number, and is not a roll.
func readInline(log *chatlog.Log, id string, span *markup.Node) (roll chatlog.Roll, rolled bool) {
	// The page's tooltip script moves title to original-title once the pointer has passed over it.
	tooltip := cmp.Or(span.Attr("title"), span.Attr("original-title"), span.Attr("data-original-title"))
	_, tooltip, _ = strings.Cut(tooltip, "Rolling")
	// The formula is not escaped, and its "<" would open a tag.
	formula, fallen := tooltip, ""
	beforeDice, _, _ := strings.Cut(tooltip, "<span")
	if at := strings.LastIndex(beforeDice, " = "); at >= 0 {
		formula, fallen = tooltip[:at], tooltip[at:]
	}
	roll.Formula = unescape(formula)
	terms, groups := termsOf(roll.Formula), tooltipGroups(fallen)
	if len(groups) == 0 && !hasDice(terms) {
		if len(terms) > 0 {
			log.Skip(tableRolled, id)
		}
		return roll, false
	}
	roll.Total = leadingNumber(span.Text())
	roll.Dice = trueDice(log, id, groups, terms)
	return roll, true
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

// titleClasses are where character sheets put the name of a roll, the likeliest first.
var titleClasses = []string{
	"sheet-label", "sheet-title", "sheet-header", "sheet-name", "sheet-template-header", "sheet-template_name", "sheet-roll-name",
}

// bonusSuffix is the modifier that a sheet prints after a roll's name.
var bonusSuffix = regexp.MustCompile(`\s*\([+-]?\d*\)$`)

// readTemplate reads a card that a character sheet printed.
func readTemplate(log *chatlog.Log, message *chatlog.Message, node *markup.Node) {
	sheet := card{title: takeTitle(node)}
	node.Remove(markup.Class("sheet-charname"))
	for _, row := range node.All(markup.Tag("tr")) {
		cells := row.All(markup.Tag("td", "th"))
		if len(cells) != 2 || cells[0].First(isInlineRoll) != nil {
			continue
		}
		value, rolls := markRolls(log, message.ID, cells[1])
		sheet.add(cells[0].Text(), value, rolls)
		row.Become("")
	}
	rest, rolls := markRolls(log, message.ID, node)
	sheet.add("", rest, rolls)
	sheet.fill(message)
}

// markRolls returns the rolls in a node, and its text with a mark for each.
func markRolls(log *chatlog.Log, id string, node *markup.Node) (string, []chatlog.Roll) {
	var rolls []chatlog.Roll
	for _, span := range node.All(isInlineRoll) {
		if roll, rolled := readInline(log, id, span); rolled {
			rolls = append(rolls, roll)
			span.Become(chatlog.RollMark)
		}
	}
	return node.Text(), rolls
}

// takeTitle removes a card's heading and returns its text.
func takeTitle(node *markup.Node) string {
	matchers := []func(*markup.Node) bool{markup.Tag("caption")}
	for _, class := range titleClasses {
		matchers = append(matchers, markup.Class(class))
	}
	for _, matches := range append(matchers, markup.Tag("h1", "h2", "h3", "h4", "th")) {
		heading := node.First(func(n *markup.Node) bool {
			return matches(n) && n.First(isInlineRoll) == nil && n.Text() != ""
		})
		if heading != nil {
			title := bonusSuffix.ReplaceAllString(chatlog.OneLine(heading.Text()), "")
			heading.Become("")
			return title
		}
	}
	return ""
}
