package roll20

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// Pathfinder by Roll20 has the templates pc and npc, with a field for the type of roll. The community's sheet has one template for each type.
var (
	pathfinder1Kinds = map[string]events.ActKind{
		"attack": events.ActAttack, "attackdamage": events.ActAttack, "pf_attack": events.ActAttack, "spell": events.ActAttack, "damage": events.ActDamage,
		"save": events.ActSave, "skill": events.ActCheck, "ability": events.ActCheck, "initiative": events.ActInitiative,
	}
	pathfinder1Roll   = regexp.MustCompile(`^(?:roll|attack|check)\d*$`)
	pathfinder1Damage = regexp.MustCompile(`^(?:(?:roll\d*)?dmg|damage|precision_dmg)\d*$`)
)

func unrenderPathfinder1(c *card, root *markup.Node) {
	if icon := root.First(markup.Class("sheet-icon")); icon != nil {
		classes := strings.Fields(icon.Attr("class"))
		c.fields["type"] = strings.ReplaceAll(classes[len(classes)-1], "sheet-", "")
	}
	if heading := root.First(markup.Class("sheet-big", "sheet-left")); heading != nil {
		c.title = takeHeading(heading)
	} else if c.character != "" {
		// A lesser roll is headed "Character / Roll", or by the roll alone.
		character, title, both := strings.Cut(c.character, " / ")
		if c.character, c.title = character, title; !both {
			c.character, c.title = "", character
		}
	}
}

func readPathfinder1(c *card) {
	sort := cmp.Or(c.fields["type"], c.template)
	c.hidden = c.fields["showchar"] == "0"
	c.side = map[string]string{"pc": events.SideParty, "npc": events.SideFoes}[c.template]
	c.spell = sort == "spell" || c.template == "pf_spell"
	c.used = c.spell || !c.menu && (sort == "feat" || sort == "ability" || c.template == "pf_ability")
	kind := pathfinder1Kinds[sort]
	if c.shownAs != nil && (kind == events.ActAttack || kind == events.ActDamage) {
		nameByOrder(c.throws, kind == events.ActDamage)
	}
	for i := range c.throws {
		switch t := &c.throws[i]; {
		case pathfinder1Damage.MatchString(t.field):
			c.mark(t, events.ActDamage)
		case pathfinder1Roll.MatchString(t.field), t.field == "" && i == 0 && t.threw(20):
			// A threat is a critical only if its second roll hits, and the log does not say.
			if c.mark(t, kind); kind == events.ActAttack && t.natural == events.ActCritical {
				t.Act.Result = ""
			}
		case strings.Contains(t.field, "crit"), t.field == "spellfailureroll":
			c.mark(t, events.ActOther)
		}
	}
}

// nameByOrder names the rolls of a page, which shows a confirming d20 and critical damage only after a threat, or with damage alone.
func nameByOrder(throws []throw, damageAlone bool) {
	threat, confirmed, damaged := damageAlone, false, false
	for i := range throws {
		switch t := &throws[i]; {
		case t.threw(100):
			t.field = "spellfailureroll"
		case t.threw(20) && threat && !confirmed:
			t.field, confirmed = "critconfirm", true
		case t.threw(20):
			t.field, threat, confirmed, damaged = "roll", t.natural == events.ActCritical, false, false
		case threat && damaged:
			t.field = "crit"
		default:
			t.field, damaged = "dmg", true
		}
	}
}
