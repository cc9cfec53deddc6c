package roll20

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A term is one "NdX" of a formula. The formula is never evaluated: it is read
// only for what the page leaves out, a die's size and how to undo its display.
type term struct {
	// count is 0 if it is computed, as in (1+2)d6.
	count int
	// size is 0 if it is computed, or is not that of a die.
	size  chatlog.Size
	table bool
	// compounds and penetrates hold the faces that explode in that way.
	compounds  *trigger
	penetrates *trigger
	sorted     bool
	// adds is set if explosions or rerolls can show more dice than count.
	adds bool
}

// A trigger is a Roll20 compare point; its zero value is the highest face.
type trigger struct {
	Compare string `json:"comp"`
	Point   int    `json:"point"`
}

func (t trigger) fires(face int, size chatlog.Size) bool {
	switch {
	case t.Point == 0:
		return face == size.Sides()
	case strings.HasPrefix(t.Compare, ">"):
		return face >= t.Point
	case strings.HasPrefix(t.Compare, "<"):
		return face <= t.Point
	}
	return face == t.Point
}

const modifiers = `(?:(?:!!|!p|!|ro|r|kh|kl|k|dh|dl|d|cs|cf|sa|sd|s|mt|m|f|[<>=])[<>=]?\d*)*`

var (
	label       = regexp.MustCompile(`\[([^\[\]]*)\]`)
	termPattern = regexp.MustCompile(`(?:^|[^a-z\d])(\d*)(?:d(\d+|f|%|\(\d+\)|\()(` + modifiers + `)|t\[\])`)
	explosion   = regexp.MustCompile(`!([!p])([<>=]?)(\d*)`)
	critical    = regexp.MustCompile(`c[sf]`)
	formulaWord = regexp.MustCompile(`^(?:[-+*/%(){},.<>=!\d]|\[\]|floor|ceil|round|abs|t\[\]|d[\df%(]` + `|\d` + modifiers + `|[)}!f]` + modifiers + `)+$`)
	entity      = regexp.MustCompile(`&#?\w+;`)
)

// termsOf lists the terms of a formula that throw anything, from left to right.
func termsOf(formula string) []term {
	formula = strings.ToLower(formula)
	if !strings.ContainsAny(formula, "dt") {
		return nil
	}
	if strings.Contains(formula, "[") {
		formula = label.ReplaceAllString(formula, "[]")
	}
	var terms []term
	for _, match := range termPattern.FindAllStringSubmatch(formula, -1) {
		found := term{count: 1, table: match[2] == ""}
		if match[1] != "" {
			if found.count, _ = strconv.Atoi(match[1]); found.count == 0 {
				continue
			}
		} else if match[0][0] == ')' {
			found.count = 0
		}
		found.size, _ = chatlog.ParseSize(strings.Trim(match[2], "()"))
		found.readModifiers(match[3])
		terms = append(terms, found)
	}
	return terms
}

func (t *term) readModifiers(text string) {
	if text == "" {
		return
	}
	t.adds = strings.ContainsAny(text, "!r")
	t.sorted = strings.Contains(critical.ReplaceAllString(text, ""), "s")
	if match := explosion.FindStringSubmatch(text); match != nil {
		point, _ := strconv.Atoi(match[3])
		if fires := (&trigger{Compare: match[2], Point: point}); match[1] == "!" {
			t.compounds = fires
		} else {
			t.penetrates = fires
		}
	}
}

func hasDice(terms []term) bool {
	return slices.ContainsFunc(terms, func(t term) bool { return !t.table })
}

// splitComment parts "1d20+3 to climb" into the formula and what it was for.
func splitComment(typed string) (formula, purpose string) {
	// Labels may hold spaces, so words are judged with the labels blanked.
	blanked := label.ReplaceAllStringFunc(typed, func(found string) string {
		return "[" + strings.Repeat("\x00", len(found)-2) + "]"
	})
	end := 0
	for word := range strings.SplitSeq(blanked, " ") {
		plain := strings.ToLower(strings.ReplaceAll(word, "\x00", ""))
		if end > 0 && plain != "" && !formulaWord.MatchString(plain) {
			return strings.TrimRight(typed[:end], " -"), typed[end:]
		}
		end += len(word) + 1
	}
	return typed, labelsOf(typed)
}

// labelsOf joins the labels of a formula such as "1d8[cold] + 2[STR]".
func labelsOf(formula string) string {
	var labels []string
	for _, match := range label.FindAllStringSubmatch(formula, -1) {
		labels = append(labels, match[1])
	}
	return strings.Join(labels, ", ")
}

// unescape decodes complete entities only, so that "sword&copy" stays as typed.
func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity.ReplaceAllStringFunc(text, html.UnescapeString)
}
