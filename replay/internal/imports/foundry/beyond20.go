package foundry

import (
	"cmp"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// beyond20 posts from D&D Beyond's sheets. A roll made with that site's own dice is in the HTML alone.
var beyond20 = system{classes: []string{"beyond20-message"}, read: readBeyond20}

func readBeyond20(c *card) {
	header := c.find("beyond20-header")
	if header == nil {
		return
	}
	c.title = cmp.Or(header.First(markup.Tag("summary")), header).Text()
	isSpell := strings.Contains(header.First(markup.Tag("table")).Text(), "Casting Time")
	isAttack := c.find("beyond20-roll-damage", "beyond20-button-roll-damages") != nil
	if len(c.rolls) == 0 && isSpell {
		c.Act = &events.Act{Kind: events.ActUse, With: c.title, Spell: true}
	}
	hasD20 := false
	for i := range c.rolls {
		roll, act := &c.rolls[i], &events.Act{Kind: events.ActOther, With: c.title, Spell: isSpell}
		switch {
		case roll.isIn("healing"):
			act.Kind, roll.For = events.ActHealing, "Healing"
		case roll.isIn("damage"):
			act.Kind, roll.For = events.ActDamage, "Damage"
		case hasD20 || roll.isIn("discarded") || naturalD20(*roll) == 0:
		case isAttack || isSpell:
			hasD20, act.Kind, act.Result, roll.For = true, events.ActAttack, naturalResult(*roll), "Attack"
		default:
			hasD20, act = true, nil
		}
		roll.Act = act
	}
}
