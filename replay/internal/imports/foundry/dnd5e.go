package foundry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// dnd5e also reads Better Rolls, which keeps the system's flags and moves the dice into its own.
var dnd5e = system{flags: []string{"dnd5e", "betterrolls5e"}, classes: []string{"dnd5e", "dnd5e2"}, read: readDnD5e}

var dnd5eKinds = map[string]events.ActKind{
	"attack": events.ActAttack, "damage": events.ActDamage, "healing": events.ActHealing, "death": events.ActDeathSave,
	"save": events.ActSave, "concentration": events.ActSave, "hitDie": events.ActOther, "hitPoints": events.ActOther,
	"skill": events.ActCheck, "ability": events.ActCheck, "check": events.ActCheck, "tool": events.ActCheck,
}

var (
	abilities = map[string]string{"str": "Strength", "dex": "Dexterity", "con": "Constitution", "int": "Intelligence", "wis": "Wisdom", "cha": "Charisma"}
	skills    = map[string]string{
		"acr": "Acrobatics", "ani": "Animal Handling", "arc": "Arcana", "ath": "Athletics", "dec": "Deception", "his": "History",
		"ins": "Insight", "itm": "Intimidation", "inv": "Investigation", "med": "Medicine", "nat": "Nature", "prc": "Perception",
		"prf": "Performance", "per": "Persuasion", "rel": "Religion", "slt": "Sleight of Hand", "ste": "Stealth", "sur": "Survival",
	}
)

func readDnD5e(c *card) {
	flags := c.flags.at("dnd5e")
	rolled, item := flags.at("roll"), c.find("item-name", "title").Text()
	if item != "" && len(c.rolls) > 0 {
		c.title = item
	}
	isSpell := flags.at("item").text("type") == "spell" || flags.at("use").text("type") == "spell" ||
		c.content.First(func(n *markup.Node) bool { return n.Attr("data-spell-level") != "" }) != nil
	// A roll's flavor is the item's name, a dash, and the kind of roll in the table's language.
	if dash := strings.LastIndex(c.title, " - "); item == "" && dash > 0 {
		item = c.title[:dash]
	}
	if len(c.rolls) == 0 && item != "" {
		c.Act = &events.Act{Kind: events.ActUse, With: item, Spell: isSpell}
	}
	hasAttacked := false
	for i := range c.rolls {
		roll := &c.rolls[i]
		act := &events.Act{Kind: c.dnd5eKind(*roll, i == 0 || hasOneKind(c.rolls)), With: item, Spell: isSpell}
		switch act.Kind {
		case "":
			continue
		case events.ActAttack:
			// Some sheets throw a second d20 in case it is wanted.
			if hasAttacked {
				act = &events.Act{Kind: events.ActOther}
				break
			}
			hasAttacked, act.Result, roll.For = true, naturalResult(*roll), cmp.Or(roll.For, "Attack")
			c.aimByArmour(act, roll.Total)
		case events.ActDamage:
			if roll.For = cmp.Or(roll.For, "Damage"); roll.options().is("critical") || roll.options().is("isCritical") {
				act.Result = events.ActCritical
			}
		case events.ActHealing:
			c.aimByArmour(act, nil)
		case events.ActCheck, events.ActSave:
			act.With = cmp.Or(skills[rolled.text("skillId")], abilities[cmp.Or(rolled.text("abilityId"), rolled.text("ability"))])
		}
		roll.Act = act
	}
}

// hasOneKind reports whether the rolls are the parts of one, as a blow of several types of damage is.
func hasOneKind(rolls []found) bool {
	return len(rolls) > 0 && rolls[0].stored != nil && rolls[0].stored.text("class") == rolls[len(rolls)-1].stored.text("class") && naturalD20(rolls[0]) == 0
}

// dnd5eKind is empty if only the label can tell. The message's flag speaks for its first roll.
func (c *card) dnd5eKind(roll found, isFirst bool) events.ActKind {
	kind := events.ActKind("")
	switch flagged := dnd5eKinds[c.flags.at("dnd5e", "roll").text("type")]; {
	case roll.isIn("ignored", "discarded"):
		return events.ActOther
	case roll.isIn("damage", "bonus-roll") || roll.stored.text("class") == "DamageRoll" && flagged != events.ActOther && flagged != events.ActHealing:
		kind = events.ActDamage
	case roll.isIn("attack"):
		return events.ActAttack
	case isFirst || flagged == events.ActAttack && naturalD20(roll) == 0 && !c.rolls[0].isIn("attack"):
		kind = flagged
	case !roll.isIn("betterrolls5e") || naturalD20(roll) == 0:
		return events.ActOther
	}
	isHealing := func(word string) bool { return word == "healing" || word == "temphp" }
	heals := isHealing(roll.options().text("type")) || roll.isIn("healing", "temphp") ||
		slices.ContainsFunc(strings.Split(labelsOf(roll.Formula), ", "), isHealing) ||
		slices.ContainsFunc(c.flags.at("midi-qol").list("damageDetail"), func(part any) bool { return isHealing(asObject(part).text("type")) })
	if kind == events.ActDamage && heals {
		return events.ActHealing
	}
	return kind
}

func naturalResult(roll found) events.ActResult {
	threshold := cmp.Or(roll.options().number("criticalSuccess"), roll.options().number("critical"), new(20.0))
	switch face := naturalD20(roll); {
	case face == 1:
		return events.ActFumble
	case face > 1 && float64(face) >= *threshold:
		return events.ActCritical
	}
	return ""
}

// aimByArmour adds the targets that the system noted, and whether an attack's total met their armour class.
func (c *card) aimByArmour(act *events.Act, total *float64) {
	targets := c.flags.at("dnd5e").list("targets")
	for _, value := range targets[:min(len(targets), chatlog.MaxTargets)] {
		target, result := asObject(value), act.Result
		if armour := target.number("ac"); result == "" && total != nil && armour != nil {
			result = succeeded(*total >= *armour)
		}
		c.aims = append(c.aims, aim{act, events.ActTarget{Name: target.text("name"), Result: result}, idIn(target.text("uuid")), true})
	}
}
