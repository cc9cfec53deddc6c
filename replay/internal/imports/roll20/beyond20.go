package roll20

import (
	"regexp"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// Beyond20 relays a roll of D&D Beyond's dice as a constant, with the formula for a label and the faces for a comment:
// "9 [2d6r<=2 + 1] = (~1~ + 5 + 3) + 1". Tildes mark a dropped die, and a d0 after the constant colours a critical.
var (
	relayedRoll  = regexp.MustCompile(`^\s*(-?[\d.]+)(?: \+ 1d0cs>([01])cf>([01]))? ?\[([^\[\]]*\dd\d[^\[\]]*)\] ?(?:= ?([^=]*))?`)
	relayedTerm  = regexp.MustCompile(`\dd(\d+)`)
	relayedGroup = regexp.MustCompile(`\(([^()]*)\)`)
	relayedFace  = regexp.MustCompile(`(~)?[ +]*(\d+)~?`)
	// conditionList is the emote that Beyond20 sends whenever a character's conditions change.
	conditionList = regexp.MustCompile(`^.{1,80} (?:has no active conditions|is: (?:(?:Blinded|Charmed|Deafened|Frightened|Grappled|Incapacitated|Invisible|` +
		`Paralyzed|Petrified|Poisoned|Prone|Restrained|Stunned|Unconscious|Exhausted \(Level \d\))(?:, |$))+)$`)
)

// readRelayed reads an inline roll's expression, if Beyond20 wrote it.
func readRelayed(log *chatlog.Log, id, expression string) (t throw, relayed bool) {
	if !strings.Contains(expression, "[") {
		return t, false
	}
	match := relayedRoll.FindStringSubmatch(expression)
	if match == nil || !strings.Contains(match[5], "(") {
		// A constant that is labelled as dice, such as "9 [1d20]", stands for a throw whose faces are lost.
		if match != nil && len(match[0]) >= len(strings.TrimRight(expression, " ")) {
			log.Skip(chatlog.Unread, id)
		}
		return t, false
	}
	t = throw{Roll: chatlog.Roll{Formula: match[4], Total: chatlog.ParseTotal(match[1])}, relayed: true}
	if match[2] == "0" {
		t.natural = events.ActCritical
	} else if match[3] == "0" {
		t.natural = events.ActFumble
	}
	sizes, groups := relayedTerm.FindAllStringSubmatch(match[4], -1), relayedGroup.FindAllStringSubmatch(match[5], -1)
	if len(sizes) != len(groups) {
		log.Skip(chatlog.Unread, id)
		return t, true
	}
	for i, faces := range groups {
		var shown group
		shown.size, _ = chatlog.ParseSize(sizes[i][1])
		for _, face := range relayedFace.FindAllStringSubmatch(faces[1], -1) {
			shown.show(face[2], face[1] != "")
		}
		t.Dice = append(t.Dice, trueDice(log, id, []group{shown}, nil)...)
	}
	return t, true
}

// readRelayedTable reads what Beyond20 sends to a game without the 5e sheet. Its words are always English.
// The table is titled with the character if a row has d20s, of which braces mark the one that counts, and otherwise "Spell (Character)".
func readRelayedTable(c *card) {
	counted := c.first(func(t throw) bool { return strings.HasSuffix(t.before, "{") })
	if counted != nil {
		c.character, c.title = c.title, bareTitle(counted.row)
	} else if at := strings.LastIndex(c.title, " ("); at > 0 {
		c.character, c.title = strings.TrimSuffix(c.title[at+2:], ")"), c.title[:at]
	}
	attacks := strings.Contains(strings.Join(c.lines, "\n"), " Damage")
	for i := range c.throws {
		switch t := &c.throws[i]; {
		case t == counted && attacks:
			c.mark(t, events.ActAttack)
		case t == counted:
			c.mark(t, "")
		case counted != nil && t.row == counted.row, !t.relayed:
			c.mark(t, events.ActOther)
		default:
			c.mark(t, damageKind(t.row))
		}
	}
}
