package pantry

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

var catalogue = sync.OnceValue(engine.HouseRules)

// ownSettings lists, in brackets, the settings of a house rule that are not its defaults.
func ownSettings(rule events.HouseRule) string {
	const longest = 60
	var settings map[string]json.RawMessage
	if json.Unmarshal(rule.Settings, &settings) != nil {
		return ""
	}
	var own []string
	for _, known := range catalogue().Rules {
		if known.ID != rule.ID {
			continue
		}
		for name, usual := range known.Settings {
			if value, set := settings[name]; set && !bytes.Equal(value, usual) {
				short := len(value) <= longest
				own = append(own, prose.When(short, name+" "+string(value))+prose.When(!short, "its own "+name))
			}
		}
	}
	slices.Sort(own)
	return prose.When(len(own) > 0, " ("+strings.Join(own, ", ")+")")
}
