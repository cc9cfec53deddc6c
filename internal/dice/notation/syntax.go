package notation

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// node is one of the pointer types below.
type node interface{ children() []node }

type (
	number struct{ value *big.Rat }

	labelled struct {
		inner node
		label string
	}

	// call is a function, a sign ("-"), or plain parentheses ("").
	call struct {
		name     string
		argument node
	}

	operation struct {
		operator    string
		left, right node
	}

	diceTerm struct {
		count, sides node // sides is nil for Fate dice
		text         string
		// The term is at start in the parser's text, and its modifiers at sized.
		start, sized int
		modifiers
	}

	group struct {
		members []node
		text    string // the modifiers as written
		modifiers
	}
)

func (*number) children() []node      { return nil }
func (n *labelled) children() []node  { return []node{n.inner} }
func (n *call) children() []node      { return []node{n.argument} }
func (n *operation) children() []node { return []node{n.left, n.right} }
func (n *group) children() []node     { return n.members }

func (n *diceTerm) children() []node {
	if n.sides == nil {
		return []node{n.count}
	}
	return []node{n.count, n.sides}
}

// contains reports whether match holds for tree or anything inside it.
func contains(tree node, match func(node) bool) bool {
	return match(tree) || slices.ContainsFunc(tree.children(), func(child node) bool { return contains(child, match) })
}

func isConstant(tree node) bool {
	return !contains(tree, func(part node) bool {
		_, isDice := part.(*diceTerm)
		return isDice
	})
}

// termsOf lists the dice terms whose values enter tree's arithmetic.
func termsOf(tree node) []*diceTerm {
	if term, isDice := tree.(*diceTerm); isDice {
		return []*diceTerm{term}
	}
	var terms []*diceTerm
	for _, child := range tree.children() {
		terms = append(terms, termsOf(child)...)
	}
	return terms
}

// condition tests a face. As on Roll20, '>' means at least and '<' at most.
type condition struct {
	operator byte // '=', '<', '>', or 'l' and 'h' for the die's lowest and highest face
	target   int
}

type conditions []condition

func (list conditions) match(face, sides int) bool {
	lowest, highest := faceRange(sides)
	return slices.ContainsFunc(list, func(test condition) bool {
		switch test.operator {
		case 'l':
			return face == lowest
		case 'h':
			return face == highest
		}
		return test.holds(face - test.target)
	})
}

func (list conditions) matchValue(value *big.Rat) bool {
	return slices.ContainsFunc(list, func(test condition) bool { return test.holds(value.Cmp(whole(test.target))) })
}

// holds takes the sign of a value minus the target.
func (c condition) holds(difference int) bool {
	return difference == 0 || c.operator == '<' && difference < 0 || c.operator == '>' && difference > 0
}

func faceRange(sides int) (lowest, highest int) {
	if sides == Fate {
		return -1, 1
	}
	return 1, sides
}

type explosion int

const (
	separate explosion = iota
	compounding
	penetrating
)

// selection keeps or drops the highest or lowest few.
type selection struct {
	keep, highest bool
	count         int
}

type modifiers struct {
	reroll, rerollOnce conditions
	explode            conditions
	explosion          explosion
	selections         []selection
	success, failure   conditions
	critical, fumble   conditions
	order              int // 1 shows dice ascending, -1 descending
}

func (m *modifiers) counts() bool { return len(m.success) > 0 }

// keptRanks gives the half-open range that survives among size values sorted from the lowest.
func (m *modifiers) keptRanks(size int) (from, to int) {
	to = size
	for _, choice := range m.selections {
		dropped, fromTop := min(choice.count, to-from), choice.highest
		if choice.keep {
			dropped, fromTop = to-from-dropped, !fromTop
		}
		if fromTop {
			to -= dropped
		} else {
			from += dropped
		}
	}
	return from, to
}

// score is what one kept die or sub-roll adds to the total.
func (m *modifiers) score(value *big.Rat) *big.Rat {
	if !m.counts() {
		return value
	}
	score := 0
	if m.success.matchValue(value) {
		score++
	}
	if m.failure.matchValue(value) {
		score--
	}
	return whole(score)
}

// ends reports whether some face is neither rerolled nor explodes. Conditions
// are intervals, so only the faces at their edges need trying.
func (m *modifiers) ends(sides int) bool {
	lowest, highest := faceRange(sides)
	candidates := []int{lowest, lowest + 1, highest - 1, highest}
	for _, test := range slices.Concat(m.reroll, m.explode) {
		candidates = append(candidates, test.target-1, test.target+1)
	}
	return slices.ContainsFunc(candidates, func(face int) bool {
		return face >= lowest && face <= highest && !m.reroll.match(face, sides) && !m.explode.match(face, sides)
	})
}

var errTooManyDice = fmt.Errorf("that is too many dice: the most in one roll is %d", MaxDice)

// diceCount rounds a computed number of dice and checks it.
func diceCount(value *big.Rat) (int, error) {
	value = round(value)
	switch {
	case value.Sign() < 0:
		return 0, errors.New("the number of dice cannot be negative")
	case value.Cmp(whole(MaxDice)) > 0:
		return 0, errTooManyDice
	}
	return int(value.Num().Int64()), nil
}

// dieSize rounds a computed number of sides and checks it. Nil stands for a Fate die.
func (n *diceTerm) dieSize(value *big.Rat) (int, error) {
	sides := Fate
	if value != nil {
		value = round(value)
		switch {
		case value.Sign() <= 0:
			return 0, errors.New("a die needs at least one side")
		case value.Cmp(whole(MaxSides)) > 0:
			return 0, fmt.Errorf("a die can have at most %d sides", MaxSides)
		}
		sides = int(value.Num().Int64())
	}
	if !n.ends(sides) {
		return 0, fmt.Errorf("%s would never end: every face is rerolled or explodes (> means at least, < at most)", n.text)
	}
	return sides, nil
}

// picksAmongDice reports whether the group's modifiers apply to single dice, not to totals.
func (n *group) picksAmongDice() bool {
	return len(n.members) == 1 && n.text != "" && !isConstant(n)
}
