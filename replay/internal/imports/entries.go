package imports

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// What one event holds at most. Longer texts and larger rolls go on in the next, so that each fits the journal.
const (
	maxEntryBytes = 16 << 10
	maxEntryDice  = 1_000
)

var (
	// narrator matches the names under which a GM describes things, and is nobody's speech.
	narrator = regexp.MustCompile(`(?i)\((?:GM|DM)\)$|^(?:the )?(?:narrator|game ?master|dungeon ?master|storyteller|referee|keeper|gm|dm)$`)
	// aside matches the ways in which players mark a remark as out of character.
	aside = regexp.MustCompile(`(?is)^(?:\(\(.*\)\)|[(\[/]?ooc\b.*)$`)
)

// entriesOf returns the payloads of a message's events: its words, then its rolls.
func entriesOf(message *chatlog.Message, speaker events.Speaker, voice voice) (payloads []any) {
	card := message.Kind == chatlog.Card || message.Kind == chatlog.Notice
	act := message.Act
	ooc := voice == chatting && message.Kind == chatlog.Speech ||
		message.Kind == chatlog.TableTalk || card || aside.MatchString(message.Text)
	spoken := speaker != (events.Speaker{}) && (message.Kind == chatlog.TableTalk || message.Kind == chatlog.Speech && voice != narrating)
	text := message.Text
	if message.To != "" && text != "" {
		text = "(To " + message.To + ") " + text
	}
	for text != "" {
		var piece string
		if piece, text = cutText(text); spoken {
			payloads = append(payloads, &events.Said{Text: piece, Speaker: speaker, OOC: ooc})
		} else {
			payloads = append(payloads, &events.Narrated{Text: piece, Speaker: speaker, OOC: ooc, Card: card, Act: act})
			act = nil
		}
	}
	for _, roll := range message.Rolls {
		payloads = appendRoll(payloads, roll, speaker)
	}
	return payloads
}

// cutText parts a long text at a space, if there is one.
func cutText(text string) (piece, rest string) {
	if len(text) <= maxEntryBytes {
		return text, ""
	}
	end := maxEntryBytes
	for !utf8.RuneStart(text[end]) {
		end--
	}
	if space := strings.LastIndexFunc(text[:end], unicode.IsSpace); space > end/2 {
		end = space
	}
	return strings.TrimSpace(text[:end]), strings.TrimSpace(text[end:])
}

func appendRoll(payloads []any, roll chatlog.Roll, speaker events.Speaker) []any {
	dice := make([]events.Die, len(roll.Dice))
	for i, die := range roll.Dice {
		dice[i] = events.Die{Sides: sidesOf(die.Size), Face: int(die.Face), Grade: events.GradeImported, Dropped: die.Dropped}
	}
	handfuls := slices.Collect(slices.Chunk(dice, maxEntryDice))
	if len(dice) == 0 && (roll.Total != nil || roll.Unrecorded == 0) {
		handfuls = [][]events.Die{dice}
	}
	total, act := roll.Total, roll.Act
	for _, handful := range handfuls {
		payloads = append(payloads, &events.DiceRolled{
			For: roll.For, Speaker: speaker, Notation: roll.Formula, Total: total, Act: act,
			Roll: events.Roll{Dice: handful, Grade: events.GradeImported},
		})
		total, act = nil, nil
	}
	if roll.Unrecorded != 0 {
		payloads = append(payloads, &events.DiceTallied{For: roll.For, Speaker: speaker, Sides: sidesOf(roll.Unrecorded), Unrecorded: 1})
	}
	return payloads
}

func sidesOf(size chatlog.Size) int {
	if size == chatlog.Fate {
		return events.FateSides
	}
	return size.Sides()
}
