package roll20

import (
	"slices"
	"strconv"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A group is what Roll20 displays for one term, which is not always its faces.
type group struct {
	// size is 0 if the display does not say.
	size   chatlog.Size
	values []value
	// signs is set if a die shows + or -, and pictures if one shows no number.
	signs    bool
	pictures bool
}

type value struct {
	number  int
	dropped bool
}

func (g *group) show(text string, dropped bool) {
	number, err := strconv.Atoi(text)
	switch {
	case text == "+":
		number, g.signs = 1, true
	case text == "-" || text == "−":
		number, g.signs = -1, true
	case err != nil:
		g.pictures = true
	}
	g.values = append(g.values, value{number, dropped})
}

func (t term) fits(shown group) bool {
	counted := t.count == 0 || len(shown.values) == t.count || t.adds && len(shown.values) > t.count
	sized := shown.size == 0 || t.size == 0 || t.size == chatlog.Fate || t.size == shown.size
	return counted && sized
}

// trueDice pairs each displayed group with the next term of the formula that
// fits it, and returns the faces that fell.
func trueDice(log *chatlog.Log, id string, groups []group, terms []term) []chatlog.Die {
	if len(groups) == 0 && hasDice(terms) {
		log.Skip(chatlog.TotalAlone, id)
	}
	if len(groups) < len(terms) {
		terms = slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.table })
	}
	var dice []chatlog.Die
	for _, shown := range groups {
		var matched term
		if len(terms) > 0 && terms[0].fits(shown) {
			matched, terms = terms[0], terms[1:]
		} else if !shown.pictures {
			// Once a formula and its display disagree, no later term can be trusted.
			terms = nil
		}
		if shown.signs {
			matched.size = chatlog.Fate
		} else if matched.size == 0 {
			matched.size = shown.size
		}
		faces, reason := matched.faces(shown)
		if reason != "" {
			log.Skip(reason, id)
		}
		dice = append(dice, faces...)
	}
	return dice
}

const (
	sizeUnknown = "dice whose size the formula does not give, or that have one side; the total is kept"
	irreducible = "compounded or penetrating dice whose throws cannot be told apart; the total is kept"
	// maxCompounded is more explosions than a real die makes.
	maxCompounded = 100
)

// faces undoes a term's display. It returns all of the term's faces or a reason
// for none: keeping only the readable ones would skew the statistics.
func (t term) faces(shown group) (dice []chatlog.Die, reason string) {
	switch {
	case t.table || shown.pictures:
		return nil, tableRolled
	case t.size == 0:
		return nil, sizeUnknown
	case t.penetrates != nil && t.sorted, t.compounds != nil && !t.compoundsOnHighestAlone():
		return nil, irreducible
	}
	extra := false
	for _, shows := range shown.values {
		face := shows.number
		if extra {
			face++
		}
		for i := 0; t.compounds != nil && face > t.size.Sides() && i < maxCompounded; i++ {
			dice = append(dice, chatlog.Die{Size: t.size, Face: int32(t.size), Dropped: shows.dropped})
			face -= t.size.Sides()
		}
		if !t.size.Has(face) {
			return nil, chatlog.ImpossibleFace
		}
		dice = append(dice, chatlog.Die{Size: t.size, Face: int32(face), Dropped: shows.dropped})
		extra = t.penetrates != nil && t.penetrates.fires(face, t.size)
	}
	return dice, ""
}

// compoundsOnHighestAlone reports whether a sum splits into throws in only one way.
func (t term) compoundsOnHighestAlone() bool {
	highest := t.size.Sides()
	return t.size != chatlog.Fate && t.compounds.fires(highest, t.size) && !t.compounds.fires(highest-1, t.size)
}
