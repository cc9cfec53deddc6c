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
	isWrapped := false
	for start, end := 0, 0; start < len(lines); start = end + 1 {
		for end = start; end+1 < len(lines) && end-start < 50 && runsOn(lines[end], lines[end+1]); {
			end++
		}
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(lines[start], `("“[`))
		if end == start || !unicode.IsUpper(first) || !english.IsEnded(strings.TrimRight(lines[end], ")] ")) || !hasMargin(lines[start:end+1]) {
			continue
		}
		// Until a page has shown that it is wrapped, a long line with no stop is only a long line.
		for at := start; at < end && !isWrapped; at++ {
			isWrapped = isBrokenBetween(lines[at], lines[at+1])
		}
		for at := start + 1; at <= end && isWrapped; at++ {
			lines[start], lines[at] = strings.TrimRight(lines[start], " ")+" "+strings.TrimSpace(lines[at]), joined
		}
	}
	return lines
}

// isBrokenBetween reports whether a long line that began a sentence seems to go on in the next.
func isBrokenBetween(line, next string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(next))
	return utf8.RuneCountInString(line) >= 60 && !english.IsEnded(strings.TrimRight(line, ")] ")) && unicode.IsLower(first) && line != strings.ToLower(line)
}

func runsOn(line, next string) bool {
	length, next := utf8.RuneCountInString(line), strings.TrimSpace(next)
	return length >= 50 && length <= 120 && next != "" && !bullet.MatchString(next) && !strings.Contains(next[:min(len(next), 30)], `: "`) && !strings.ContainsAny(next[:1], "#>|")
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
