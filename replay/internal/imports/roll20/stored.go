package roll20

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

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

func (m *storedMessage) addTo(log *chatlog.Log, id string) error {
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
	switch {
	case m.Type == "advancedroll" || len(m.Rolls) > 0:
		readBeacon(log, &message, markup.Parse(m.Content), m.Rolls)
	case strings.HasSuffix(m.Type, "rollresult") || m.Typed != "":
		body.readRollCommand(&message)
	case m.Template != "":
		body.readTemplate(&message)
	default:
		body.readWords(&message)
	}
	body.addUnshownRolls(&message)
	return log.Add(message)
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
	text, rolls := b.markRolls(b.Content)
	message.Text, message.Rolls = chatlog.PlaceRolls(text, rolls), rolls
	labelRolls(rolls)
	switch {
	case b.Type == "emote":
		message.Kind, message.Text = chatlog.Emote, b.Who+" "+strings.TrimSpace(message.Text)
	case b.Type == "desc":
		message.Kind = chatlog.Description
	case b.isMarkup():
		message.Kind = chatlog.Card
	}
}

// isMarkup reports whether the content is HTML. What a player types never is.
func (b *storedBody) isMarkup() bool {
	return (b.Player == "API" || b.Type == "direct") && strings.Contains(b.Content, "</")
}

var (
	placeholder   = regexp.MustCompile(`\$\[\[(\d+)(?:\.computed)?\]\]`)
	templateField = regexp.MustCompile(`(?s)\{\{([^=]*?)(?:=(.*?))?\}\}+`)
	markdownLink  = regexp.MustCompile(`\[([^\[\]]*)\]\((?:https?:|[!~#]|` + "`" + `)[^)]*\)`)
	markdownStyle = regexp.MustCompile("\\*\\*\\*([^*]+)\\*\\*\\*|\\*\\*([^*]+)\\*\\*|``([^`]+)``")
	// titleFields are where roll templates put the name of a roll, the likeliest first.
	titleFields = []string{"rname", "name", "title", "header", "roll_name", "skill_name", "label"}
	// numberedField names a template's slot, such as r1, and so says nothing of a roll's purpose.
	numberedField = regexp.MustCompile(`^(?:r|roll|result)\d*$`)
	damageField   = regexp.MustCompile(`^(?:dmg|hldmg|globaldamage)\d*$`)
	// layoutField switches a part of a template on, or repeats the speaker.
	layoutField = regexp.MustCompile(`^(?:always|normal|advantage|disadvantage|query|attack|damage|save|mod|char_?name|character_name|rnamec|\w+flag)$`)
)

func (b *storedBody) readTemplate(message *chatlog.Message) {
	fields := templateField.FindAllStringSubmatch(b.Content, -1)
	var sheet card
	for _, name := range titleFields {
		at := slices.IndexFunc(fields, func(field []string) bool {
			return strings.EqualFold(strings.TrimSpace(field[1]), name) && field[2] != "" && !placeholder.MatchString(field[2])
		})
		if at >= 0 {
			sheet.title = chatlog.OneLine(translated(b.plain(fields[at][2])))
			fields = slices.Delete(fields, at, at+1)
			break
		}
	}
	for _, field := range fields {
		name := strings.TrimSpace(field[1])
		if placeholder.MatchString(name) {
			name, field[2] = "", name+" "+field[2]
		}
		value, rolls := b.markRolls(field[2])
		switch {
		case b.Template == "default":
		case len(rolls) == 0 && layoutField.MatchString(name):
			continue
		case numberedField.MatchString(name):
			name = ""
		case damageField.MatchString(name):
			name = "damage"
		}
		sheet.add(name, translated(value), rolls)
	}
	sheet.fill(message)
}

var translationKey = regexp.MustCompile(`\^\{([^{}]*?)(?:-u)?(?:\}|$)`)

// translated shows a sheet's translation key, such as ^{animal-handling-u}, as words.
func translated(text string) string {
	return translationKey.ReplaceAllStringFunc(text, func(found string) string {
		return strings.NewReplacer("-", " ", "_", " ").Replace(translationKey.FindStringSubmatch(found)[1])
	})
}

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
func (b *storedBody) markRolls(content string) (string, []chatlog.Roll) {
	var rolls []chatlog.Roll
	text := placeholder.ReplaceAllStringFunc(b.plain(content), func(found string) string {
		index, ok := b.inlineIndex(found)
		if !ok {
			return found
		}
		if roll, rolled := b.useInline(index); rolled {
			rolls = append(rolls, roll)
			return chatlog.RollMark
		}
		results := b.InlineRolls[index].Results
		return cmp.Or(results.tableItem(), chatlog.ShowTotal(results.Total))
	})
	return text, rolls
}

func (b *storedBody) inlineIndex(found string) (int, bool) {
	index, err := strconv.Atoi(placeholder.FindStringSubmatch(found)[1])
	return index, err == nil && index < len(b.InlineRolls)
}

// useInline returns an inline roll if it threw dice, and only once: a template may show it twice.
func (b *storedBody) useInline(index int) (roll chatlog.Roll, rolled bool) {
	if b.used[index] {
		return roll, false
	}
	b.used[index] = true
	inline := b.InlineRolls[index]
	roll = chatlog.Roll{Formula: inline.Expression, Total: inline.Results.Total}
	roll.Dice = storedDice(b.log, b.id, inline.Results.Parts, false)
	return roll, len(roll.Dice) > 0 || hasDice(termsOf(inline.Expression))
}

// addUnshownRolls keeps inline rolls that were thrown but not displayed, such as one nested in another.
func (b *storedBody) addUnshownRolls(message *chatlog.Message) {
	for index := range b.InlineRolls {
		if roll, rolled := b.useInline(index); rolled {
			if len(message.Rolls) > 0 {
				roll.For = message.Rolls[0].For
			}
			message.Rolls = append(message.Rolls, roll)
		}
	}
}
