package roll20

import (
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A card gathers the rows of a roll template.
type card struct {
	title string
	lines []string
	rolls []chatlog.Roll
	// wordy is set once a row says more than its rolls do.
	wordy bool
}

// add takes a row, whose value holds a chatlog.RollMark for each of its rolls.
func (c *card) add(label, value string, rolls []chatlog.Roll) {
	for i := range rolls {
		rolls[i].For = chatlog.Purpose(c.title, label)
	}
	value = strings.ReplaceAll(value, "&{tracker}", "")
	c.wordy = c.wordy || strings.Trim(value, chatlog.RollMark+" \n|") != ""
	value = strings.TrimSpace(withTotals(value, rolls))
	if label = strings.TrimSuffix(label, ":"); label != "" && value != "" {
		value = label + ": " + value
	}
	if value != "" {
		c.lines = append(c.lines, value)
	}
	c.rolls = append(c.rolls, rolls...)
}

// fill gives a message the card's rolls, and its text if the rolls do not say it all.
func (c *card) fill(message *chatlog.Message) {
	message.Kind, message.Rolls = chatlog.Card, c.rolls
	labelRolls(message.Rolls)
	if c.wordy || len(c.rolls) == 0 {
		message.Text = c.title + "\n" + strings.Join(c.lines, "\n")
	}
}

func withTotals(marked string, rolls []chatlog.Roll) string {
	var text strings.Builder
	for i, piece := range strings.Split(marked, chatlog.RollMark) {
		text.WriteString(piece)
		if i < len(rolls) {
			text.WriteString(chatlog.ShowTotal(rolls[i].Total))
		}
	}
	return text.String()
}
