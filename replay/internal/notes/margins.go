package notes

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skald-journal/skald/replay/internal/english"
)

// joined stands for a line that has been run on to the one before.
const joined = "\n"

// unwrapped joins the lines of prose that an editor broke at a margin.
func unwrapped(lines []string) []string {
	lines = slices.Clone(lines)
	for start, end := 0, 0; start < len(lines); start = end + 1 {
		for end = start; end+1 < len(lines) && end-start < 50 && runsOn(lines[end], lines[end+1]); {
			end++
		}
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(lines[start], `("“[`))
		if end == start || !unicode.IsUpper(first) || !english.IsEnded(strings.TrimRight(lines[end], ")] ")) || !hasMargin(lines[start:end+1]) {
			continue
		}
		for at := start + 1; at <= end; at++ {
			lines[start], lines[at] = strings.TrimRight(lines[start], " ")+" "+strings.TrimSpace(lines[at]), joined
		}
	}
	return lines
}

func runsOn(line, next string) bool {
	length, next := utf8.RuneCountInString(line), strings.TrimSpace(next)
	return length >= 50 && length <= 120 && next != "" && !bullet.MatchString(next) && !strings.ContainsAny(next[:1], "#>|")
}

// hasMargin reports whether each line is broken just where its next word would not fit, and some in mid-sentence.
func hasMargin(lines []string) bool {
	const slack = 6
	width, midSentence := 0, false
	for _, line := range lines {
		width = max(width, utf8.RuneCountInString(line))
	}
	for i, line := range lines[:len(lines)-1] {
		if utf8.RuneCountInString(line+" "+strings.Fields(lines[i+1])[0])+slack <= width {
			return false
		}
		midSentence = midSentence || !english.IsEnded(line)
	}
	return midSentence
}
