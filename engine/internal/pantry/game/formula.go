package game

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/prose"
)

// A Formula is like dice and a number: 2d6+1, d8 or 3. Rules look at single dice, which wider notation would hide.
type Formula struct{ Count, Sides, Plus int }

var formulaPattern = regexp.MustCompile(`^(?:[0-9]{1,4}|(?:[1-9]|[1-3][0-9]|40)?[dD](?:[2-9]|[1-9][0-9]|100)(?:[+-][0-9]{1,3})?)$`)

// VetFormula refuses text that is no formula.
func VetFormula(field, text string) error {
	if text != "" && !formulaPattern.MatchString(text) {
		return problem.In(field, problem.Refuse("bad_dice", "[[%q|This]] must be a number, or up to 40 dice such as d8 or 2d6+1, not %.40q.", field, text))
	}
	return nil
}

// ParseFormula reads a formula that has been vetted. Any other text is some formula within the same limits.
func ParseFormula(text string) Formula {
	number := func(digits string, most int) int {
		if digits == "" {
			return 0
		}
		n, _ := strconv.Atoi(digits)
		return min(max(n, -most), most)
	}
	d := strings.IndexAny(text, "dD")
	if d < 0 {
		return Formula{Plus: number(text, 9999)}
	}
	sign := strings.LastIndexAny(text, "+-")
	if sign < d {
		sign = len(text)
	}
	return Formula{Count: max(number(text[:d], 40), 1), Sides: max(number(text[d+1:sign], 100), 2), Plus: number(text[sign:], 999)}
}

func (f Formula) String() string {
	if f.Count == 0 {
		return strconv.Itoa(f.Plus)
	}
	return prose.When(f.Count > 1, strconv.Itoa(f.Count)) + "d" + strconv.Itoa(f.Sides) + prose.When(f.Plus != 0, fmt.Sprintf("%+d", f.Plus))
}
