package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Reading says in plain words what will be rolled: "2 d20, keeping the higher, plus 5".
func (e *Expression) Reading() string { return reading(e.root) }

// Sides lists the sides of each die in draw order. It is nil if the faces decide which dice are drawn.
func (e *Expression) Sides() []int {
	sides := []int{}
	if contains(e.root, func(part node) bool {
		term, isDice := part.(*diceTerm)
		if !isDice {
			return false
		}
		if len(term.reroll)+len(term.rerollOnce)+len(term.explode) > 0 || !term.hasFixedSize() {
			return true
		}
		count, size, err := (&roller{pools: map[node]*pool{}}).size(term)
		sides = append(sides, slices.Repeat([]int{size}, count)...)
		return err != nil
	}) {
		return nil
	}
	return sides
}

func (n *diceTerm) hasFixedSize() bool {
	return isConstant(n.count) && (n.sides == nil || isConstant(n.sides))
}

var (
	operatorWords = map[string]string{"+": "plus", "-": "minus", "*": "times", "/": "divided by", "%": "modulo", "**": "to the power of"}
	functionWords = map[string]string{"floor": " rounded down", "ceil": " rounded up", "round": " rounded", "abs": " without its sign"}
)

func reading(tree node) string {
	switch tree := tree.(type) {
	case *number:
		return formatNumber(tree.value)
	case *labelled:
		return reading(tree.inner) + " [" + tree.label + "]"
	case *call:
		if tree.name == "-" {
			return "minus " + reading(tree.argument)
		}
		return "(" + reading(tree.argument) + ")" + functionWords[tree.name]
	case *operation:
		return operationReading(tree)
	case *group:
		members := make([]string, len(tree.members))
		for i, member := range tree.members {
			members[i] = reading(member)
		}
		if tree.picksAmongDice() {
			return "(" + members[0] + ")" + tree.reading(0, "dice")
		}
		return "(" + strings.Join(members, "; ") + ")" + tree.reading(len(members), "totals")
	case *diceTerm:
		return termReading(tree)
	}
	return ""
}

func operationReading(tree *operation) string {
	left, right := reading(tree.left), reading(tree.right)
	if _, bindsTighter := tree.right.(*operation); bindsTighter {
		right = "(" + right + ")"
	}
	if strings.Contains(left, ", ") {
		left += ","
	}
	return left + " " + operatorWords[tree.operator] + " " + right
}

func termReading(term *diceTerm) string {
	if !term.hasFixedSize() {
		sides := "Fate dice"
		if term.sides != nil {
			sides = "dice of " + reading(term.sides) + " sides"
		}
		return reading(term.count) + " " + sides + term.reading(0, "dice")
	}
	count, sides, _ := (&roller{pools: map[node]*pool{}}).size(term) // The parser checked it.
	name := "d" + strconv.Itoa(sides)
	switch {
	case sides == Fate && count == 1:
		name = "Fate die"
	case sides == Fate:
		name = "Fate dice"
	}
	return strconv.Itoa(count) + " " + name + term.reading(count, "dice")
}

// reading words the modifiers in the order in which they apply, to a pool of this size. It is 0 if unknown.
func (m *modifiers) reading(size int, counted string) string {
	text := m.reroll.reading(", rerolling %s") + m.rerollOnce.reading(", rerolling %s once") +
		m.explode.reading([]string{separate: ", exploding on %s", compounding: ", compounding on %s", penetrating: ", penetrating on %s"}[m.explosion])
	for _, choice := range m.selections {
		text += ", " + choice.reading(size == 2 && len(m.explode) == 0)
	}
	return text + m.success.reading(", counting the "+counted+" that show %s") + m.failure.reading(", less those that show %s") +
		m.critical.reading(", critical on %s") + m.fumble.reading(", a fumble on %s")
}

func (s selection) reading(ofTwo bool) string {
	verb, end := "dropping", "low"
	if s.keep {
		verb = "keeping"
	}
	if s.highest {
		end = "high"
	}
	switch {
	case s.count != 1:
		return fmt.Sprintf("%s the %sest %d", verb, end, s.count)
	case ofTwo:
		return verb + " the " + end + "er"
	}
	return verb + " the " + end + "est"
}

var conditionWords = map[byte]string{'=': "#", '>': "# or more", '<': "# or less", 'l': "the lowest face", 'h': "the highest face"}

func (list conditions) reading(format string) string {
	if len(list) == 0 {
		return ""
	}
	tests := make([]string, len(list))
	for i, test := range list {
		tests[i] = strings.Replace(conditionWords[test.operator], "#", strconv.Itoa(test.target), 1)
	}
	return fmt.Sprintf(format, strings.Join(tests, " or "))
}
