package retelling

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/textfile"
)

// The limits of a draft.
const (
	MostBytes      = 1 << 20
	mostParagraphs = 5000
	// mostLetters is what the journal allows a paragraph.
	mostLetters = 20_000
	// mostCitations counts every beat of a range.
	mostCitations = 50_000
)

// A Paragraph is one of a draft's, without its citations.
type Paragraph struct {
	Text  string   `json:"text"`
	Beats []string `json:"beats" doc:"The ids of the beats that it cites."`
	// cited are their places in the session, in order, and unknown the ids that are no beat's.
	cited   []int
	unknown []string
}

const aDraft = `(?:retelling|story|draft|version|chapter|paragraphs|session|tale)`

var (
	// A model's thinking may lack its opening tag, which was part of the prompt.
	thinking   = regexp.MustCompile(`(?ims)^[ \t]*<(?:think|thinking|reasoning)>.*?</(?:think|thinking|reasoning)>|^Thinking\.\.\.$.*?^\.\.\.done thinking\.`)
	thinkStart = regexp.MustCompile(`(?i)\A\s*<(?:think|thinking|reasoning)>`)
	thinkEnd   = regexp.MustCompile(`(?im)^</(?:think|thinking|reasoning)>[ \t]*$`)
	furnish    = regexp.MustCompile("^(?:(?:```|~~~)[\\w-]*|(?:[-*_=~#•⁂] ?){3,})$")
	heading    = regexp.MustCompile(`^#{1,6}\s|^\*\*[^*]{1,100}\*\*:?$|^__[^_]{1,100}__$|^(?i:chapter|scene|part|session|title)\b[^.!?]{0,80}$`)
	preamble   = regexp.MustCompile(`(?i)^(?:(?:sure|certainly|of course|okay|absolutely)[,.!] *(?:$|.{0,80}\b` + aDraft + `)|(?:here|below)(?: is|['’]s| are)\b.{0,80}\b` + aDraft + `)`)
	farewell   = regexp.MustCompile(`(?i)^[(*_]*(?:let me know|i hope (?:this|you)|would you like|feel free|note:|the end\W*$)`)
)

// clean returns the prose of what was pasted.
func clean(pasted string) (string, error) {
	if len(pasted) > MostBytes {
		return "", problem.TooLarge.New("too_large", "A draft may be at most %d MiB. Retell the session a part at a time.", MostBytes>>20)
	}
	decoded, err := textfile.Decode([]byte(pasted))
	if err != nil || textfile.IsBinary(string(decoded)) {
		return "", problem.Malformed.New("bad_draft", "The draft is not UTF-8 text. Save it as plain text, in UTF-8.")
	}
	text := thinking.ReplaceAllString(string(decoded), "")
	if thinkStart.MatchString(text) {
		return "", problem.Refuse("empty_draft", "The draft is all thinking: its <think> is never closed. The writer may have been cut short.")
	}
	if at := thinkEnd.FindStringIndex(text); at != nil {
		text = text[at[1]:]
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\u2028', r == '\u2029':
			return '\n'
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, text), nil
}

// blocksOf parts text at blank lines and headings.
func blocksOf(text string, cite citer) (blocks, skipped []string) {
	var lines []string
	for line := range strings.SplitSeq(text+"\n", "\n") {
		line = strings.TrimSpace(line)
		// Within a wrapped paragraph, a line may begin with "part" by chance.
		isHeading := heading.MatchString(line) && (len(lines) == 0 || line[0] == '#' || len(cite.find(lines[len(lines)-1])) > 0) && len(cite.find(line)) == 0
		isPreamble := len(lines) == 0 && strings.HasSuffix(line, ":") && isRemark(line)
		if !names.IsBlank(line) && !furnish.MatchString(line) && !isHeading && !isPreamble {
			lines = append(lines, line)
			continue
		}
		if isHeading || isPreamble {
			skipped = append(skipped, line)
		}
		if len(lines) > 0 {
			blocks, lines = append(blocks, partAtCitations(strings.Join(lines, "\n"), cite)...), nil
		}
	}
	return blocks, skipped
}

// partAtCitations finds paragraphs that have no blank line between them: every citation then ends a line, or every one begins a line.
// Otherwise the lines were wrapped, and a citation may end one by chance.
func partAtCitations(block string, cite citer) (parts []string) {
	var runs []citation
	for _, c := range cite.find(block) {
		if n := len(runs); n > 0 && strings.Trim(block[runs[n-1].end:c.start], ",;-–— \n") == "" {
			runs[n-1].end = c.end
		} else {
			runs = append(runs, c)
		}
	}
	var ends, starts []int
	for _, c := range runs {
		if rest := strings.TrimLeft(block[c.end:], `.!?”"' `); rest == "" || rest[0] == '\n' {
			ends = append(ends, len(block)-len(rest))
		}
		if c.start == 0 || block[c.start-1] == '\n' {
			starts = append(starts, c.start)
		}
	}
	var cuts []int
	if len(ends) == len(runs) {
		cuts = ends
	} else if len(starts) == len(runs) {
		cuts = starts
	}
	at := 0
	for _, cut := range append(cuts, len(block)) {
		if part := strings.TrimSpace(block[at:cut]); part != "" {
			parts = append(parts, part)
		}
		at = cut
	}
	return parts
}

// isTitle reports whether a line that cites nothing is too short, and too unfinished, to be prose.
func isTitle(text string) bool {
	const mostWords = 8
	last, _ := utf8.DecodeLastRuneInString(text)
	return len(strings.Fields(text)) <= mostWords && (isWordRune(last) || last == '*')
}

// isRemark reports whether a writer is addressing whoever asked. A draft that was joined from parts may have such words anywhere.
func isRemark(text string) bool {
	const longest = 300
	return len(text) <= longest && (preamble.MatchString(text) || farewell.MatchString(text))
}

// read returns a draft's paragraphs, and the headings and remarks that it passed over.
func (s *Session) read(pasted string) (paragraphs []Paragraph, skipped []string, _ error) {
	text, err := clean(pasted)
	if err != nil {
		return nil, nil, err
	}
	cite := citerFor(text)
	blocks, skipped := blocksOf(text, cite)
	var ids [][]string
	for _, block := range blocks {
		citations := cite.find(block)
		if citations == nil {
			citations = mistaken(block)
		}
		var own []string
		for j, c := range citations {
			if j > 0 && rangeMarks.MatchString(strings.TrimSpace(block[citations[j-1].end:c.start])) {
				own = append(own, "-")
			}
			own = append(own, c.ids...)
		}
		switch words := without(block, citations); {
		case names.IsBlank(strings.Trim(words, ".*")) || own != nil && fillers[strings.ToLower(strings.Trim(words, ":*"))]:
			if len(ids) > 0 {
				ids[len(ids)-1] = append(ids[len(ids)-1], own...)
			}
		case own == nil && len(blocks) > 1 && (isTitle(words) || paragraphs == nil && strings.HasSuffix(words, ":") || isRemark(words)):
			skipped = append(skipped, words)
		case utf8.RuneCountInString(words) > mostLetters:
			return nil, nil, problem.Refuse("too_long", "Paragraph %d has more than %d characters. Put a blank line between paragraphs.", len(ids)+1, mostLetters)
		default:
			paragraphs, ids = append(paragraphs, Paragraph{Text: words}), append(ids, own)
		}
	}
	switch {
	case len(paragraphs) == 0:
		return nil, nil, problem.Refuse("empty_draft", "The draft has no paragraphs.")
	case len(paragraphs) > mostParagraphs:
		return nil, nil, problem.Refuse("too_many", "The draft has %d paragraphs, and may have at most %d. Retell the session a part at a time.", len(paragraphs), mostParagraphs)
	}
	return paragraphs, skipped, s.resolve(paragraphs, ids)
}

// resolve finds the beats that each paragraph's ids name.
func (s *Session) resolve(paragraphs []Paragraph, ids [][]string) error {
	placeOf, count := map[string]int{}, 0
	for i, b := range s.Beats {
		placeOf[b.ID] = i
	}
	for i := range paragraphs {
		p, own := &paragraphs[i], ids[i]
		for j, id := range own {
			last, known := placeOf[id]
			if !known {
				if id != "-" {
					p.unknown = append(p.unknown, id)
				}
				continue
			}
			first := last
			if j >= 2 && own[j-1] == "-" {
				if from, known := placeOf[own[j-2]]; known {
					first, last = min(from, last), max(from, last)
				}
			}
			if count += last - first + 1; count > mostCitations {
				return problem.Refuse("too_many", "The draft cites beats more than %d times. Let each paragraph cite only those that it tells.", mostCitations)
			}
			for at := first; at <= last; at++ {
				p.cited = append(p.cited, at)
			}
		}
		slices.Sort(p.cited)
		p.cited, p.Beats = slices.Compact(p.cited), []string{}
		for _, at := range p.cited {
			p.Beats = append(p.Beats, s.Beats[at].ID)
		}
	}
	return nil
}
