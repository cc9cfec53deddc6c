package projections

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
)

// A Merge is a character who has become another, with what it takes to part them again.
type Merge struct {
	// Character is its sheet as it stood, and Key its name, folded.
	Character *Character `json:"character"`
	Key       string     `json:"key"`
	// Into may have been merged in its turn.
	Into string `json:"into"`

	// Index is where it stood among the characters.
	Index int `json:"index"`
	// Counters and Rolls have the name that each took on the other sheet.
	Counters []string `json:"counters,omitempty"`
	Rolls    []string `json:"rolls,omitempty"`
	// Filled lists the blanks of the other sheet that it filled.
	Filled []string `json:"filled,omitempty"`
	// Scenes has the ids of the scenes that it was in, each true if the other was there too.
	Scenes map[string]bool `json:"scenes,omitempty"`
}

// FindMerge returns the merge of the character who had this id or name, or nil.
func (g *Game) FindMerge(ref string) *Merge {
	if i, found := g.mergeIndex(ref); found {
		return g.Merges[i]
	}
	if len(g.Merges) == 0 {
		return nil
	}
	key := names.Fold(ref)
	found, _ := first(g.Merges, func(m *Merge) bool { return m.Key == key })
	return found
}

// MergesInto returns the merges of all who have become c.
func (g *Game) MergesInto(c *Character) (merges []*Merge) {
	for _, id := range c.Merged {
		if i, found := g.mergeIndex(id); found {
			merges = append(merges, g.Merges[i])
		}
	}
	return merges
}

func (g *Game) mergeIndex(id string) (int, bool) {
	return slices.BinarySearchFunc(g.Merges, id, func(m *Merge, id string) int { return cmp.Compare(m.Character.ID, id) })
}

// survivor returns the id of the character that this one now is.
func (g *Game) survivor(id string) string {
	for {
		i, found := g.mergeIndex(id)
		if !found {
			return id
		}
		id = g.Merges[i].Into
	}
}

// blanks are the parts of a sheet that a merge fills if they are empty.
func (c *Character) blanks() map[string]*string {
	return map[string]*string{"about": &c.About, "pronouns": &c.Pronouns, "seat": &c.Seat, "side": &c.Side, "status": &c.Status}
}

// merge does nothing if the making of either has been retracted.
func (g *Game) merge(id, into string) {
	index := g.characterIndex(id)
	at, isMerged := g.mergeIndex(id)
	// A forged journal may use an id twice, and must not lead round in a circle.
	if index < 0 || g.Character(into) == nil || isMerged || id == into || g.survivor(into) != into {
		return
	}
	old := g.Characters[index]
	m := &Merge{Character: old, Key: names.Fold(old.Name), Into: into, Index: index}
	g.Characters = without(g.Characters, func(c *Character) bool { return c == old })
	g.editCharacter(into, m.give)
	for _, scene := range with(g.Suspended, g.Scene) {
		if scene == nil || !scene.Has(id) {
			continue
		}
		if m.Scenes == nil {
			m.Scenes = map[string]bool{}
		}
		m.Scenes[scene.ID] = scene.Has(into)
		g.editScenes(func(s *Scene) bool { return s == scene }, func(s *Scene) {
			if s.Cast = withoutID(s.Cast, id); !s.Has(into) {
				s.Cast = with(s.Cast, into)
			}
		})
	}
	g.Merges = slices.Insert(slices.Clone(g.Merges), at, m)
}

func (m *Merge) give(c *Character) {
	old := m.Character
	c.Merged, c.Notes = with(with(c.Merged, old.ID), old.Merged...), with(c.Notes, old.Notes...)
	for _, counter := range old.Counters {
		counter.Name = freeName(counter.Name, old.Name, c.FindCounter)
		c.Counters, m.Counters = with(c.Counters, counter), append(m.Counters, counter.Name)
	}
	for _, roll := range old.Rolls {
		roll.Name = freeName(roll.Name, old.Name, c.FindRoll)
		c.Rolls, m.Rolls = with(c.Rolls, roll), append(m.Rolls, roll.Name)
	}
	theirs := old.blanks()
	for name, field := range c.blanks() {
		if *field == "" && *theirs[name] != "" {
			*field, m.Filled = *theirs[name], append(m.Filled, name)
		}
	}
	slices.Sort(m.Filled)
}

// freeName gives "HP (Gustav)" if the sheet has an HP. It stays short enough for a command to name.
func freeName[T any](wanted, owner string, find func(string) (T, bool)) string {
	name := wanted
	for n := 1; ; n++ {
		if _, taken := find(name); !taken {
			return name
		}
		if name = fmt.Sprintf("%.45s (%.45s)", wanted, owner); n > 1 {
			name += fmt.Sprint(" ", n)
		}
	}
}

func (g *Game) unmerge(id string) {
	at, isMerged := g.mergeIndex(id)
	if !isMerged {
		return
	}
	m := g.Merges[at]
	g.Merges = without(g.Merges, func(other *Merge) bool { return other == m })
	// What it gave has been passed on, so the later merge is undone for the while.
	if later, found := g.mergeIndex(m.Into); found {
		defer g.merge(m.Into, g.Merges[later].Into)
		g.unmerge(m.Into)
	}
	back := *m.Character
	g.editCharacter(m.Into, func(c *Character) { m.takeBack(c, &back) })
	g.Characters = slices.Insert(slices.Clone(g.Characters), min(m.Index, len(g.Characters)), &back)
	for scene, together := range m.Scenes {
		g.editScenes(func(s *Scene) bool { return s.ID == scene && s.Has(m.Into) }, func(s *Scene) {
			if s.Cast = with(s.Cast, id); !together {
				s.Cast = withoutID(s.Cast, m.Into)
			}
		})
	}
}

// takeBack moves the counters, rolls and notes from c as they now stand. A counter or roll that has been removed returns as it stood.
func (m *Merge) takeBack(c, back *Character) {
	c.Merged = without(c.Merged, func(id string) bool { return id == back.ID || slices.Contains(back.Merged, id) })
	wasGiven := func(n Note) bool {
		return slices.ContainsFunc(m.Character.Notes, func(old Note) bool { return old.ID == n.ID })
	}
	back.Notes, c.Notes = without(c.Notes, func(n Note) bool { return !wasGiven(n) }), without(c.Notes, wasGiven)
	back.Counters, back.Rolls = slices.Clone(back.Counters), slices.Clone(back.Rolls)
	for i, name := range m.Counters {
		if counter, kept := c.FindCounter(name); kept {
			back.Counters[i].Value, back.Counters[i].Max = counter.Value, counter.Max
			c.Counters = without(c.Counters, func(other Counter) bool { return other == counter })
		}
	}
	for i, name := range m.Rolls {
		if roll, kept := c.FindRoll(name); kept {
			back.Rolls[i].Dice = roll.Dice
			c.Rolls = without(c.Rolls, func(other NamedRoll) bool { return other == roll })
		}
	}
	for _, name := range m.Filled {
		if field := c.blanks()[name]; *field == *back.blanks()[name] {
			*field = ""
		}
	}
}

func (g *Game) amendMerged(amended *events.Amended) {
	g.Merges = changed(g.Merges, func(m *Merge) bool { return m.Character.ID == amended.Subject }, func(m **Merge) {
		*m = edited(*m, func(m *Merge) {
			m.Character = edited(m.Character, func(c *Character) { reword(amended, wording{"about": &c.About}) })
		})
	})
}
