package engine_test

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/testkit/transcript"
)

const referenceOpening = `# Commands

A command is one JSON object with a ` + "`type`" + `, sent to ` + "`POST /commands`" + ` or written on one line of a [script](playing.md#scripts). A ` + "`?`" + ` marks an
optional field. The server's ` + "`/api/v1/openapi.json`" + ` has each field's type, limits and meaning.

Characters, places and seats are named by name, in any letter case, or by id. Normal form and unseen characters,
such as a pasted zero-width space, make no difference. The GM may act for any character, and a
player for those they made or were handed. Dice sizes are numbers of sides. ` + "`faces`" + ` are physical dice, typed in, and
` + "`nonce`" + `, ` + "`commitment`" + ` and ` + "`declaration`" + ` [make a drawn roll provable](trust.md).

Any command may also have ` + "`during`" + `, as its [move](api.md#what-callers-can-rely-on) gave it, and is then refused if play has moved on.
The GM may add ` + "`as_played`" + ` to record [what a table has already done](notes.md#gaps-and-slips).

<!-- Written by: go test ./engine -run Reference -update -->
`

func TestCommandReferenceIsCurrent(t *testing.T) {
	headings := map[string]string{"": "Every ruleset", "thews": "On Mighty Thews", "freeform": "Freeform", "pantry": "The Pantry"}
	page, ruleset := referenceOpening, "none yet"
	for _, command := range engine.Commands() {
		if command.Ruleset != ruleset {
			ruleset = command.Ruleset
			page += "\n## " + headings[ruleset] + "\n\n| type | fields | does |\n|---|---|---|\n"
		}
		if command.GMOnly {
			command.Summary = "**GM.** " + command.Summary
		}
		fields := cmp.Or(strings.Join(fieldsOf(command.Fields), ", "), "none")
		page += fmt.Sprintf("| `%s` | %s | %s |\n", command.Type, fields, command.Summary)
	}
	transcript.Golden(t, "../docs/commands.md", page)
}

func fieldsOf(command reflect.Type) (fields []string) {
	for _, field := range reflect.VisibleFields(command) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		if options != "" {
			name += "?"
		}
		if name = "`" + name + "`"; field.Tag.Get("enum") != "" {
			name += " (" + strings.ReplaceAll(field.Tag.Get("enum"), ",", ", ") + ")"
		}
		fields = append(fields, name)
	}
	return fields
}
