package foundry

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

var (
	diceTerm = regexp.MustCompile(`(?i)^(\d*)d(\d+|f)([a-z\d<>=]*)$`)
	anyDice  = regexp.MustCompile(`(?i)(?:^|[^a-z])d(?:\d|f\b)`)
	subtotal = regexp.MustCompile(`^[-+*/%\d. ()]+$`)
)

// readRollLine reads "1d20 + 6 = 11 + 6 = 17": the formula, each term's
// subtotal, and the total. Only a lone, unmodified die's subtotal is a face.
func readRollLine(log *chatlog.Log, where, line string) (chatlog.Roll, bool) {
	parts := strings.Split(strings.TrimSpace(line), " = ")
	if len(parts) != 3 || !anyDice.MatchString(parts[0]) || !subtotal.MatchString(parts[1]) {
		return chatlog.Roll{}, false
	}
	roll := chatlog.Roll{Formula: parts[0], Total: chatlog.ParseTotal(parts[2])}
	if roll.Total == nil {
		return roll, false
	}
	terms, values := splitTerms(label.ReplaceAllString(parts[0], "")), strings.Fields(parts[1])
	for i, term := range terms {
		if !anyDice.MatchString(term) {
			continue
		}
		match := diceTerm.FindStringSubmatch(term)
		if len(terms) != len(values) || match == nil || match[1] != "" && match[1] != "1" || match[3] != "" {
			log.Skip(chatlog.TotalAlone, where)
			continue
		}
		size, isDie := chatlog.ParseSize(match[2])
		face, err := strconv.Atoi(values[i])
		switch {
		case !isDie:
			log.Skip(chatlog.NotADie, where)
		case err != nil || !size.Has(face):
			log.Skip(chatlog.ImpossibleFace, where)
		default:
			roll.Dice = append(roll.Dice, chatlog.Die{Size: size, Face: int32(face)})
		}
	}
	return roll, true
}

// splitTerms splits a formula at the spaces that are outside brackets.
func splitTerms(formula string) []string {
	depth := 0
	return strings.FieldsFunc(strings.Map(func(r rune) rune {
		switch {
		case r == '(' || r == '{':
			depth++
		case r == ')' || r == '}':
			depth--
		case r == ' ' && depth > 0:
			return -1
		}
		return r
	}, formula), func(r rune) bool { return r == ' ' })
}

// withoutTotals removes the lines that only repeat a roll's total.
func withoutTotals(lines []string, rolls []chatlog.Roll) []string {
	totals := map[float64]bool{}
	for _, roll := range rolls {
		totals[*roll.Total] = true
	}
	return slices.DeleteFunc(lines, func(line string) bool {
		number := chatlog.ParseTotal(line)
		return number != nil && totals[*number]
	})
}
