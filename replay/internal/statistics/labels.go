package statistics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// A makeup is the dice that went into a row. It may list one more than once.
type makeup []*Die

// kind returns the one kind that they all are, or "".
func (m makeup) kind() (kind Kind) {
	for _, die := range m {
		if kind != "" && kind != die.kind() {
			return ""
		}
		kind = die.kind()
	}
	return kind
}

func (m makeup) sizes() []int {
	sizes := map[int]bool{}
	for _, die := range m {
		sizes[die.Sides] = true
	}
	return slices.Sorted(maps.Keys(sizes))
}

// within keeps the dice that count towards a group's rows.
func (m makeup) within(group Group) makeup {
	return slices.DeleteFunc(slices.Clone(m), func(die *Die) bool {
		return !slices.Contains([]Group{{}, {Grade: die.Grade}, {Seat: die.Seat}, {Character: die.Character}, {Session: die.Session}}, group)
	})
}

// label says whose dice a row is about, and which: "Ben's typed d8s".
func label(group Group, dice makeup) string {
	what := sizeWords(dice.sizes())
	if kind := dice.kind(); kind != "" && group.Grade == "" {
		what = string(kind) + " " + what
	}
	switch {
	case group.Session != 0:
		return fmt.Sprintf("session %d's %s", group.Session, what)
	case group.Seat != "", group.Character != "":
		return cmp.Or(group.Seat, group.Character) + "'s " + what
	case group.Grade == "":
		return "everyone's " + what
	case group.kind() == Drawn:
		return "the server's " + group.Grade + prose.When(group.Grade == "host", "-grade") + " " + what
	}
	return "all " + string(group.kind()) + " " + what
}

// sizeWords gives "d6s and d8s", or "dice" for none.
func sizeWords(sizes []int) string {
	const most = 7
	var words []string
	for _, sides := range sizes[:min(len(sizes), most)] {
		if lowest, _ := faceRange(sides); lowest < 0 {
			words = append(words, "Fate dice")
		} else {
			words = append(words, fmt.Sprintf("d%ds", sides))
		}
	}
	if len(sizes) > most {
		words = append(words, prose.Count(len(sizes)-most, "more size"))
	}
	return cmp.Or(names.List(words, "and"), "dice")
}
