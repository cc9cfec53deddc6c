package roll20

import (
	"regexp"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// scriptPlayer is the player id of whatever a script sends.
const scriptPlayer = "API"

var (
	// command is a script's command or a macro's name, and macroSyntax what is left of a macro that failed.
	command     = regexp.MustCompile(`^(?:![a-zA-Z]|#\pL[\pL\d_-]*$)`)
	macroSyntax = regexp.MustCompile(`[@%?&]\{[^{}]+\}|\{\{[^{}=]+=`)
	// storedButton is a link that runs a command or an ability.
	storedButton = regexp.MustCompile("\\]\\((?:[!~`]|&#(?:33|126|96);)")
	diceNotation = regexp.MustCompile(`\b\d*[dD]\d+`)
)

// isInterface reports whether a message's words were meant for Roll20, or written by an extension.
func isInterface(message *chatlog.Message) bool {
	text := strings.TrimSpace(message.Text)
	return message.Kind != chatlog.Card && (command.MatchString(text) || strings.Contains(text, "{") && macroSyntax.MatchString(text) ||
		message.Kind == chatlog.Emote && conditionList.MatchString(text))
}

func isButton(node *markup.Node) bool {
	return node.Tag == "a" && strings.IndexAny(node.Attr("href"), "!~`") == 0
}

// isLayout matches what only a script can put in a message. A person can style a link, and some narrate in them.
func isLayout(node *markup.Node) bool {
	return node.Tag == "table" || node.Tag == "div" && node.Attr("style") != ""
}

// hidesDice matches a result whose dice cannot be read: one that lost its tooltip, or that a script threw and explains in its own way.
func hidesDice(node *markup.Node) bool {
	tooltip := tooltipOf(node)
	if isInlineRoll(node) {
		return !strings.Contains(tooltip, "Rolling")
	}
	return node.Is("diceroll") || tooltip != "" && diceNotation.MatchString(tooltip) && chatlog.ParseTotal(node.Text()) != nil && node.First(isInlineRoll) == nil
}
