package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/internal/text/terminal"
	"github.com/skald-journal/skald/replay"
)

const lineIndent = "        "

func writeLine(page *terminal.Page, line replay.Line) {
	marks := prose.When(line.Retracted != nil, "[retracted] ") + prose.When(line.Secret, "[secret] ") + prose.When(line.OOC, "[table talk] ")
	marks += prose.When(line.Stars > 0, "[starred] ") + prose.When(line.After != 0, fmt.Sprintf("[added later, after %d] ", line.After))
	page.Line(fmt.Sprintf("%6d  %s%s", line.Seq, marks, line.Text))
}

func writeChangeList(page *terminal.Page, list struct {
	From, To uint64
	Changes  []replay.Change
}) {
	page.Line(fmt.Sprintf("From event %d to event %d:", list.From, list.To) + prose.When(len(list.Changes) == 0, " nothing changed."))
	writeChanges(page, list.Changes)
}

func writeChanges(page *terminal.Page, changes []replay.Change) {
	for _, change := range changes {
		switch last := change.Field[strings.LastIndex(change.Field, ".")+1:]; {
		case change.Field == "":
			page.Line(lineIndent + change.Name + prose.When(change.From == nil, " is made") + prose.When(change.To == nil, " is unmade"))
		case last != "id" && last != "cast_ids":
			page.Line(fmt.Sprintf("%s%s, %s: %s → %s", lineIndent, change.Name, change.Field, brief(change.From), brief(change.To)))
		}
	}
}

// brief words a JSON value for a person, who knows an object by its name or text.
func brief(value any) string {
	switch value := value.(type) {
	case nil:
		return "none"
	case bool:
		return cmp.Or(prose.When(value, "yes"), "no")
	case string:
		return cmp.Or(value, "none")
	case []any:
		return cmp.Or(strings.Join(each(value, brief), "; "), "none")
	case map[string]any:
		if value["for"] != nil && value["amount"] != nil {
			return fmt.Sprintf("+%v %v", value["amount"], value["for"])
		}
		for _, key := range []string{"name", "text", "title", "trait", "kind", "winner"} {
			if text, found := value[key].(string); found {
				return text
			}
		}
		return strings.Join(each(slices.Sorted(maps.Keys(value)), func(key string) string { return key + " " + brief(value[key]) }), ", ")
	}
	return fmt.Sprint(value)
}

type entryList struct {
	Entries []replay.Line `json:"entries"`
}
