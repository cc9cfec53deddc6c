package roll20

import (
	"cmp"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// readFifth reads the templates of D&D 5e by Roll20, which Beyond20 fills too.
func readFifth(c *card) {
	npc := strings.HasPrefix(c.template, "npc")
	if npc || c.template == "spell" {
		c.hidden = true
	}
	switch {
	case npc:
		if c.side = events.SideFoes; c.has("name") {
			c.character, c.hidden = c.fields["name"], false
		}
	case c.has("rname"):
		c.side = events.SideParty
	}
	c.spell = c.template == "spell" || c.has("spelllevel") || c.has("hldmg") ||
		c.first(func(t throw) bool { return strings.Contains(t.Formula, "[SPELL]") }) != nil
	c.used = c.template == "spell" || c.has("source") || c.has("savedc") || c.template == "npcaction" && !c.menu
	c.followsAttack = c.template == "dmg" || c.template == "npcdmg"

	test := c.template == "simple" || c.template == "skill" || c.template == "npc"
	counted := countedD20(c)
	c.unread = c.unread || counted == nil && c.has("r1") && (test || c.has("attack")) && c.in(unshown) == nil
	kind, critical := events.ActAttack, c.has("crit") || counted != nil && counted.natural == events.ActCritical
	if test {
		kind = testKind(c)
	}
	for i := range c.throws {
		t := &c.throws[i]
		part, extra := damageField(t.field)
		switch {
		case t == counted:
			if c.mark(t, kind); kind == "" {
				t.For = chatlog.Purpose(t.For, c.fields["type"])
			}
		case t.relayed && c.template == "dmg":
			// Beyond20 sends this for damage that did not fit on the attack's own card, so it tells of no hit.
			c.mark(t, events.ActOther)
		case part != "" && (critical || !extra):
			c.mark(t, damageKind(c.fields[part+"type"]))
		case part != "", t.field == "r1", t.field == "r2", t.field == "r3", strings.HasPrefix(t.field, "global"):
			c.mark(t, events.ActOther)
		}
	}
}

// countedD20 picks between the two rolls. Where the sheet always throws both, tables read the first.
func countedD20(c *card) *throw {
	first, second := c.in("r1"), c.in("r2")
	if first == nil || second == nil || first.Total == nil || second.Total == nil {
		return first
	}
	if c.has("advantage") && *second.Total > *first.Total || c.has("disadvantage") && *second.Total < *first.Total {
		return second
	}
	return first
}

// testKind reads the title's translation key, or the type of an NPC's roll, which the sheet does not translate.
func testKind(c *card) events.ActKind {
	ability, isSave := strings.CutSuffix(c.key, "-save")
	switch sort := strings.ToLower(c.fields["type"]); {
	case c.key == "init" || c.key == "initiative" || sort == "initiative":
		c.title = "Initiative"
		return events.ActInitiative
	case c.key == "death-save":
		return events.ActDeathSave
	case isSave:
		c.title = capitalised(ability)
		return events.ActSave
	case sort == "save":
		return events.ActSave
	case c.key != "" && c.key != "hit-dice", sort == "skill", sort == "ability":
		return events.ActCheck
	}
	return ""
}

// damageField returns the part of the damage that a field adds to, if any, and whether it adds only to a critical hit.
func damageField(field string) (part string, extra bool) {
	if number, extra := strings.CutPrefix(field, "crit"); extra {
		return "dmg" + cmp.Or(number, "1"), true
	}
	switch part, extra = strings.CutSuffix(field, "crit"); {
	case part == "hldmg":
		return "dmg1", extra
	case part == "globaldamage", strings.HasPrefix(part, "dmg"):
		return part, extra
	}
	return "", false
}

// damageKind reads a type of damage. The compendium and Beyond20 write these two in English for every table.
func damageKind(sort string) events.ActKind {
	switch sort = strings.ToLower(sort); {
	case strings.Contains(sort, "healing"):
		return events.ActHealing
	case strings.Contains(sort, "two-hand"), strings.Contains(sort, "2-hand"):
		// A versatile weapon's other grip.
		return events.ActOther
	}
	return events.ActDamage
}
