package foundry

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// midiQOL merges an item's card, attack, damage and hits into one message.
var midiQOL = system{flags: []string{"midi-qol"}, read: readMidiQOL}

var lingering = regexp.MustCompile(`(?i)(?:start|end) of turn|over ?time`)

func readMidiQOL(c *card) {
	readDnD5e(c)
	// An effect that lasts is rolled as if its victim had used it.
	if lingering.MatchString(c.find("item-name", "title").Text()) {
		c.did(events.Act{Kind: events.ActOther})
	}
	at := slices.IndexFunc(c.rolls, func(roll found) bool { return roll.Act != nil && roll.Act.Kind == events.ActAttack })
	// Its flags call every attack a hit unless it was set to check them, which only this part of the card shows.
	verdicts := c.find("midi-qol-hits-display")
	if at < 0 || verdicts == nil {
		return
	}
	flags, attack := c.flags.at("midi-qol"), c.rolls[at].Act
	// The name that players see is empty for a token that is hidden from them.
	targets := verdicts.All(markup.Class("midi-qol-target-npc-Player", "midi-qol-playerTokenName"))
	if len(targets) > 0 {
		c.aims = slices.DeleteFunc(c.aims, func(a aim) bool { return a.act == attack })
	}
	struck := map[string]bool{}
	for _, uuid := range flags.list("hitTargetUuids") {
		text, _ := uuid.(string)
		struck[idIn(text)] = true
	}
	for _, target := range targets[:min(len(targets), chatlog.MaxTargets)] {
		id, result := target.Attr("id"), events.ActResult("")
		if flags["hitTargetUuids"] != nil && id != "" {
			result = succeeded(struck[id])
		}
		c.aimAt(attack, id, target.Text(), cmp.Or(attack.Result, result))
	}
}
