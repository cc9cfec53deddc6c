package imports

import (
	"strings"
	"unicode"

	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// typing is how much a table typed, against how often it rolled.
type typing struct{ words, rolls int }

func typingOf(messages []chatlog.Message) (t typing) {
	for i := range messages {
		switch message := &messages[i]; {
		case message.Secret:
		case message.Kind == chatlog.Card && len(message.Rolls) > 0, message.Text == "" && len(message.Rolls) > 0:
			t.rolls++
		case message.Kind <= chatlog.Description && !aside.MatchString(message.Text) && !encounters.IsNoise(message.Text):
			t.words += wordsIn(message.Text)
		}
	}
	return t
}

// wordsIn counts two characters as a word in scripts that leave no spaces.
func wordsIn(text string) int {
	unspaced := 0
	for _, r := range text {
		if r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
			unspaced++
		}
	}
	return strings.Count(text, " ") + 1 + unspaced/2
}

// isByVoice reports whether there are too few words for the play to have been in them. The more rolls there are, the surer that is.
func (t typing) isByVoice() bool {
	const few, many, wordsForEach = 6, 40, 4
	return t.rolls >= few && t.words <= t.rolls || t.rolls >= many && t.words < wordsForEach*t.rolls
}

// isByVoiceIn judges a session, which takes after its whole log unless it is plainly otherwise.
func (t typing) isByVoiceIn(whole typing) bool {
	const longEnough, wordsForEach = 150, 10
	if whole.isByVoice() {
		return t.words < longEnough || t.words < wordsForEach*t.rolls
	}
	return t.isByVoice() && t.words <= t.rolls
}

// isQuoted spots a line that was typed as dialogue on purpose.
func isQuoted(text string) bool {
	return len(text) > 2 && strings.IndexAny(text, `"“„«「`) == 0 && strings.TrimRight(text, `"”“»」`) != text
}
