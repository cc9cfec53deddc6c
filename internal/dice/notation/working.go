package notation

import (
	"slices"
	"strconv"
	"strings"
)

// working writes the expression with each term's faces beside it: "4d6k3 (1 dropped, 3, 5, 6) + 2".
func (r *roller) working(tree node) string {
	switch tree := tree.(type) {
	case *number:
		return formatNumber(tree.value)
	case *labelled:
		return r.working(tree.inner) + " [" + tree.label + "]"
	case *operation:
		return r.working(tree.left) + " " + tree.operator + " " + r.working(tree.right)
	case *call:
		if tree.name == "-" {
			return "-" + r.working(tree.argument)
		}
		return tree.name + "(" + r.working(tree.argument) + ")"
	case *group:
		return r.groupWorking(tree)
	case *diceTerm:
		return r.termWorking(tree)
	}
	return ""
}

func (r *roller) groupWorking(set *group) string {
	parts := make([]string, len(set.members))
	for i, member := range set.members {
		parts[i] = r.working(member)
		if !set.picksAmongDice() {
			subRoll := r.pools[set].entries[i]
			parts[i] += " = " + formatNumber(subRoll.value) + subRoll.remark()
		}
	}
	return "{" + strings.Join(parts, "; ") + "}" + set.text
}

func (r *roller) termWorking(term *diceTerm) string {
	entries := slices.Clone(r.pools[term].entries)
	if term.order != 0 {
		slices.SortStableFunc(entries, func(a, b *entry) int { return term.order * a.value.Cmp(b.value) })
	}
	parts := make([]string, len(entries))
	for i, die := range entries {
		parts[i] = r.dieWorking(die, &term.modifiers) + die.remark()
	}
	text := term.text
	for _, size := range term.children() {
		if !isConstant(size) {
			text += " with " + r.working(size)
		}
	}
	return text + " (" + strings.Join(parts, ", ") + ")"
}

func (r *roller) dieWorking(rolled *entry, rules *modifiers) string {
	var text strings.Builder
	for i, index := range rolled.faces {
		die := r.dice[index]
		text.WriteString(strconv.Itoa(die.Face))
		if die.Rerolled {
			text.WriteString(" rerolled to ")
			continue
		}
		if rules.explode.match(die.Face, die.Sides) {
			text.WriteString("!")
		}
		if die.Extra && rules.explosion == penetrating {
			text.WriteString(" less 1")
		}
		if rules.critical.match(die.Face, die.Sides) {
			text.WriteString(" critical")
		}
		if rules.fumble.match(die.Face, die.Sides) {
			text.WriteString(" fumble")
		}
		if i < len(rolled.faces)-1 {
			text.WriteString("+")
		}
	}
	return text.String()
}

func (e *entry) remark() string {
	switch {
	case e.dropped:
		return " dropped"
	case e.counted > 0:
		return " success"
	case e.counted < 0:
		return " failure"
	}
	return ""
}
