package roll20

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// A storedMessage is one entry of msgdata.
type storedMessage struct {
	Priority    float64              `json:".priority"`
	Who         string               `json:"who"`
	Player      string               `json:"playerid"`
	Type        string               `json:"type"`
	Content     string               `json:"content"`
	Typed       string               `json:"origRoll"`
	Target      string               `json:"target"`
	TargetName  string               `json:"target_name"`
	Secret      any                  `json:"secret"`
	Whisper     any                  `json:"whisper"`
	Template    string               `json:"rolltemplate"`
	InlineRolls []namedRoll          `json:"inlinerolls"`
	Rolls       map[string]namedRoll `json:"rolls"`
}

// isSet reads a field as JavaScript would, whatever its type.
func isSet(value any) bool { return value != nil && value != false && value != "" && value != 0.0 }

// openTypes are the types that the whole table saw. Any other is kept secret,
// so that a type which Roll20 adds later cannot leak.
var openTypes = []string{"general", "emote", "desc", "rollresult", "newroll", "advancedroll", "direct", ""}

func (m *storedMessage) addTo(all *senders, id string) error {
	log := all.log
	if m.Type == "api" {
		log.Skip("commands to scripts, which Roll20 showed to nobody", id)
		return nil
	}
	message := chatlog.Message{ID: id, At: chatlog.EpochMillis(m.Priority), Speaker: m.Who, Player: m.Player, To: m.TargetName}
	if message.At.IsZero() {
		message.At = timeInID(id)
	}
	message.Secret = isSet(m.Secret) || isSet(m.Whisper) || m.Target != "" || !slices.Contains(openTypes, m.Type)
	body := &storedBody{storedMessage: m, log: log, id: id, used: make([]bool, len(m.InlineRolls))}
	var from origin
	switch {
	case m.Type == "advancedroll" || len(m.Rolls) > 0:
		from = readBeacon(log, &message, markup.Parse(m.Content), m.Rolls)
	case strings.HasSuffix(m.Type, "rollresult") || m.Typed != "":
		body.readRollCommand(&message)
	case m.Template != "":
		from = body.readTemplate(&message)
	default:
		body.readWords(&message)
	}
	message.Rolls = append(message.Rolls, rollsOf(body.unshownThrows(message.Rolls))...)
	from.script = m.Player == scriptPlayer || m.Type == "direct" || m.Type == "error" || m.Type == "system"
	return all.add(message, from)
}

// A storedBody reads a message's content, and tracks which inline rolls it has met.
type storedBody struct {
	*storedMessage
	log  *chatlog.Log
	id   string
	used []bool
}

func (b *storedBody) readRollCommand(message *chatlog.Message) {
	var stored storedRoll
	if json.Unmarshal([]byte(b.Content), &stored) != nil && len(stored.Parts) == 0 {
		b.log.Skip("rolls whose result cannot be read; the formula is kept", b.id)
	}
	typed := placeholder.ReplaceAllStringFunc(b.Typed, func(found string) string {
		if index, ok := b.inlineIndex(found); ok {
			return chatlog.ShowTotal(b.InlineRolls[index].Results.Total)
		}
		return ""
	})
	roll := chatlog.Roll{Total: stored.Total, Dice: storedDice(b.log, b.id, stored.Parts, false)}
	roll.Formula, roll.For = splitComment(typed)
	if comment := stored.comment(); comment != "" && strings.HasSuffix(strings.TrimSpace(typed), comment) {
		roll.Formula, roll.For = strings.TrimSuffix(strings.TrimSpace(typed), comment), comment
	}
	message.Rolls = []chatlog.Roll{roll}
}

func (b *storedBody) readWords(message *chatlog.Message) {
	if b.isMarkup() && len(b.InlineRolls) == 0 {
		// A script prints its dice as a page shows them.
		readBody(b.log, message, markup.Parse(b.Content))
	} else {
		text, throws := b.markRolls(b.Content)
		placeRolls(b.log, message, text, throws)
		if b.isMarkup() && strings.Contains(b.Content, "basicdiceroll") {
			b.log.Skip(chatlog.Unread, b.id)
		}
	}
	switch b.Type {
	case "emote":
		message.Kind, message.Text = chatlog.Emote, b.Who+" "+strings.TrimSpace(message.Text)
	case "desc":
		message.Kind = chatlog.Description
	}
	if storedButton.MatchString(b.Content) {
		message.Kind = chatlog.Card
	}
}

// isMarkup reports whether the content is HTML. What a player types never is.
func (b *storedBody) isMarkup() bool {
	return (b.Player == scriptPlayer || b.Type == "direct") && strings.Contains(b.Content, "</")
}

var (
	placeholder   = regexp.MustCompile(`\$\[\[(\d+)(?:\.computed)?\]\]`)
	markdownLink  = regexp.MustCompile(`\[([^\[\]]*)\]\((?:https?:|[!~#]|` + "`" + `)[^)]*\)`)
	markdownStyle = regexp.MustCompile("\\*\\*\\*([^*]+)\\*\\*\\*|\\*\\*([^*]+)\\*\\*|``([^`]+)``")
)

// plain removes the markup that Roll20 would have rendered.
func (b *storedBody) plain(text string) string {
	if b.isMarkup() {
		return markup.Parse(text).Text()
	}
	if strings.ContainsAny(text, "[*`") {
		text = markdownStyle.ReplaceAllString(markdownLink.ReplaceAllString(text, "$1"), "$1$2$3")
	}
	return strings.ReplaceAll(unescape(text), chatlog.RollMark, "")
}

// markRolls returns the rolls that content refers to, and its text with a mark for each.
func (b *storedBody) markRolls(content string) (string, []throw) {
	var throws []throw
	text := placeholder.ReplaceAllStringFunc(b.plain(content), func(found string) string {
		index, ok := b.inlineIndex(found)
		if !ok {
			return found
		}
		if t, rolled := b.useInline(index); rolled {
			throws = append(throws, t)
			return chatlog.RollMark
		}
		results := b.InlineRolls[index].Results
		return cmp.Or(results.tableItem(), chatlog.ShowTotal(results.Total))
	})
	return text, throws
}

func (b *storedBody) inlineIndex(found string) (int, bool) {
	index, err := strconv.Atoi(placeholder.FindStringSubmatch(found)[1])
	return index, err == nil && index < len(b.InlineRolls)
}

// useInline returns an inline roll if it threw dice, and only once: a template may show it twice.
func (b *storedBody) useInline(index int) (t throw, rolled bool) {
	if b.used[index] {
		return t, false
	}
	b.used[index] = true
	inline := b.InlineRolls[index]
	if t, relayed := readRelayed(b.log, b.id, unescape(inline.Expression)); relayed {
		return t, true
	}
	roll := chatlog.Roll{Formula: inline.Expression, Total: inline.Results.Total, Dice: storedDice(b.log, b.id, inline.Results.Parts, false)}
	if len(roll.Dice) > 0 {
		return newThrow(roll), true
	}
	rolled = hasDice(termsOf(inline.Expression))
	if rolled && !slices.ContainsFunc(inline.Results.Parts, storedPart.hasResults) {
		b.log.Skip(chatlog.TotalAlone, b.id)
	}
	return throw{Roll: roll}, rolled
}

// unshownThrows returns the inline rolls that were thrown but not displayed. Beside ones that were, they are no acts of their own.
func (b *storedBody) unshownThrows(shown []chatlog.Roll) (throws []throw) {
	for index := range b.InlineRolls {
		if t, rolled := b.useInline(index); rolled {
			if t.field = unshown; len(shown) > 0 {
				t.For, t.Act = shown[0].For, &events.Act{Kind: events.ActOther}
			}
			throws = append(throws, t)
		}
	}
	return throws
}
