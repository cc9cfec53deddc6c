package foundry

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

var pf2e = system{flags: []string{"pf2e", "sf2e"}, classes: []string{"pf2e", "damage-taken"}, storesAll: true, read: readPF2e}

var (
	pf2eKinds = map[string]events.ActKind{
		"attack-roll": events.ActAttack, "spell-attack-roll": events.ActAttack, "damage-roll": events.ActDamage, "saving-throw": events.ActSave,
		"skill-check": events.ActCheck, "perception-check": events.ActCheck, "initiative": events.ActInitiative, "flat-check": events.ActOther,
	}
	pf2eResults = map[string]events.ActResult{
		"criticalSuccess": events.ActCritical, "success": events.ActSuccess, "failure": events.ActFailure, "criticalFailure": events.ActFumble,
	}
	// pf2eDestroyed is the one thing that only its words say.
	pf2eDestroyed = regexp.MustCompile(`(?i)\b(?:is|are) (?:instantly )?(?:destroyed|killed)\b`)
)

func readPF2e(c *card) {
	flags := c.flags.at("pf2e")
	if flags == nil {
		flags = c.flags.at("sf2e")
	}
	context := flags.at("context")
	has := func(list, word string) bool { return slices.Contains(context.list(list), any(word)) }
	act := events.Act{Kind: pf2eKinds[context.text("type")], Spell: flags.at("origin").text("type") == "spell"}
	if flags["damageRoll"] != nil {
		act.Kind, context = events.ActDamage, flags.at("damageRoll")
	}
	switch {
	case len(c.rolls) == 0:
		readPF2eCard(c, flags, act.Spell)
		return
	case has("domains", "dying-recovery"), has("options", "action:recovery-check"), has("options", "check:statistic:recovery"):
		act.Kind = events.ActDeathSave
	case act.Kind == "":
		return
	case act.Kind == events.ActDamage && (has("domains", "healing") || strings.Contains(c.rolls[0].Formula, "healing")):
		act.Kind = events.ActHealing
	}
	// Its heading is "Melee Strike: Jaws" or "Damage Roll: Jaws", or a spell's name, and its modifiers follow.
	c.title = cmp.Or(c.flavor.First(markup.Tag("strong", "b")).Text(), c.title)
	_, act.With, _ = strings.Cut(c.title, ": ")
	if act.Kind == events.ActCheck || act.Kind == events.ActSave {
		act.With = prose.Capitalise(strings.ReplaceAll(flags.text("modifierName"), "-", " "))
	} else if act.With == "" && (context["sourceType"] != "save" || flags["origin"] != nil) {
		act.With = c.title
	}
	// A spell's attack is headed by its tradition.
	for _, option := range context.list("options") {
		text, _ := option.(string)
		if slug, is := strings.CutPrefix(text, "item:slug:"); is && act.Spell && act.Kind == events.ActAttack {
			act.With = english.Title(strings.ReplaceAll(slug, "-", " "))
		}
	}
	// The GM may have hidden a result from the players, but damage shows its own.
	if outcome := context.text("outcome"); act.Kind == events.ActDamage || c.flavor.First(markup.Class(outcome)) != nil {
		act.Result = pf2eResults[outcome]
	}
	c.did(act)
	if target := context.at("target"); target != nil && act.Kind != events.ActCheck && act.Kind != events.ActSave {
		shown := c.flavor.First(func(n *markup.Node) bool { return n.Attr("data-whose") != "" && strings.Contains(n.Text(), ": ") })
		_, name, _ := strings.Cut(shown.Text(), ": ")
		c.aimAt(c.rolls[0].Act, cmp.Or(target.text("token"), target.text("actor")), name, act.Result)
	}
	if has("options", "self:type:character") && act.Kind != events.ActSave {
		c.Side = events.SideParty
	} else if has("options", "self:type:npc") && act.Kind != events.ActSave {
		c.Side = events.SideFoes
	}
}

func readPF2eCard(c *card, flags object, isSpell bool) {
	applied := flags.at("appliedDamage")
	switch {
	case applied.is("isReverted"):
		c.Act = &events.Act{Kind: events.ActOther}
	case applied.is("isHealing"):
		c.Act = &events.Act{Kind: events.ActHealed}
	case pf2eDestroyed.MatchString(c.find("damage-taken").Text()):
		c.Act = &events.Act{Kind: events.ActSlain}
	case len(applied.list("updates")) > 0:
		c.Act = &events.Act{Kind: events.ActHurt}
		if lost := asObject(applied.list("updates")[0]).number("value"); lost != nil && *lost > 0 && *lost < 1e6 {
			c.Act.Amount = int(*lost)
		}
	case isSpell && c.find("item-card") != nil:
		c.content.Remove(markup.Class("action-glyph"))
		c.Act = &events.Act{Kind: events.ActUse, With: c.content.First(isHeading).Text(), Spell: true}
	}
}
