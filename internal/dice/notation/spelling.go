package notation

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A spelling is typed text with its signs, digits and spaces as the parser knows them.
type spelling struct {
	typed, plain string
	// from gives each byte of plain, and its end, a place in typed.
	from []int
}

// signs never mean anything else.
var signs = map[rune]string{
	'−': "-", '➖': "-", '⁻': "-", '₋': "-", '˗': "-", '﹣': "-",
	'➕': "+", '⁺': "+", '₊': "+", '﹢': "+",
	'×': "*", '✕': "*", '✖': "*", '⨯': "*", '∗': "*", '⋅': "*", '∙': "*", '﹡': "*",
	'÷': "/", '➗': "/", '∕': "/", '⁄': "/",
	'≥': ">=", '⩾': ">=", '≤': "<=", '⩽': "<=",
}

// plainRune is empty for what cannot be seen.
func plainRune(r rune) string {
	const fullWidth = '！' - '!'
	switch {
	case signs[r] != "":
		return signs[r]
	case r >= '！' && r <= '～':
		return string(r - fullWidth)
	case r >= utf8.RuneSelf && unicode.IsSpace(r):
		return " "
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return ""
	}
	return string(r)
}

// A looseSign is a sign only before a number or dice: "1d20 – 2", but "1d20 – Stealth" and "1d6 xp".
var looseSign = regexp.MustCompile(`(?i)^(?:([^\P{Pd}-]|ー|minus)|(plus)|([xх·•]|times)|(divided\s+by))` +
	`\s*(?:[-+]?(?:\d*\.)?\d+(?:[^\pL\d]|$|[xх])|\d*d(?:[\d%(]|f\b)|[({]\s*[-({]*d?\d|(?:floor|ceil|round|abs)\()`)

// A long dash before a count may as well be punctuation, as in "1d20 — 3 goblins", so it is left for checkComment to refuse.
var dashBeforeWords = regexp.MustCompile(`^[—―]\s+\d+\s+\pL`)

func respell(typed string) spelling {
	s := spelling{typed: typed}
	inLabel := false
	for at, r := range typed {
		plain := plainRune(r)
		if inLabel && plain != "]" {
			plain = string(r)
		}
		inLabel = plain == "[" || inLabel && plain != "]"
		s.add(plain, at)
	}
	s.from = append(s.from, len(typed))
	return s.withLooseSigns()
}

func (s *spelling) add(plain string, from int) {
	s.plain += plain
	for range len(plain) {
		s.from = append(s.from, from)
	}
}

func (s spelling) withLooseSigns() spelling {
	next := spelling{typed: s.typed}
	inLabel := false
	for at := 0; at < len(s.plain); {
		r, size := utf8.DecodeRuneInString(s.plain[at:])
		plain := string(r)
		if inLabel = r == '[' || inLabel && r != ']'; !inLabel {
			if sign, length := looseSignAt(s.plain, at); sign != "" {
				plain, size = sign, length
			}
		}
		next.add(plain, s.from[at])
		at += size
	}
	next.from = append(next.from, len(s.typed))
	return next
}

func looseSignAt(text string, at int) (sign string, length int) {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	here, _ := utf8.DecodeRuneInString(text[at:])
	if unicode.IsLetter(before) && unicode.IsLetter(here) || dashBeforeWords.MatchString(text[at:]) {
		return "", 0
	}
	if found := looseSign.FindStringSubmatch(text[at:]); found != nil {
		for i, meant := range []string{"-", "+", "*", "/"} {
			if written := found[i+1]; written != "" {
				return meant, len(written)
			}
		}
	}
	return "", 0
}

var (
	endsInBonus    = regexp.MustCompile(`(?i)d[\d%f].*[-+]\s*[\d.]+\s*(\[[^\]]*\]\s*)?$`)
	endsInTightSum = regexp.MustCompile(`[^\s(][-+][^\s()\]}]+\s+$`)
	beginsWithDice = regexp.MustCompile(`(?i)^\s*\d*d`)
	onlyACount     = regexp.MustCompile(`^\d+$`)
)

// checkProducts refuses a respelt * or / before end that people mean in two ways. "1d4+1 × 10" is seldom 1d4+10.
func (s spelling) checkProducts(end int) error {
	for at, sign := range s.plain[:end] {
		written, _ := utf8.DecodeRuneInString(s.typed[s.from[at]:])
		if sign != '*' && sign != '/' || written == sign {
			continue
		}
		before, after := s.plain[:at], s.plain[at+1:end]
		left, right := strings.TrimSpace(before), string(sign)+strings.TrimSpace(after)
		switch {
		case endsInBonus.MatchString(before) && !beginsWithDice.MatchString(after) || endsInTightSum.MatchString(before):
			return fmt.Errorf("write (%.40s)%.20s if that is for the whole sum, or %.40[1]s%.20[2]s if it is for the last part alone", left, right)
		case unicode.IsLetter(written) && onlyACount.MatchString(before) && beginsWithDice.MatchString(after):
			return fmt.Errorf("write %.20s%.40s to multiply one roll, or send the roll once for each time", left, right)
		}
	}
	return nil
}
