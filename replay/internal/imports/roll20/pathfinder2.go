package roll20

import (
	"fmt"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// Pathfinder Second Edition by Roll20 has one template, for characters and monsters alike, and gives each roll a type.
var pathfinder2Kinds = map[string]events.ActKind{
	"attack": events.ActAttack, "damage": events.ActDamage, criticalDamage: events.ActDamage, "heal": events.ActHealing,
	"saving-throw": events.ActSave, "skill": events.ActCheck, "ability": events.ActCheck, "perception": events.ActCheck, "initiative": events.ActInitiative,
}

const criticalDamage = "critical-damage"

func unrenderPathfinder2(c *card, root *markup.Node) {
	if header := root.First(markup.Class("sheet-template-header")); header != nil {
		if sub := header.First(markup.Class("sheet-template-subheader")); sub != nil {
			c.fields["subheader"] = takeHeading(sub)
		}
		c.title = takeHeading(header)
	}
	for i, row := range root.All(markup.Class("sheet-template-row")) {
		field := fmt.Sprintf("roll%02d", i+1)
		for class := range strings.FieldsSeq(row.Attr("class")) {
			if sort := strings.TrimPrefix(class, "sheet-"); pathfinder2Kinds[sort] != "" {
				c.fields[field+"_type"] = sort
			}
		}
		if span := row.First(isInlineRoll); span != nil {
			c.shownAs[span] = field
		}
	}
}

func readPathfinder2(c *card) {
	for name, value := range c.fields {
		if name == "subheader" || strings.HasPrefix(name, "info") && strings.HasSuffix(name, "_name") {
			value = strings.ToLower(value)
			c.spell = c.spell || value == "cast" || strings.HasPrefix(value, "spell") || strings.HasPrefix(value, "cantrip")
		}
	}
	c.used = c.spell || c.character != "" && !c.menu && len(c.throws) == 0
	typed := func(sort string) *throw {
		return c.first(func(t throw) bool { return c.fields[t.field+"_type"] == sort })
	}
	// The sheet throws both kinds of damage with a strike, and one takes the place of the other.
	unused := criticalDamage
	if attack := typed("attack"); typed(criticalDamage) != nil && (typed("damage") == nil && attack == nil || attack != nil && attack.natural == events.ActCritical) {
		unused = "damage"
	}
	for i := range c.throws {
		t := &c.throws[i]
		if sort := c.fields[t.field+"_type"]; sort == unused {
			c.mark(t, events.ActOther)
		} else if kind := pathfinder2Kinds[sort]; kind != "" {
			c.mark(t, kind)
		}
	}
}
