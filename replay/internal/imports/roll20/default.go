package roll20

import (
	"cmp"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// readDefault reads Roll20's own template. Its rows are whatever a macro's author typed, so only their labels can say what a roll was.
func readDefault(c *card) {
	if c.first(func(t throw) bool { return t.relayed }) != nil {
		readRelayedTable(c)
		return
	}
	for i := range c.throws {
		t := &c.throws[i]
		if i > 0 && strings.TrimSpace(t.before) == "|" && t.threw(20) && t.Formula == c.throws[i-1].Formula {
			// A macro that copies the sheets, and rolls a second d20 in case of advantage.
			t.For, t.Act = c.throws[i-1].For, c.act(events.ActOther)
		} else if numberedField.MatchString(strings.ToLower(t.row)) {
			t.For = cmp.Or(c.title, t.For)
		} else if t.row == "" {
			t.For = chatlog.Purpose(c.title, t.before[strings.LastIndexByte(t.before, '\n')+1:])
		}
	}
}
