package pantry

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/describe"
)

var catalogue = sync.OnceValue(engine.HouseRules)

func knownRule(id string) (name string, defaults map[string]json.RawMessage) {
	for _, known := range catalogue().Rules {
		if known.ID == id {
			return known.Name, known.Settings
		}
	}
	return spaced(id), nil
}

func ruleName(id string) string {
	name, _ := knownRule(id)
	return name
}

var spaced = strings.NewReplacer("-", " ", "_", " ").Replace

// ownSettings lists, in brackets, the settings of a house rule that are not its defaults.
func ownSettings(rule events.HouseRule) string {
	_, defaults := knownRule(rule.ID)
	own := settingWords(rule, defaults)
	return prose.When(own != "", " ("+own+")")
}

// settingWords lists a rule's settings, but for those that are as in usual.
func settingWords(rule events.HouseRule, usual map[string]json.RawMessage) string {
	var settings map[string]json.RawMessage
	if json.Unmarshal(rule.Settings, &settings) != nil {
		return ""
	}
	var said []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		var value any
		if !bytes.Equal(settings[name], usual[name]) && json.Unmarshal(settings[name], &value) == nil {
			said = append(said, spaced(name)+": "+valueWords(value))
		}
	}
	return strings.Join(said, "; ")
}

// joinedWords is a value such as double-dice, as opposed to dice such as d6-3.
var joinedWords = regexp.MustCompile(`^\w+(-[a-z]+)+$`)

// valueWords gives a short setting whole, and a table by its size.
func valueWords(value any) string {
	const longest = 60
	switch value := value.(type) {
	case bool:
		return prose.When(value, "yes") + prose.When(!value, "no")
	case float64:
		return describe.Number(value)
	case string:
		if joinedWords.MatchString(value) {
			return spaced(value)
		}
		return cmp.Or(value, "none")
	case map[string]any:
		return "a table of " + prose.Count(len(value), "line")
	case []any:
		var lines []string
		for _, line := range value {
			if _, isText := line.(string); isText {
				lines = append(lines, valueWords(line))
			}
		}
		if listed := strings.Join(lines, ", "); len(lines) == len(value) && len(listed) <= longest {
			return cmp.Or(listed, "none")
		}
		return "a table of " + prose.Count(len(value), "line")
	}
	return "none"
}
