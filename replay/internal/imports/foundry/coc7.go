package foundry

import (
	"cmp"
	"regexp"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// coc7 is Call of Cthulhu.
var coc7 = system{classes: []string{"coc7"}, storesAll: true, read: readCoC7}

var (
	// coc7Skill matches what comes before the chance in "Fighting (Brawl) check (25%) - regular difficulty".
	coc7Skill      = regexp.MustCompile(`^(.*?)(?:\(([^()]+)\)[^()]*)?\(\d+ ?%\)`)
	coc7Attributes = map[string]string{"lck": "Luck", "san": "Sanity"}
)

func readCoC7(c *card) {
	check := c.content.First(func(n *markup.Node) bool { return n.Attr("data-success-level") != "" })
	if check == nil {
		return
	}
	act := events.Act{Kind: events.ActCheck, With: coc7Attributes[check.Attr("data-attribute")]}
	if skill := coc7Skill.FindStringSubmatch(c.title); skill != nil {
		act.With = cmp.Or(act.With, skill[2], skill[1])
	}
	switch level := check.Attr("data-success-level"); {
	case check.Attr("data-is-blind") == "true" || check.Attr("data-is-unknown") == "true":
	case level == "4":
		act.Result = events.ActCritical
	case level == "-99":
		act.Result = events.ActFumble
	case check.Attr("data-is-success") != "":
		act.Result = succeeded(check.Attr("data-is-success") == "true")
	}
	// A blow that is rolled well may still be dodged or fought off.
	if check.Attr("data-action") == "attack" || c.find("range") != nil {
		act = events.Act{Kind: events.ActAttack, With: c.find("item-name").Text()}
	}
	c.did(act)
	// The stored total adds a bonus die in.
	if result := chatlog.ParseTotal(check.Attr("data-result")); result != nil && len(c.rolls) == 1 && len(c.rolls[0].Dice) > 2 {
		c.rolls[0].Total = result
	}
}
