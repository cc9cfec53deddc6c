package statistics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// A makeup is the dice that went into a row. It may list one more than once.
type makeup struct {
	// earlier are shared with the row that this one was forked from.
	earlier, later []*Die
	// kinds and sizes are those of the dice that the row is named for.
	kinds []Kind
	sizes []int
}

func (m makeup) all() []*Die { return slices.Concat(m.earlier, m.later) }

func (m makeup) fork() makeup {
	return makeup{earlier: m.later, kinds: slices.Clone(m.kinds), sizes: slices.Clone(m.sizes)}
}

func (m *makeup) add(die *Die, namesRow bool) {
	if m.later = append(m.later, die); !namesRow {
		return
	}
	if !slices.Contains(m.kinds, die.kind()) {
		m.kinds = append(m.kinds, die.kind())
	}
	if at, found := slices.BinarySearch(m.sizes, die.Sides); !found {
		m.sizes = slices.Insert(m.sizes, at, die.Sides)
	}
}

// label says whose dice a row is about, and which: "Ben's typed d8s".
func label(group Group, dice makeup) string {
	what := sizeWords(dice.sizes)
	if len(dice.kinds) == 1 && group.Grade == "" {
		what = string(dice.kinds[0]) + " " + what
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
