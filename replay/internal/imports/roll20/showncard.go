package roll20

import (
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

const templateClass = "sheet-rolltemplate-"

func isTemplate(node *markup.Node) bool {
	return node.Tag == "rolltemplate" || strings.Contains(node.Attr("class"), templateClass)
}

var isCharacterName = markup.Class("sheet-charname", "sheet-char-name", "sheet-charactername", "sheet-character-name")

// readTemplate reads a card that a character sheet printed on a page.
func readTemplate(log *chatlog.Log, message *chatlog.Message, node, template *markup.Node) origin {
	c := card{fields: map[string]string{}, shownAs: map[*markup.Node]string{}}
	for class := range strings.FieldsSeq(template.Attr("class")) {
		if name, found := strings.CutPrefix(class, templateClass); found && name != "darkmode" {
			c.template = name
		}
	}
	if name := node.First(isCharacterName); name != nil {
		c.character = takeHeading(name)
	}
	sheet := systemOf(c.template, c.template == "npc" && node.First(markup.Class("sheet-icon")) != nil)
	if sheet.unrender != nil {
		sheet.unrender(&c, template)
	}
	if c.title == "" && !c.has("rname") {
		c.title = takeTitle(node)
	}
	c.menu = node.First(isButton) != nil
	for _, row := range node.All(markup.Tag("tr")) {
		cells := row.All(markup.Tag("td", "th"))
		if len(cells) != 2 || cells[0].First(isInlineRoll) != nil {
			continue
		}
		value, throws := markRolls(log, message.ID, cells[1], c.shownAs)
		c.add(cells[0].Text(), value, throws)
		row.Become("")
	}
	rest, throws := markRolls(log, message.ID, node, c.shownAs)
	c.add("", rest, throws)
	return c.fill(log, message, sheet)
}

// titleClasses are where character sheets put the name of a roll, the likeliest first.
var titleClasses = []string{
	"sheet-label", "sheet-title", "sheet-header", "sheet-name", "sheet-template-header", "sheet-template_name", "sheet-roll-name",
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
			return takeHeading(heading)
		}
	}
	return ""
}

// takeHeading returns a heading's text, and removes it unless it holds dice.
func takeHeading(heading *markup.Node) string {
	title := bareTitle(heading.Text())
	if heading.First(func(n *markup.Node) bool { return strings.Contains(tooltipOf(n), "basicdiceroll") }) == nil {
		heading.Become("")
	}
	return title
}
