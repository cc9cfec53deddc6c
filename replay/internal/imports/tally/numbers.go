package tally

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

var (
	otherSigns    = strings.NewReplacer(",", ".", "−", "-")
	groupedNumber = regexp.MustCompile(`^[1-9]\d{0,2}(?:[,.'’ ]\d{3}){1,2}(?:[.,]00?)?$`)
	decimalZeros  = regexp.MustCompile(`[.,]00?$`)
)

// parseNumber also reads a decimal comma and full-width digits. It returns nil for anything but a number.
func parseNumber(cell string) *float64 {
	return chatlog.ParseTotal(otherSigns.Replace(norm.NFKC.String(cell)))
}

// parseWhole reads "12", and "12.0" or "1,2E+01" as a spreadsheet may write it.
func parseWhole(cell string) (int, bool) {
	if number := parseNumber(cell); number != nil {
		return chatlog.Whole(*number)
	}
	return 0, false
}

func isWhole(cell string) bool {
	_, whole := parseWhole(cell)
	return whole
}

// parseCount also reads "53,222", "53.222" and "53 222": a count has no
// fraction, so the mark can only be grouping thousands.
func parseCount(cell string) (int, bool) {
	if cell = norm.NFKC.String(cell); groupedNumber.MatchString(cell) {
		groups := strings.FieldsFunc(decimalZeros.ReplaceAllString(cell, ""), func(r rune) bool { return !unicode.IsDigit(r) })
		cell = strings.Join(groups, "")
	}
	count, whole := parseWhole(cell)
	return count, whole && count >= 0
}
