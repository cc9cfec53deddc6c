package projections

import (
	"slices"

	"github.com/skald-journal/skald/internal/text/names"
)

// characterIndex returns where the character with this id stands, or -1. It looks from both ends,
// since play is mostly about the party, who were made first, and their foes, who were made last.
func (g *Game) characterIndex(id string) int {
	for early, late := 0, len(g.Characters)-1; early <= late; early, late = early+1, late-1 {
		if g.Characters[early].ID == id {
			return early
		}
		if g.Characters[late].ID == id {
			return late
		}
	}
	return -1
}

// Character returns the character with this id, or nil.
func (g *Game) Character(id string) *Character {
	if i := g.characterIndex(id); i >= 0 {
		return g.Characters[i]
	}
	return nil
}

// FindCharacter returns the character with this id or name, or nil. Those of a merged character find the one it became.
func (g *Game) FindCharacter(ref string) *Character {
	if found := g.Character(ref); found != nil {
		return found
	}
	isNamed := names.Like(ref)
	for _, c := range g.Characters {
		if isNamed(c.Name) {
			return c
		}
	}
	if merge := g.FindMerge(ref); merge != nil {
		return g.Character(g.survivor(merge.Into))
	}
	return nil
}

func (g *Game) editCharacter(id string, change func(*Character)) { g.characterEditor()(id, change) }

// characterEditor returns an editCharacter that copies the cast only once. It serves for the folding of one event.
func (g *Game) characterEditor() func(id string, change func(*Character)) {
	copied := false
	return func(id string, change func(*Character)) {
		i := g.characterIndex(id)
		if i < 0 {
			return
		}
		if !copied {
			g.Characters, copied = slices.Clone(g.Characters), true
		}
		g.Characters[i] = edited(g.Characters[i], change)
	}
}

// missingFrom returns the characters of an earlier game, merged ones too, whom g does not have.
func (g *Game) missingFrom(earlier *Game) (missing []*Character) {
	// A rewind leaves the start of the cast where it was.
	kept := 0
	for kept < min(len(g.Characters), len(earlier.Characters)) && g.Characters[kept].ID == earlier.Characters[kept].ID {
		kept++
	}
	doubtful := slices.Clone(earlier.Characters[kept:])
	for _, merge := range earlier.Merges {
		doubtful = append(doubtful, merge.Character)
	}
	if len(doubtful) == 0 {
		return nil
	}
	has := make(map[string]bool, len(g.Characters))
	for _, c := range g.Characters {
		has[c.ID] = true
	}
	return slices.DeleteFunc(doubtful, func(c *Character) bool { return has[g.survivor(c.ID)] })
}
