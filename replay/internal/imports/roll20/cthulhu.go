package roll20

import (
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// unrenderCthulhu finds the skill's value, which heads the table as "60/30/12".
func unrenderCthulhu(c *card, root *markup.Node) {
	value, _, found := strings.Cut(root.First(markup.Class("sheet-template_value")).Text(), "/")
	if found {
		c.fields["success"] = value
	}
}

// readCthulhu reads the sheet of Call of Cthulhu's 7th edition, which may throw two more d100s in case of a bonus or a penalty.
func readCthulhu(c *card) {
	c.title = strings.TrimSuffix(c.title, " Roll")
	kind := events.ActCheck
	if strings.Contains(c.template, "attack") {
		kind = events.ActAttack
	} else if strings.Contains(c.template, "init") {
		kind = events.ActInitiative
	}
	skill := chatlog.ParseTotal(c.fields["success"])
	var counted *throw
	for i := range c.throws {
		switch t := &c.throws[i]; {
		case !t.threw(100) && kind == events.ActAttack && t.field != unshown:
			c.mark(t, events.ActDamage)
		case t.threw(100) && counted == nil:
			counted = t
			c.mark(t, kind)
			t.Act.Result = cthulhuResult(t.Total, skill)
		default:
			// The log does not say which of the d100s counted, so the result stands only if they agree.
			if c.mark(t, events.ActOther); t.threw(100) && cthulhuResult(t.Total, skill) != counted.Act.Result {
				counted.Act.Result = ""
			}
		}
	}
	// An attack that succeeds may still be dodged.
	if counted != nil && kind == events.ActAttack && counted.Act.Result == events.ActSuccess {
		counted.Act.Result = ""
	}
}

// cthulhuResult is what the template prints for a roll.
func cthulhuResult(roll, skill *float64) events.ActResult {
	switch {
	case roll == nil || skill == nil:
		return ""
	case *roll == 1:
		return events.ActCritical
	case *roll <= *skill:
		return events.ActSuccess
	case *roll == 100 || *roll > 95 && *skill < 50:
		return events.ActFumble
	}
	return events.ActFailure
}
