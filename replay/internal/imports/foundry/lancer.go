package foundry

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

var lancer = system{flags: []string{"lancer"}, classes: []string{"lancer-header", "lancer-damage-undo"}, storesAll: true, read: readLancer}

// Its cards are in English whatever the table speaks, and a pilot's own name no speaker.
var (
	lancerBanner = regexp.MustCompile(`^(.+) IS (?:STARTING|ENDING) THEIR TURN$`)
	lancerHarm   = regexp.MustCompile(`^(.+) took \d`)
	lancerSkills = map[string]string{"HULL": "Hull", "AGI": "Agility", "SYS": "Systems", "ENG": "Engineering", "GRIT": "Grit"}
)

func readLancer(c *card) {
	flags := c.flags.at("lancer")
	heading, _, _ := strings.Cut(c.find("lancer-header").Text(), "\n")
	c.title = strings.Trim(heading, "/ ")
	topic, name, hasTopic := strings.Cut(c.title, " :: ")
	if !hasTopic {
		name = topic
	}
	switch harm := lancerHarm.FindStringSubmatch(c.content.Text()); {
	case flags["attackData"] != nil:
		readLancerAttack(c, name, flags.at("attackData").list("targets"))
	case flags["damageData"] != nil && !strings.HasPrefix(name, "Burn"):
		c.did(events.Act{Kind: events.ActDamage, With: strings.TrimSpace(strings.TrimSuffix(name, "DAMAGE"))})
	case topic == "CHECK":
		c.did(events.Act{Kind: events.ActCheck, With: cmp.Or(lancerSkills[name], name)})
	case c.find("submajor").Text() == "Crushing Hit":
		c.did(events.Act{Kind: events.ActDown})
	case harm != nil && c.find("lancer-damage-undo") != nil:
		c.call(c.actor, harm[1])
	case len(c.rolls) > 0:
		c.did(events.Act{Kind: events.ActOther})
	}
	if banner := lancerBanner.FindStringSubmatch(c.title); banner != nil {
		c.call(c.actor, banner[1])
	}
}

// readLancerAttack reads a card that has one roll for each target.
func readLancerAttack(c *card, weapon string, targets []any) {
	if strings.EqualFold(weapon, "Tech Attack") {
		weapon = ""
	}
	c.did(events.Act{Kind: events.ActAttack, With: weapon})
	named := c.content.All(markup.Class("lancer-hit-text-name"))
	for i := range min(len(targets), len(c.rolls), len(named)) {
		target, act := asObject(targets[i]), c.rolls[i].Act
		if act.Result = succeeded(target.is("hit")); target.is("crit") && target.is("hit") {
			act.Result = events.ActCritical
		}
		c.aimAt(act, target.text("uuid"), named[i].Text(), act.Result)
	}
}
