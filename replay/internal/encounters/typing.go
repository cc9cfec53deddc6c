package encounters

import (
	"regexp"
	"strings"
	"unicode"
)

// Typing is how much a table typed in character, against how many messages were rolls.
type Typing struct {
	Words, Rolls int
	// lines counts what was heard, and composed those that were written as prose is.
	lines, composed int
}

var (
	sentence = regexp.MustCompile(`^["“«„「¿¡]?[\p{Lu}\p{Lo}].{12,}[.!?…。！？]["”»“」]?$`)
	// ofTheTable matches what a character would not speak of.
	ofTheTable = regexp.MustCompile(`(?i)\b(?:mic|mute[ds]?|discord|lag(?:ging)?|audio|wi-?fi|internet|foundry|roll20|sheet|token|macro|roll(?:s|ed)?|dice|d\d+|hp|dm|gm|` +
		`pizza|session|next week|my turn|whose turn|hear me|sec|minutes?|bathroom|lol|guys|ok(?:ay)?)\b`)
)

// isProse reports whether most of what was typed is whole sentences of the fiction, however few they are.
func (t Typing) isProse() bool { return t.composed >= 3 && t.composed*3 >= t.lines*2 }

// Hear counts a line's words. Two characters are a word in scripts that leave no spaces.
func (t *Typing) Hear(text string) {
	if IsNoise(text) || ReadNotice(text) != nil {
		return
	}
	characters := 0
	for _, r := range text {
		if r > unicode.MaxLatin1 && (isUnspaced(r) || unicode.Is(unicode.Thai, r)) {
			characters++
		}
	}
	if t.lines++; sentence.MatchString(text) && !ofTheTable.MatchString(text) {
		t.composed++
	}
	t.Words += strings.Count(text, " ") + 1 + characters/2
}

// ByVoice says, of each session, whether it has too few words for the play to have been in them.
// A session takes after its whole log, unless it is plainly otherwise.
func ByVoice(sessions []Typing) []bool {
	const few, many, longEnough = 6, 40, 150
	var whole Typing
	for _, s := range sessions {
		whole.Words, whole.Rolls = whole.Words+s.Words, whole.Rolls+s.Rolls
	}
	isPlain := func(t Typing) bool { return t.Rolls >= few && t.Words <= t.Rolls }
	isUsual := isPlain(whole) || whole.Rolls >= many && whole.Words < 4*whole.Rolls
	byVoice := make([]bool, len(sessions))
	for i, s := range sessions {
		byVoice[i] = !s.isProse() && (isUsual && (s.Words < longEnough || s.Words < 10*s.Rolls) || isPlain(s) && s.Rolls >= many/2)
	}
	return byVoice
}

// IsAside reports whether a line that was typed during play by voice is table talk. Speech in quotation
// marks is not, and nor is narration that someone took the trouble to write out.
func IsAside(text string, isSpeech bool) bool {
	const fewWords = 8
	if !isSpeech {
		return strings.Count(text, " ") < fewWords-1 || strings.ContainsAny(text, ":0123456789")
	}
	return !quoted.MatchString(text)
}

var quoted = regexp.MustCompile(`^["“„«「][^"“”„«»「」]+["”“»」]$`)
