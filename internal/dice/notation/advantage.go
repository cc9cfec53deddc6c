package notation

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// An edge is advantage, disadvantage, both or neither.
type edge int

const (
	advantage edge = 1 << iota
	disadvantage
)

const (
	space      = `[\s\pZ\p{Cf}]`
	shortEdge  = `(?:adv|dis|disad|disadv|dadv)\b\.?`
	anyEdge    = `(?:(?:dis)?advantage\b|` + shortEdge + `)`
	edgeLead   = `(?:(?:with|at)` + space + `+(?:an?` + space + `+)?|w/` + space + `*)`
	edgePhrase = `(?:\(` + edgeLead + `?` + anyEdge + `\)|` + edgeLead + `?` + anyEdge + `)`
)

var (
	openingEdge = regexp.MustCompile(`(?i)^` + space + `*(?:[,\p{Pd}]` + space + `*)?(` + edgePhrase + `)[,:;]?`)
	// After other words "advantage" alone may be the story's, as in "to press the advantage".
	closingEdge = regexp.MustCompile(`(?i)(?:,` + space + `*` + edgePhrase + `|` + space + `+(?:\(` + edgePhrase + `\)|` + edgeLead + anyEdge + `|` + shortEdge + `))` + space + `*$`)
	negated     = regexp.MustCompile(`(?i)\b(?:no|not|without|never)\b|n['’]t\b`)
	edgeOfStory = regexp.MustCompile(`(?i)^\s+(?:of|over)\b`)
)

func edgeIn(phrase string) edge {
	if phrase = strings.ToLower(phrase); strings.Contains(phrase, "dis") || strings.Contains(phrase, "dadv") {
		return disadvantage
	}
	return advantage
}

// cutAdvantageAmongDice takes the word from before the dice or just after them, where more may follow: "d20 adv +5".
func cutAdvantageAmongDice(text string) (string, edge) {
	spelt := respell(text)
	reader := parser{text: spelt.plain}
	if !openingEdge.MatchString(reader.text) {
		_, _ = reader.sum() // Any fault is found again, once the word is out.
		if at := reader.at - 1; at > 0 && strings.HasPrefix(strings.ToLower(reader.text[at:]), "dis") {
			reader.at = at // "d20dis" drops no dice.
		}
	}
	found := openingEdge.FindStringSubmatch(reader.rest())
	if found == nil || edgeOfStory.MatchString(reader.rest()[len(found[0]):]) {
		return text, 0
	}
	rest := text[:spelt.from[reader.at]] + text[spelt.from[reader.at+len(found[0])]:]
	return strings.TrimSpace(rest), edgeIn(found[1])
}

// cutClosingAdvantage takes the word from the end of a comment: "Stealth with advantage".
func cutClosingAdvantage(words string) (string, edge) {
	found := closingEdge.FindString(words)
	rest := strings.TrimSuffix(words, found)
	if found == "" || negated.MatchString(rest) {
		return words, 0
	}
	return rest + found[len(strings.TrimRightFunc(found, unicode.IsSpace)):], edgeIn(found)
}

// alreadyKept is the edge that a roll such as 2d20kh1 or 3d6kl2 has. Beside a d20, choosing among other dice gives none.
func alreadyKept(tree node) (kept edge) {
	var choices []selection
	switch tree := tree.(type) {
	case *diceTerm:
		choices = tree.selections
	case *group:
		choices = tree.selections
	}
	for _, choice := range choices {
		if choice.keep == choice.highest {
			kept |= advantage
		} else {
			kept |= disadvantage
		}
	}
	for _, child := range tree.children() {
		if contains(child, isD20) || !contains(tree, isD20) {
			kept |= alreadyKept(child)
		}
	}
	return kept
}

func isD20(part node) bool {
	term, isDice := part.(*diceTerm)
	return isDice && isNumber(term.sides, 20)
}

// withEdge doubles the one d20 in dice. Games do not agree on what advantage does to other dice.
func withEdge(dice string, root node, claimed edge) (string, error) {
	if claimed == advantage|disadvantage {
		return "", errors.New("it has both advantage and disadvantage: give one, or neither if they cancel out")
	}
	name, keep := "advantage", "kh"
	if claimed == disadvantage {
		name, keep = "disadvantage", "kl"
	}
	twenties := slices.DeleteFunc(termsOf(root), func(term *diceTerm) bool { return !isD20(term) })
	if len(twenties) != 1 || !isNumber(twenties[0].count, 1) || len(twenties[0].selections) > 0 {
		return "", fmt.Errorf("%s is read only for a roll with one d20: say which dice to keep instead, as in 2d20%[2]s1 or 3d6%[2]s2", name, keep)
	}
	return dice[:twenties[0].start] + "2d20" + keep + "1" + dice[twenties[0].sized:], nil
}

func isNumber(part node, value int) bool {
	literal, isLiteral := part.(*number)
	return isLiteral && literal.value.Cmp(whole(value)) == 0
}
