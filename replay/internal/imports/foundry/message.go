package foundry

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// A reading is one message, with what only the rest of the log can settle.
type reading struct {
	chatlog.Message
	actor, token string
	// aims are its acts' targets, and names what it calls tokens and actors, by their ids.
	aims  []aim
	names map[string]string
	// gms are the accounts that a roll was whispered to.
	gms []any
	// language is the one that the Polyglot module says it was spoken in.
	language string
	// scripted is set if no chat box gives a message of its style.
	scripted bool
}

// convert reads one message; what it leaves out is noted in log.
func convert(log *chatlog.Log, document object) reading {
	c := newCard(log, document)
	if !c.Secret && c.content.Remove(isForGM)+c.flavor.Remove(isForGM) > 0 {
		log.Skip("parts of open messages that only the GM or an owner could see", c.ID)
	}
	system, finder, omitted := systemOf(c), &rollFinder{log: log, id: c.ID}, len(log.Skipped)
	var unread bool
	c.rolls, unread = withShown(finder.stored(document, c.content), c.content, !system.storesAll)
	heading := c.content.First(isHeading)
	// A heading with nothing under it, in character, is a shout.
	isCard := system.read != nil || c.content.First(isInterface) != nil ||
		heading != nil && (document.style() != styleInCharacter || heading.Text() != c.content.Text())
	c.title = headline(c.flavor)
	if len(c.rolls) > 0 {
		c.title = chatlog.Purpose(c.title, withoutLinks(heading.Text()))
	}
	if system.read != nil {
		system.read(c)
	}
	c.readCore()
	if len(c.rolls) > 0 {
		if heading != nil {
			heading.Become("")
		}
		c.content.Remove(isRollDisplay)
	}
	for _, roll := range c.rolls {
		roll.For = cmp.Or(chatlog.Purpose(c.title, roll.For), labelsOf(roll.Formula))
		c.Rolls = append(c.Rolls, roll.Roll)
	}
	inline, words := finder.inline(c.content, c.rolls), c.content.Text()
	c.Text = chatlog.PlaceRolls(withoutLinks(words), inline)
	c.Rolls = append(c.Rolls, inline...)
	c.settleKind(log, isCard || isOnlyLinks(words))

	if len(log.Skipped) == omitted && (unread || c.lacksItsDice(finder.suspects)) {
		log.Skip(chatlog.Unread, c.ID)
	}
	return c.reading
}

func newCard(log *chatlog.Log, document object) *card {
	speaker := document.at("speaker")
	c := &card{
		document: document, flags: document.at("flags"),
		content: markup.Parse(document.text("content")), flavor: markup.Parse(document.text("flavor")),
	}
	c.Message = chatlog.Message{
		ID:      document.text("_id"),
		Speaker: speaker.text("alias"),
		Player:  cmp.Or(document.text("author"), document.text("user")),
		Secret:  document.is("blind") || len(document.list("whisper")) > 0 || document.text("whisper") != "",
	}
	c.actor, c.token = speaker.text("actor"), speaker.text("token")
	// Where the fields are left out, as by a macro that exports the chat, a name may be a character's all the same.
	_, saysWhich := speaker["actor"]
	c.AsSelf = saysWhich && c.actor == "" && c.token == ""
	if stamp := cmp.Or(document.number("timestamp"), document.at("_stats").number("createdTime")); stamp != nil {
		// Foundry writes milliseconds, but some scripts that export its chat write seconds.
		c.At = cmp.Or(chatlog.EpochMillis(*stamp), chatlog.EpochMillis(*stamp*1000))
	}
	if c.At.IsZero() {
		log.Skip("times that are missing or impossible; the message is kept, after the one before it in the file or else first", c.ID)
	}
	return c
}

func (c *card) settleKind(log *chatlog.Log, isCard bool) {
	style, caption := c.document.style(), withoutLinks(c.flavor.Text())
	isStyled := cmp.Or(c.document.number("style"), c.document.number("type")) != nil
	isNarration := c.flags["narrator-tools"] != nil
	c.scripted = isStyled && style == styleOther && !c.document.is("emote") && !isNarration
	switch {
	case len(c.rolls) > 0:
		if c.Kind, c.gms = chatlog.Card, c.document.list("whisper"); chatlog.ParseTotal(c.Text) != nil {
			c.Text = ""
		}
		return
	case c.Text == "":
		c.Kind, c.Text = chatlog.Card, c.title
		return
	case isCard && !isNarration, c.scripted && (caption != "" || c.content.First(isDressed) != nil):
		if c.Kind = chatlog.Card; !strings.HasPrefix(c.Text, caption+"\n") {
			c.Text = caption + "\n" + c.Text
		}
		return
	case c.document.is("emote") || style == styleEmote:
		c.Kind = chatlog.Emote
	case isNarration:
		c.Kind = chatlog.Description
	case style == styleOutOfCharacter:
		c.Kind = chatlog.TableTalk
	case style != styleOther:
		c.Kind, c.language = chatlog.Speech, c.flags.at("polyglot").text("language")
	case c.Speaker != "" && strings.HasPrefix(c.Text, c.Speaker+" "):
		c.Kind = chatlog.Emote
	case c.content.First(markup.Tag("div", "section", "blockquote")) != nil:
		c.Kind = chatlog.Description
	}
	if c.title != "" {
		log.Skip("captions (flavor) above messages that are not rolls", c.ID)
	}
}

var announcesRoll = regexp.MustCompile(`(?im)^roll(?:ed)? ?: ?\d`)

// lacksItsDice reports whether a message speaks of a roll and gave no face.
func (c *card) lacksItsDice(suspected bool) bool {
	if slices.ContainsFunc(c.Rolls, func(roll chatlog.Roll) bool { return len(roll.Dice) > 0 }) {
		return false
	}
	return suspected || c.Kind == chatlog.Card && announcesRoll.MatchString(c.Text) ||
		slices.ContainsFunc(c.rolls, func(roll found) bool { return throwsDice(roll.Formula) && roll.options()["staticRoll"] == nil })
}

func isForGM(node *markup.Node) bool {
	visibility := node.Attr("data-visibility")
	return node.Is("secret", "gm-only", "gmnote") && !node.Is("revealed") || visibility == "gm" || visibility == "owner" || visibility == "none"
}

// isInterface spots markup that nobody types into a chat. A GM's macro may well put prose in a plain chat-card.
func isInterface(node *markup.Node) bool {
	switch node.Tag {
	case "header", "footer", "button", "table", "select", "input", "details", "form":
		return true
	case "div", "section", "p", "ul", "ol", "article", "figure":
		return node.Attr("class") != "" && node.Attr("class") != "chat-card"
	}
	return node.Attr("data-roll-data") != ""
}

// isDressed spots markup that a person might type, but that in a script's message marks a notice.
func isDressed(node *markup.Node) bool {
	return node.Tag == "li" || node.Tag == "img" || node.Tag == "hr" || node.Attr("href") != "" || node.Attr("style") != "" ||
		node.Attr("class") != "" && node.Attr("class") != "chat-card" && node.Tag != "i" && !node.Is("inline-roll", "content-link", "entity-link")
}

func isRollDisplay(node *markup.Node) bool {
	return node.Is("dice-roll", "dice-total", "dice-formula", "dice-tooltip", "dice-rolls") || node.Attr("data-roll-data") != ""
}

func isHeading(node *markup.Node) bool {
	return len(node.Tag) == 2 && node.Tag[0] == 'h' && node.Tag[1] != 'r' && !node.Is("dice-total") && node.Text() != ""
}

// headline returns a flavor's heading, which some systems follow with a list of modifiers.
func headline(flavor *markup.Node) string {
	return withoutLinks(cmp.Or(flavor.First(isHeading), flavor).Text())
}

var label = regexp.MustCompile(`\[([^\[\]]+)\]`)

func labelsOf(formula string) string {
	var labels []string
	for _, match := range label.FindAllStringSubmatch(formula, -1) {
		labels = append(labels, match[1])
	}
	return strings.Join(labels, ", ")
}
