package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// revisedBy says whose name or description e changes, under which earlier events are read: one character's, or the world's.
func (g *Game) revisedBy(e *events.Event) (character string, world bool) {
	switch data := e.Data.(type) {
	case *events.CharacterMet:
	case *events.CharacterDescribed:
		return data.Character, false
	case *events.CharacterAssigned:
		return data.Character, false
	case *events.CharacterSided:
		return data.Character, false
	case *events.AbilityNamed:
		return data.Character, false
	case *events.Renamed:
		return data.Character, data.Place != ""
	case *events.Amended:
		if data.Field == "about" {
			return data.Subject, g.Character(data.Subject) == nil
		}
	case *events.SheetCorrected:
		if data.Abilities != nil || data.Count != nil || data.Die != 0 {
			return data.Character, false
		}
	case *events.MapErased:
		return "", true
	default:
		return "", e.Class() == events.Wording
	}
	return "", false
}

// foldRevision comes last, once the character that e makes is there and is no other state's.
func (g *Game) foldRevision(e *events.Event) {
	if last := len(g.Characters) - 1; last >= 0 && g.Characters[last].ID == e.ID && g.Characters[last].Made == 0 {
		g.Characters[last].Made = e.Seq
	}
	if character, _ := g.revisedBy(e); character != "" {
		g.editCharacter(character, func(c *Character) { c.Revised = e.Seq })
	}
}

// revisions returns the seqs of the latest revisions of the world, and of the characters whom events up to a seq may name.
func (s *State) revisions(until uint64) []uint64 {
	seqs := []uint64{s.Revised}
	for _, list := range [][]*Character{s.Characters, s.Unmade} {
		for _, c := range list {
			if c.Revised != 0 && (c.Made <= until || len(c.Merged) > 0) {
				seqs = append(seqs, c.Revised)
			}
		}
	}
	slices.Sort(seqs)
	return seqs
}
