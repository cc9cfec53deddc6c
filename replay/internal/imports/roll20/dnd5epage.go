package roll20

import (
	"strconv"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// fifthPage names the parts of a 5e template as a page shows it.
type fifthPage struct {
	*card
	heading *markup.Node
	// results counts the d20s that are shown, and bonuses holds the tooltips of what is added to the first.
	results int
	bonuses []string
	// counted is set once the d20 that is not greyed is found, and critical if the sheet shows critical dice.
	counted, critical bool
	damages           int
}

func unrenderFifth(c *card, root *markup.Node) {
	page := fifthPage{card: c}
	page.walk(root, false)
	if root.First(markup.Class("sheet-spelldesc-link")) != nil {
		c.fields["spelllevel"] = "1"
	}
	if page.heading != nil {
		page.heading.Remove(markup.Class("sheet-grey"))
		c.title = takeHeading(page.heading)
		if (c.template == "simple" || c.template == "skill") && c.title == strings.ToUpper(c.title) {
			c.title = capitalised(c.title)
		}
	}
	// This also keeps the label of a save from being taken for the title.
	if page.heading != nil && c.template != "spell" && c.template != "traits" || page.damages > 0 || c.has("savedc") {
		c.fields["rname"] = "1"
	}
}

func (p *fifthPage) walk(parent *markup.Node, grey bool) {
	for _, node := range parent.Children {
		switch {
		case node.Tag == "":
		case isInlineRoll(node):
			p.result(node, grey)
		case node.Is("sheet-label", "sheet-header", "sheet-title"):
			if p.heading == nil {
				p.heading = node
			}
		case node.Is("sheet-subheader") && p.template == "traits":
			p.fields["source"] = node.Text()
		case node.Is("sheet-subheader"):
			p.fields["name"] = takeHeading(node)
		case node.Is("sheet-italics") && p.template == "npc":
			p.fields["type"] = strings.TrimSuffix(node.Text(), ":")
			node.Become("")
		case node.Is("sheet-save"):
			p.fields["savedc"] = "1"
		case node.Is("sheet-damagetemplate", "sheet-dmgcontainer"):
			p.damageBox(node)
		case node.Is("sheet-desc") && node.Tag == "div" && !node.Is("sheet-info"):
			// Damage from a higher slot has a label, and that from a global modifier has none.
			if node.First(markup.Class("sheet-label")) != nil {
				p.fields["hldmg"] = "1"
			}
			p.damage(node)
		case node.Is("sheet-desc", "sheet-description", "sheet-sublabel"), p.template == "spell" && node.Is("sheet-row"):
		default:
			p.walk(node, grey || node.Is("sheet-grey"))
		}
	}
}

func (p *fifthPage) result(span *markup.Node, grey bool) {
	tooltip := tooltipOf(span)
	switch {
	case p.results == 0 || strings.Contains(tooltip, "d20"):
		p.results++
		p.fields["r1"], p.fields["attack"], p.shownAs[span] = "1", "1", "r2"
		if !grey && !p.counted {
			p.shownAs[span], p.counted = "r1", true
		}
		p.critical = p.critical || !grey && span.Is("fullcrit", "importantroll")
	case p.results > 1 && len(p.bonuses) > 0 && p.bonuses[0] == tooltip:
		// A bonus such as Bless is thrown once, and shown beside both d20s.
		p.bonuses = p.bonuses[1:]
		span.Become(span.Text())
	default:
		p.shownAs[span], p.bonuses = "global", append(p.bonuses, tooltip)
	}
}

func (p *fifthPage) damageBox(box *markup.Node) {
	parts := box.All(markup.Class("sheet-solo", "sheet-adv"))
	if len(parts) == 0 {
		p.damage(box)
	}
	for _, part := range parts {
		p.damage(part)
	}
	if p.heading == nil {
		p.heading = box.First(markup.Class("sheet-label"))
	}
}

// damage names the rolls of one kind of damage. After a critical d20, each is followed by its extra dice.
func (p *fifthPage) damage(part *markup.Node) {
	p.damages++
	number := strconv.Itoa(p.damages)
	p.fields["dmg"+number+"type"] = chatlog.OneLine(part.First(markup.Class("sheet-sublabel")).Text())
	for i, span := range part.All(isInlineRoll) {
		if p.shownAs[span] = "dmg" + number; p.critical && i%2 == 1 {
			p.shownAs[span] = "crit" + number
		}
	}
}
