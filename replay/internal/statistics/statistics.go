// Package statistics judges whether dice look fair. It knows nothing of
// events: it counts what it is given, and accuses at most 1% of fair campaigns
// however many ways their rolls are split.
package statistics

import (
	"cmp"
	"slices"
)

// Group says whose rolls a row covers. In a row at most one field is set; none means everyone's.
type Group struct {
	Grade     string `json:"grade,omitempty"`
	Seat      string `json:"seat,omitempty"`
	Character string `json:"character,omitempty"`
	Session   int    `json:"session,omitempty"`
}

// rows lists the groups that a roll counts towards.
func (g Group) rows() []Group {
	parts := []Group{{Grade: g.Grade}, {Seat: g.Seat}, {Character: g.Character}, {Session: g.Session}}
	return append(slices.DeleteFunc(parts, func(part Group) bool { return part == Group{} }), Group{})
}

func (g Group) compare(other Group) int {
	return cmp.Or(cmp.Compare(g.Session, other.Session), cmp.Compare(g.Character, other.Character),
		cmp.Compare(g.Seat, other.Seat), cmp.Compare(g.Grade, other.Grade))
}

// A Die is a size of die, and whose it is.
type Die struct {
	Group
	Sides int
}

// isWithin reports whether the die counts towards a group's rows.
func (d Die) isWithin(group Group) bool {
	return slices.Contains([]Group{{}, {Grade: d.Grade}, {Seat: d.Seat}, {Character: d.Character}, {Session: d.Session}}, group)
}

// keys lists the histograms and streaks that a die counts towards.
func (d Die) keys() (keys []rowKey) {
	for _, group := range d.rows() {
		keys = append(keys, rowKey{ownerKey{Group: group}, d.Sides})
	}
	for _, owner := range d.owners() {
		keys = append(keys, rowKey{owner, d.Sides})
	}
	return keys
}

// Faces is Count dice of one size that showed the same face.
type Faces struct {
	Group
	Sides, Face, Count int
	Unrecorded         bool // they were rolled, but the face is not known
	InOrder            bool // one die, whose place among the others is known, so that it counts towards streaks
}

// Contest is a roll that was won or lost at known odds.
type Contest struct {
	// Sharers are those whose win or loss it is. It counts once towards any row that they have in common.
	Sharers []Group
	// Dice are all that decided it, on either side.
	Dice   []Die
	Chance float64
	Won    bool
}
