package roll20

import (
	"regexp"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// shown reads the messages that a page displays.
type shown struct {
	senders
	clock clock
	seen  map[string]bool
	// unnamed makes ids for a page that was tidied for reading, and lost its own.
	unnamed chatlog.Fingerprints
	// byline, player and faceless are what a follow-on message inherits.
	byline   string
	player   string
	faceless bool
}

func newShown(options chatlog.Options) *shown {
	log := &chatlog.Log{Format: FormatPage}
	return &shown{senders: newSenders(log), clock: clock{log: log, zone: options.Zone}, seen: map[string]bool{}, unnamed: chatlog.Fingerprints{}}
}

const (
	repeated    = "second copies of a message"
	tableRolled = "draws from a rollable table, which are not dice"
)

var whisperByline = regexp.MustCompile(`^\((To|From) (.*)\)$`)

func (s *shown) add(node *markup.Node) error {
	message := chatlog.Message{ID: node.Attr("data-messageid"), Player: node.Attr("data-playerid")}
	if message.ID == "" {
		message.ID = s.unnamed.Next(chatlog.OneLine(node.Text()))
	}
	message.Secret = node.Is("private", "whisper", "secret", "gmrollresult", "secretrollresult", "supersecretrollresult", "hidden-message")
	message.At = s.clock.read(message.ID, node.First(markup.Class("tstamp")).Text())
	switch {
	case node.Is("emote"):
		message.Kind = chatlog.Emote
	case node.Is("desc"):
		message.Kind = chatlog.Description
	case node.Is("system", "error", "news"):
		s.log.Skip("notices from Roll20 itself", message.ID)
		return nil
	default:
		s.attribute(&message, node)
	}
	if s.seen[message.ID] {
		s.log.Skip(repeated, message.ID)
		return nil
	}
	s.seen[message.ID] = true

	node.Remove(markup.Class("tstamp", "by", "avatar", "spacer", "flyout"))
	var from origin
	if node.First(markup.Class("formula")) != nil {
		readRollCommand(s.log, &message, node)
	} else {
		from = readBody(s.log, &message, node)
	}
	from.script = from.script || message.Player == scriptPlayer || node.Is("direct")
	from.faceless, from.own = s.faceless || message.Speaker == "", node.Is("you")
	return s.senders.add(message, from)
}

// attribute names the speaker, from the message's own byline or the last one.
func (s *shown) attribute(message *chatlog.Message, node *markup.Node) {
	if by := node.First(markup.Class("by")); by != nil {
		s.byline, s.player = strings.TrimSuffix(by.Text(), ":"), message.Player
		s.faceless = node.First(markup.Class("avatar")) == nil
	} else if message.Player == "" {
		message.Player = s.player
	}
	message.Speaker = s.byline
	whisper := whisperByline.FindStringSubmatch(s.byline)
	if whisper == nil {
		return
	}
	// The byline alone proves a whisper; what follows on from one is kept as close.
	message.Secret = true
	if message.Speaker = whisper[2]; whisper[1] == "To" {
		message.Speaker, message.To = "", whisper[2]
	}
}

// readRollCommand reads the result of /roll or /gmroll.
func readRollCommand(log *chatlog.Log, message *chatlog.Message, node *markup.Node) {
	typed := node.First(markup.Class("formula")).Text()
	if rest, toGM := strings.CutPrefix(typed, "(To GM)"); toGM {
		typed, message.Secret = rest, true
	}
	roll := chatlog.Roll{Total: leadingNumber(node.First(markup.Class("rolled")).Text())}
	roll.Formula, roll.For = splitComment(strings.TrimPrefix(strings.TrimSpace(typed), "rolling "))

	var groups []group
	for _, grouping := range node.All(holdsDice) {
		groups = append(groups, shownGroup(grouping))
	}
	roll.Dice = trueDice(log, message.ID, groups, termsOf(roll.Formula))
	message.Rolls = []chatlog.Roll{roll}
}

func holdsDice(node *markup.Node) bool {
	for _, child := range node.Children {
		if child.Is("diceroll") {
			return true
		}
	}
	return false
}

func shownGroup(grouping *markup.Node) group {
	var found group
	for _, die := range grouping.All(markup.Class("diceroll")) {
		for class := range strings.FieldsSeq(die.Attr("class")) {
			if size, ok := chatlog.ParseSize(class); ok {
				found.size = size
			}
		}
		found.show(die.First(markup.Class("didroll")).Text(), die.Is("dropped"))
	}
	return found
}

// leadingNumber reads a total such as "17" or "3 Successes".
func leadingNumber(text string) *float64 {
	first, _, _ := strings.Cut(chatlog.OneLine(text), " ")
	return chatlog.ParseTotal(first)
}
