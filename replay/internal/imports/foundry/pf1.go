package foundry

import (
	"cmp"

	"github.com/skald-journal/skald/events"
)

// pf1 throws the damage of every attack, and of a critical hit, before anyone knows whether it hit.
var pf1 = system{flags: []string{"pf1", "D35E"}, classes: []string{"pf1", "D35E"}, read: readPF1}

func readPF1(c *card) {
	item := c.find("item-name").Text()
	if item == "" {
		return
	}
	isSpell := c.find("type-spell") != nil
	if len(c.rolls) == 0 {
		c.Act = &events.Act{Kind: events.ActUse, With: item, Spell: isSpell}
	}
	for i := range c.rolls {
		roll, act := &c.rolls[i], &events.Act{Kind: events.ActOther, With: item, Spell: isSpell}
		switch {
		case roll.isIn("critconfirm", "critdamage"):
		case roll.isIn(" damage"):
			act.Kind, roll.For = events.ActDamage, cmp.Or(roll.For, "Damage")
		case roll.isIn(" attacks"):
			act.Kind, roll.For = events.ActAttack, cmp.Or(roll.For, "Attack")
		default:
			continue
		}
		roll.Act = act
	}
}
