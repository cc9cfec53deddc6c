package imports

import (
	"regexp"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

var (
	// rulesFigure matches a figure as rules write it: a bonus, points such as "3 HP", or dice.
	rulesFigure = regexp.MustCompile(`(?:^|[ (])[+-]\d|\d [A-Z]P\b|\dd\d`)
	digits      = regexp.MustCompile(`\d+`)
)

// rulesOpening returns the first words of a line that has a rule's figure in it, whatever their numbers, or "".
func rulesOpening(message *chatlog.Message) string {
	const words = 8
	if message.Kind > chatlog.Description || len(message.Rolls) > 0 || !strings.ContainsAny(message.Text, "0123456789") {
		return ""
	}
	parts := strings.SplitN(message.Text, " ", words+1)
	if len(parts) < words || !rulesFigure.MatchString(message.Text) {
		return ""
	}
	return digits.ReplaceAllString(strings.Join(parts[:words], " "), "0")
}

// macros counts open lines by their rulesOpening. A log does not mark what a macro said, but nobody types a rule out twice.
type macros map[string]int

func macrosIn(messages []chatlog.Message) macros {
	found := macros{}
	for i := range messages {
		if opening := rulesOpening(&messages[i]); opening != "" && !messages[i].Secret {
			found[opening]++
		}
	}
	return found
}

func (m macros) printed(message *chatlog.Message) bool { return m[rulesOpening(message)] > 1 }
