package roll20

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

var (
	templateField = regexp.MustCompile(`(?s)\{\{([^=]*?)(?:=(.*?))?\}\}+`)
	// titleFields are where roll templates put the name of a roll, the likeliest first.
	titleFields     = []string{"rname", "name", "title", "header", "roll_name", "skill_name", "label", "smallname"}
	characterFields = []string{"charname", "char_name", "character_name", "charactername"}
	// hiddenName is how the 5e sheet sends a name that it is told not to show.
	hiddenName = regexp.MustCompile(`(?:^|[\s}])charname=([^{}\n]*)`)
	// numberedField names a template's slot, such as r1, and so says nothing of a roll's purpose.
	numberedField = regexp.MustCompile(`^(?:r|roll|result)\d*$`)
	// layoutField switches a part of a template on, or says what sort of roll it shows.
	layoutField = regexp.MustCompile(`^(?:always|normal|advantage|disadvantage|query|attack|damage|save|mod|type|rnamec|typec|showchar|licensedsheet|\w+flag|roll\d+_(?:type|name|critical))$`)
)

// readTemplate reads the fields that a character sheet sent to a template.
func (b *storedBody) readTemplate(message *chatlog.Message) origin {
	fields := templateField.FindAllStringSubmatch(b.Content, -1)
	// take removes the first of the named fields that is plain words, and returns them.
	take := func(names ...string) string {
		for _, name := range names {
			at := slices.IndexFunc(fields, func(field []string) bool {
				return strings.EqualFold(strings.TrimSpace(field[1]), name) && field[2] != "" && !placeholder.MatchString(field[2])
			})
			if at >= 0 {
				words := b.plain(fields[at][2])
				fields = slices.Delete(fields, at, at+1)
				return words
			}
		}
		return ""
	}
	c := card{template: b.Template, fields: make(map[string]string, len(fields))}
	if c.fields["rname"] = take("rname"); c.has("rname") && strings.HasPrefix(c.template, "npc") || c.template == "npcdmg" {
		c.fields["name"] = take("name")
	}
	title := c.fields["rname"]
	if title == "" {
		title = take(titleFields...)
	}
	if c.title = bareTitle(translated(title)); strings.HasPrefix(title, "^{") {
		if key := translationKey.FindStringSubmatch(title); key != nil && key[0] == strings.TrimSpace(title) {
			c.key, c.title = key[1], capitalised(c.title)
		}
	}
	if c.template != "default" {
		c.character = take(characterFields...)
	}
	if c.character == "" && strings.Contains(b.Content, "charname=") {
		if match := hiddenName.FindStringSubmatch(b.Content); match != nil {
			c.character, c.hidden = b.plain(match[1]), true
		}
	}
	for _, field := range fields {
		b.addField(&c, strings.TrimSpace(field[1]), field[2])
	}
	for _, t := range b.unshownThrows(rollsOf(c.throws)) {
		t.For = cmp.Or(t.For, c.title)
		c.throws = append(c.throws, t)
	}
	return c.fill(b.log, message, systemOf(c.template, !c.has("rname") && !c.has("r1")))
}

func (b *storedBody) addField(c *card, name, content string) {
	if placeholder.MatchString(name) {
		name, content = "", name+" "+content
	}
	value, throws := b.markRolls(content)
	value = translated(value)
	c.fields[name] = strings.TrimSpace(value)
	c.menu = c.menu || name != "rnamec" && storedButton.MatchString(content)
	c.unread = c.unread || placeholder.MatchString(value)
	for i := range throws {
		throws[i].field = name
	}
	switch part, extra := damageField(name); {
	case c.template == "default":
		name = b.plain(name)
	case len(throws) == 0 && layoutField.MatchString(name):
		return
	case numberedField.MatchString(name):
		name = ""
	case part != "" && len(throws) > 0 && !extra:
		name = "damage"
	}
	c.add(translated(name), value, throws)
}

var translationKey = regexp.MustCompile(`\^\{([^{}]*?)(?:-u)?(?:\}|$)`)

// translated shows a sheet's translation key, such as ^{animal-handling-u}, as words.
func translated(text string) string {
	if !strings.Contains(text, "^{") {
		return text
	}
	return translationKey.ReplaceAllStringFunc(text, func(found string) string {
		return strings.NewReplacer("-", " ", "_", " ").Replace(translationKey.FindStringSubmatch(found)[1])
	})
}
