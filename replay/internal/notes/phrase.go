package notes

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/text/names"
)

// A Kind is what sort of thing a Word is.
type Kind int

// The kinds. Beyond a phrase's ends, every word is a Mark with no text.
const (
	Mark Kind = iota
	Letters
	Number
	// Signed is a number after + or -.
	Signed
	Dice
)

// A Word is one token of a line.
type Word struct {
	Kind Kind
	// Text is as it was typed. Key is folded, with one spelling for each mark.
	Text, Key string
	Value     int
	// Rough is set for a number such as "4ish".
	Rough      bool
	start, end int
}

// Is reports whether the word is one of some keys, which are parted by spaces.
func (w Word) Is(keys string) bool {
	for from := 0; w.Key != "" && from < len(keys); from++ {
		at := strings.Index(keys[from:], w.Key)
		if at < 0 {
			break
		}
		if from += at; (from == 0 || keys[from-1] == ' ') && (from+len(w.Key) == len(keys) || keys[from+len(w.Key)] == ' ') {
			return true
		}
	}
	return false
}

// IsCapital reports whether it begins as a name does.
func (w Word) IsCapital() bool {
	first, _ := utf8.DecodeRuneInString(w.Text)
	return w.Kind == Letters && !unicode.IsLower(first) && !unicode.IsDigit(first)
}

// Sides returns those of a lone die, such as d8, or else 0.
func (w Word) Sides() int {
	if w.Kind != Dice {
		return 0
	}
	sides, _ := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(w.Key, "1"), "d"))
	return sides
}

// A Phrase is a run of a line's words.
type Phrase struct {
	Words []Word
	line  string
}

var (
	diceStart = regexp.MustCompile(`^(?i:\d{0,3}d(?:\d{1,4}|%|f)(?:k[hl]?\d)?(?: ?[+−] ?(?:\d{0,3}d)?\d{1,3}|-\d{1,3})*)`)
	numeral   = regexp.MustCompile(`^[+\-−]?\d{1,6}(?:ish)?`)
	// A time, a range or a large sum is no result.
	figure     = regexp.MustCompile(`^\d+(?:[:.\-]\d+|,\d{3})+`)
	plainSigns = strings.NewReplacer(" ", "", "−", "-")
	closePair  = regexp.MustCompile(`^(?i:vs?)\d`)
	marks      = map[string]string{"=>": "->", "→": "->", "⇒": "->", "–": "-", "—": "-", "--": "-", "…": ".", "&": "+", "[": "(", "]": ")"}
)

const digits = "0123456789"

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func startsWordy(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return text != "" && isWordy(first)
}

// Lex cuts a line into words.
func Lex(line string) Phrase {
	p := Phrase{line: line}
	for at := 0; at < len(line); {
		if r, size := utf8.DecodeRuneInString(line[at:]); unicode.IsSpace(r) {
			at += size
			continue
		}
		last := p.At(p.Len() - 1)
		w := firstWord(line[at:], last.end == at && last.Kind != Mark)
		w.start, w.end = at, at+len(w.Text)
		p.Words, at = append(p.Words, w), w.end
	}
	return p
}

// firstWord reads one word. Touches is set if another ends just where it begins.
func firstWord(text string, touches bool) Word {
	if touches && closePair.MatchString(text) {
		return Word{Kind: Letters, Text: text[:strings.IndexAny(text, digits)], Key: "v"}
	}
	if strings.IndexByte("0123456789dD+-\xe2", text[0]) >= 0 {
		if w, found := firstNumber(text, touches); found {
			return w
		}
	}
	if length := wordLength(text); length > 0 {
		return Word{Kind: Letters, Text: text[:length], Key: names.Fold(text[:length])}
	}
	_, size := utf8.DecodeRuneInString(text)
	if len(text) > 1 && (text[:2] == "->" || marks[text[:2]] != "") {
		size = 2
	}
	if key, respelt := marks[text[:size]]; respelt {
		return Word{Text: text[:size], Key: key}
	}
	return Word{Text: text[:size], Key: text[:size]}
}

func firstNumber(text string, touches bool) (Word, bool) {
	head := text[:min(len(text), 60)]
	if dice := diceStart.FindString(head); dice != "" && !startsWordy(text[len(dice):]) {
		return Word{Kind: Dice, Text: dice, Key: plainSigns.Replace(strings.ToLower(dice))}, true
	}
	if other := figure.FindString(head); other != "" {
		return Word{Kind: Letters, Text: other, Key: other}, true
	}
	number := numeral.FindString(head)
	if rest := text[len(number):]; number == "" || wordLength(text) > len(number) && !closePair.MatchString(rest) {
		return Word{}, false
	}
	digits, rough := strings.CutSuffix(strings.Replace(number, "−", "-", 1), "ish")
	w := Word{Kind: Number, Text: number, Key: digits, Rough: rough}
	if w.Value, _ = strconv.Atoi(digits); !startsWordy(text) {
		w.Kind = Signed
	}
	return w, w.Kind == Number || !touches
}

// wordLength takes in the apostrophes and hyphens between letters.
func wordLength(text string) int {
	for at, r := range text {
		if !isWordy(r) && (at == 0 || !strings.ContainsRune("'’-", r) || !startsWordy(text[at+utf8.RuneLen(r):])) {
			return at
		}
	}
	return len(text)
}

// Len counts the words.
func (p Phrase) Len() int { return len(p.Words) }

// At returns the word at any place.
func (p Phrase) At(i int) Word {
	if i < 0 || i >= len(p.Words) {
		return Word{}
	}
	return p.Words[i]
}

// Cut returns the words from one place up to another.
func (p Phrase) Cut(from, to int) Phrase {
	to = min(max(to, 0), len(p.Words))
	return Phrase{Words: p.Words[min(max(from, 0), to):to], line: p.line}
}

// From returns the words from a place on.
func (p Phrase) From(from int) Phrase { return p.Cut(from, len(p.Words)) }

// After returns the words that follow a part of it.
func (p Phrase) After(part Phrase) Phrase {
	return p.From(p.PlaceOf(part) + part.Len())
}

// PlaceOf returns where a part of it begins.
func (p Phrase) PlaceOf(part Phrase) int {
	return slices.IndexFunc(p.Words, func(w Word) bool { return w.start == part.At(0).start })
}

// Find returns the place of the first of some keys, or -1.
func (p Phrase) Find(keys string) int {
	return slices.IndexFunc(p.Words, func(w Word) bool { return w.Is(keys) })
}

// Has reports whether it has any of some keys.
func (p Phrase) Has(keys string) bool { return p.Find(keys) >= 0 }

// IsBlank reports whether it has only marks.
func (p Phrase) IsBlank() bool {
	return !slices.ContainsFunc(p.Words, func(w Word) bool { return w.Kind != Mark })
}

// Trim drops the marks that joined it to its neighbours.
func (p Phrase) Trim() Phrase {
	for p.At(0).Is(", . ; : - / -> = ! ? | >") {
		p = p.From(1)
	}
	for p.At(p.Len() - 1).Is(", . ; : - / -> = | (") {
		p = p.Cut(0, p.Len()-1)
	}
	return p
}

// Text returns it as it was typed.
func (p Phrase) Text() string {
	if len(p.Words) == 0 {
		return ""
	}
	return p.line[p.Words[0].start:p.Words[len(p.Words)-1].end]
}

// Without returns it anew, less the words from one place up to another.
func (p Phrase) Without(from, to int) Phrase {
	gap := " "
	if p.At(to).Is(", . ; : ! ?") {
		gap = ""
	}
	return Lex(p.Cut(0, from).Text() + gap + p.From(to).Text())
}

// The marks that end a sentence, and a clause.
const (
	SentenceEnds = ". ; ! ? - |"
	ClauseEnds   = SentenceEnds + " , / ->"
)

// Split cuts it after each of some marks, but not within brackets or quotes, or a fraction. The parts are trimmed.
func (p Phrase) Split(ends string) (parts []Phrase) {
	start, depth, quoted := 0, 0, false
	for i, w := range p.Words {
		switch {
		case w.Is("( “"):
			depth++
		case w.Is(") ”"):
			depth = max(depth-1, 0)
		case w.Key == `"`:
			quoted = !quoted
		}
		isFraction := w.Key == "/" && p.At(i-1).end == w.start && (p.At(i+1).start == w.end || p.At(i-1).Key == "w")
		if i+1 == len(p.Words) || depth == 0 && !quoted && w.Is(ends) && !isFraction && !p.At(i+1).Is("! ? .") {
			if part := p.Cut(start, i+1).Trim(); !part.IsBlank() {
				parts = append(parts, part)
			}
			start = i + 1
		}
	}
	return parts
}

// Start returns the place after the last of some marks that comes before a place.
func (p Phrase) Start(at int, ends string) int {
	for at > 0 && !p.At(at-1).Is(ends) {
		at--
	}
	return at
}

// IsBracketed reports whether the word at a place is within brackets.
func (p Phrase) IsBracketed(at int) bool { return p.Start(at, "(") > p.Start(at, ")") }

// Closing returns the place of the bracket that closes the one at a place, or the phrase's length.
func (p Phrase) Closing(open int) int {
	if at := p.From(open).Find(")"); at >= 0 {
		return open + at
	}
	return p.Len()
}

var numberWords = strings.Fields("one two three four five six seven eight nine ten eleven twelve")

// Count reads a number in digits or in letters, or gives 0.
func (w Word) Count() int {
	if w.Kind == Number {
		return w.Value
	}
	return slices.Index(numberWords, w.Key) + 1
}

// CountBefore reads how many are meant by the noun at a place, as in "2 more goblins", or gives 0.
func (p Phrase) CountBefore(noun int) int {
	if p.At(noun - 1).Is("more") {
		noun--
	}
	return p.At(noun - 1).Count()
}

// Join runs clauses together again.
func Join(clauses []Phrase) string {
	var text strings.Builder
	for i, clause := range clauses {
		if i > 0 {
			text.WriteString(jointOf(clauses[i-1], clause))
		}
		text.WriteString(clause.Text())
	}
	return text.String()
}

// jointOf keeps the marks that stood between two clauses, if nothing else did.
func jointOf(a, b Phrase) string {
	if from, to := a.At(a.Len()-1).end, b.At(0).start; a.line == b.line && from < to && !strings.ContainsFunc(a.line[from:to], isWordy) {
		return a.line[from:to]
	}
	return ", "
}
