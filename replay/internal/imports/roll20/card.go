package roll20

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// A card gathers the rows of a roll template.
type card struct {
	template string
	title    string
	// key is the translation key that the title was made from. Only msgdata has it.
	key string
	// fields holds the template's values by name: all of them in msgdata, and on a page those that a system recovers.
	fields map[string]string
	// shownAs holds the field that each inline roll of a page came from.
	shownAs map[*markup.Node]string
	lines   []string
	throws  []throw
	// wordy is set once a row says more than its rolls do, and menu if a row has a button.
	wordy, menu bool

	origin
	side  string
	spell bool
	// used is set if to show the card is to use what it names.
	used bool
	// unread is set if the template should have thrown dice, and holds none.
	unread bool
}

// A system reads the templates of one game's character sheets.
type system struct {
	// unrender recovers from a page's markup the fields that read needs.
	unrender func(*card, *markup.Node)
	read     func(*card)
}

// systemOf tells the sheet by its template's name. Two sheets have one called npc, and only Pathfinder's has an icon of its type.
func systemOf(template string, hasIcon bool) system {
	switch template {
	case "default":
		return system{read: readDefault}
	case "rolls":
		return system{unrenderPathfinder2, readPathfinder2}
	case "pc", "pf_attack", "pf_generic", "pf_spell", "pf_ability":
		return system{unrenderPathfinder1, readPathfinder1}
	case "npc":
		if hasIcon {
			return system{unrenderPathfinder1, readPathfinder1}
		}
		return system{unrenderFifth, readFifth}
	case "simple", "skill", "atk", "atkdmg", "dmg", "spell", "traits", "npcatk", "npcaction", "npcdmg", "npcfullatk":
		return system{unrenderFifth, readFifth}
	case "coc", "coc-1", "coc-bonus", "coc-attack", "coc-attack-1", "coc-init-stc":
		return system{unrenderCthulhu, readCthulhu}
	}
	return system{}
}

// add takes a row, whose value holds a chatlog.RollMark for each of its throws.
func (c *card) add(label, value string, throws []throw) {
	value = strings.ReplaceAll(value, tracker, "")
	c.wordy = c.wordy || strings.Trim(value, chatlog.RollMark+" \n|{}") != ""
	var text strings.Builder
	for i, before := range strings.Split(value, chatlog.RollMark) {
		if text.WriteString(before); i < len(throws) {
			throws[i].For, throws[i].row, throws[i].before = chatlog.Purpose(c.title, label), label, before
			text.WriteString(chatlog.ShowTotal(throws[i].Total))
		}
	}
	value = strings.TrimSpace(text.String())
	if label = strings.TrimSuffix(label, ":"); label != "" && value != "" {
		value = label + ": " + value
	}
	if value != "" {
		c.lines = append(c.lines, value)
	}
	c.throws = append(c.throws, throws...)
}

// fill gives a message the card's rolls, and its text if the rolls do not say it all.
func (c *card) fill(log *chatlog.Log, message *chatlog.Message, sheet system) origin {
	heading := c.title
	if sheet.read != nil {
		sheet.read(c)
	}
	if c.unread {
		log.Skip(chatlog.Unread, message.ID)
	}
	message.Kind, message.Side, message.Rolls = chatlog.Card, c.side, rollsOf(c.throws)
	labelRolls(message.Rolls)
	if c.used && c.title != "" && c.first(throw.isAct) == nil {
		message.Act = c.act(events.ActUse)
	}
	if c.wordy || len(c.throws) == 0 || message.Act != nil {
		message.Text = heading + "\n" + strings.Join(c.lines, "\n")
	}
	return c.origin
}

func (c *card) has(field string) bool { return c.fields[field] != "" }

func (c *card) first(matches func(throw) bool) *throw {
	for i := range c.throws {
		if matches(c.throws[i]) {
			return &c.throws[i]
		}
	}
	return nil
}

// in returns the first throw of a field, or nil.
func (c *card) in(field string) *throw {
	return c.first(func(t throw) bool { return t.field == field })
}

func (c *card) act(kind events.ActKind) *events.Act {
	if kind == events.ActOther || kind == events.ActInitiative || kind == events.ActDeathSave {
		return &events.Act{Kind: kind}
	}
	return &events.Act{Kind: kind, With: chatlog.Name(c.title), Spell: c.spell}
}

var kindWords = map[events.ActKind]string{
	events.ActAttack: "Attack", events.ActDamage: "Damage", events.ActHealing: "Healing", events.ActSave: "Save", events.ActInitiative: "Initiative",
}

// mark says what a throw was. With no kind it only names the throw, and leaves the rest to its label.
func (c *card) mark(t *throw, kind events.ActKind) {
	if t.For = cmp.Or(chatlog.Purpose(c.title, kindWords[kind]), t.For); kind != "" {
		t.Act = c.act(kind)
	}
	if kind == events.ActAttack {
		t.Act.Result = t.natural
	}
}

// bonusSuffix is the modifier that a sheet prints after a roll's name.
var bonusSuffix = regexp.MustCompile(`(?:\s*\((?:[-+−\s\d.]|[dD]\d)*\))+$`)

func bareTitle(title string) string {
	if title = chatlog.OneLine(title); strings.HasSuffix(title, ")") {
		return bonusSuffix.ReplaceAllString(title, "")
	}
	return title
}

// capitalised writes a sheet's "ANIMAL HANDLING", or a key's "animal handling", as a name.
func capitalised(words string) string {
	previous := ' '
	return strings.Map(func(r rune) rune {
		starts := previous == ' '
		if previous = r; starts {
			return unicode.ToTitle(r)
		}
		return unicode.ToLower(r)
	}, words)
}
