// Package foundry reads the chat of a Foundry VTT world: its NeDB and LevelDB
// stores, lists of messages in JSON, and the text that "Export Chat Log" saves.
package foundry

import (
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// The formats that this package reads.
const (
	FormatNeDB    = "foundry-db"
	FormatJSON    = "foundry-json"
	FormatLevelDB = "foundry-leveldb"
	FormatText    = "foundry-text"
)

// An object is decoded JSON. Messages are not decoded into a struct, because
// versions, systems and modules each change the types of their fields.
type object map[string]any

func asObject(value any) object {
	fields, _ := value.(map[string]any)
	return fields
}

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

func (o object) list(key string) []any {
	list, _ := o[key].([]any)
	return list
}

func (o object) is(key string) bool { return o[key] == true }

func (o object) number(key string) *float64 {
	switch value := o[key].(type) {
	case float64:
		return &value
	case string:
		return chatlog.ParseTotal(value)
	}
	return nil
}

func (o object) isMessage() bool {
	return o.number("timestamp") != nil && (o["content"] != nil || o["speaker"] != nil || o["rolls"] != nil || o["roll"] != nil)
}

// A message's style: its numeric type until version 12, and style since.
const (
	styleOther          = 0
	styleOutOfCharacter = 1
	styleEmote          = 3
)

func (o object) style() float64 {
	if style := cmp.Or(o.number("style"), o.number("type")); style != nil {
		return *style
	}
	return styleOther
}

// convert reads one message; what it leaves out is noted in log.
func convert(log *chatlog.Log, document object) chatlog.Message {
	// Foundry writes milliseconds, but some scripts that export its chat write seconds.
	stamp := *document.number("timestamp")
	message := chatlog.Message{
		ID:      document.text("_id"),
		At:      cmp.Or(chatlog.EpochMillis(stamp), chatlog.EpochMillis(stamp*1000)),
		Speaker: asObject(document["speaker"]).text("alias"),
		Player:  cmp.Or(document.text("author"), document.text("user")),
		Secret:  document.is("blind") || len(document.list("whisper")) > 0 || document.text("whisper") != "",
	}
	if message.At.IsZero() {
		log.Skip("times that are impossible; the message is kept, and comes first", message.ID)
	}
	content, flavor := markup.Parse(document.text("content")), markup.Parse(document.text("flavor"))
	if !message.Secret && content.Remove(isForGM)+flavor.Remove(isForGM) > 0 {
		log.Skip("parts of open messages that only the GM or an owner could see", message.ID)
	}
	finder := &rollFinder{log: log, id: message.ID}
	thrown := finder.stored(document, content)
	isCard := content.First(isCardPart) != nil
	title := chatlog.Purpose(headline(flavor), takeHeading(content, len(thrown) > 0))
	for i := range thrown {
		thrown[i].For = cmp.Or(chatlog.Purpose(title, thrown[i].For), labelsOf(thrown[i].Formula))
	}
	if len(thrown) > 0 {
		content.Remove(isRollDisplay)
	}
	inline := finder.inline(content)
	message.Text = chatlog.PlaceRolls(withoutLinks(content.Text()), inline)
	message.Rolls = append(thrown, inline...)

	switch {
	case len(thrown) > 0:
		message.Kind = chatlog.Card
		if chatlog.ParseTotal(message.Text) != nil {
			message.Text = ""
		}
	case isCard:
		message.Kind, message.Text = chatlog.Card, withoutLinks(flavor.Text())+"\n"+message.Text
	default:
		message.Kind = kindOf(document, content, message)
		if message.Text == "" {
			message.Kind, message.Text = chatlog.Card, title
		} else if title != "" {
			log.Skip("captions (flavor) above messages that are not rolls", message.ID)
		}
	}
	return message
}

func kindOf(document object, content *markup.Node, message chatlog.Message) chatlog.Kind {
	style := document.style()
	switch {
	case document.is("emote") || style == styleEmote:
		return chatlog.Emote
	case style == styleOutOfCharacter:
		return chatlog.TableTalk
	case style != styleOther:
		return chatlog.Speech
	case message.Speaker != "" && strings.HasPrefix(message.Text, message.Speaker+" "):
		return chatlog.Emote
	case content.First(markup.Tag("div", "section", "blockquote")) != nil:
		return chatlog.Description
	}
	return chatlog.Speech
}

func isForGM(node *markup.Node) bool {
	visibility := node.Attr("data-visibility")
	return node.Is("secret", "gm-only", "gmnote") && !node.Is("revealed") || visibility == "gm" || visibility == "owner" || visibility == "none"
}

func isCardPart(node *markup.Node) bool {
	switch node.Tag {
	case "header", "footer", "button", "table":
		return true
	}
	return node.Is("item-card", "card-header", "card-content", "dice-roll", "table-draw")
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

// takeHeading moves a roll card's heading out of its text.
func takeHeading(content *markup.Node, isRoll bool) string {
	heading := content.First(isHeading)
	if heading == nil || !isRoll {
		return ""
	}
	defer heading.Become("")
	return withoutLinks(heading.Text())
}

var (
	// link matches @UUID[Actor.x]{Name}, &Reference[prone] and [[/r 1d6]]{Name}.
	link  = regexp.MustCompile(`(?:[@&][A-Z]\w+\[([^\]]*)\]|\[\[/\w+ ?(.*?)\]\]+)(?:\{([^}]*)\})?`)
	label = regexp.MustCompile(`\[([^\[\]]+)\]`)
)

// withoutLinks shows Foundry's links as their names.
func withoutLinks(text string) string {
	if !strings.Contains(text, "[") {
		return text
	}
	return link.ReplaceAllStringFunc(text, func(found string) string {
		parts := link.FindStringSubmatch(found)
		return cmp.Or(parts[3], parts[2], parts[1])
	})
}

func labelsOf(formula string) string {
	var labels []string
	for _, match := range label.FindAllStringSubmatch(formula, -1) {
		labels = append(labels, match[1])
	}
	return strings.Join(labels, ", ")
}

// decodeEmbedded reads JSON that is kept in a string, URL-encoded or not.
func decodeEmbedded(text string) (any, bool) {
	if strings.HasPrefix(text, "%") {
		if unescaped, err := url.PathUnescape(text); err == nil {
			text = unescaped
		}
	}
	var value any
	err := json.Unmarshal([]byte(text), &value)
	return value, err == nil
}
