package projections

import (
	"slices"

	"github.com/skald-journal/skald/events"
)

// foldWording folds names and rewordings. They are folded again after a
// rewind, when the thing that they name may be gone.
func (g *Game) foldWording(e *events.Event) {
	switch data := e.Data.(type) {
	case *events.CharacterDescribed:
		g.editCharacter(data.Character, func(c *Character) { c.About, c.Proper, c.Pronouns = data.About, data.Proper, data.Pronouns })
	case *events.CharacterAssigned:
		g.editCharacter(data.Character, func(c *Character) { c.Seat = data.Seat })
	case *events.CharacterSided:
		g.editCharacter(data.Character, func(c *Character) { c.Side = data.Side })
	case *events.CharacterMerged:
		g.merge(data.Character, data.Into)
	case *events.CharacterUnmerged:
		g.unmerge(data.Character)
	case *events.Renamed:
		g.rename(data)
	case *events.Amended:
		g.amendScenes(data)
		g.amendCharacters(data)
		g.amendMerged(data)
		g.editPlace(data.Subject, func(p *Place) { reword(data, wording{"about": &p.About}) })
	}
}

func (g *Game) rename(renamed *events.Renamed) {
	switch {
	case renamed.Place != "":
		g.editPlace(renamed.Place, func(p *Place) { p.Name = renamed.To })
	case renamed.Ability != 0:
		g.editCharacter(renamed.Character, func(c *Character) {
			c.Abilities = changed(c.Abilities,
				func(a events.Ability) bool { return a.Die == renamed.Ability },
				func(a *events.Ability) { a.Name = renamed.To })
		})
	default:
		g.editCharacter(renamed.Character, func(c *Character) { c.Name = renamed.To })
	}
}

// wording maps the names of an event's text fields to where the state keeps them.
type wording map[string]*string

func reword(amended *events.Amended, fields wording) {
	if field, kept := fields[amended.Field]; kept {
		*field = amended.Text
	}
}

func (s *Session) amend(amended *events.Amended) {
	// An inserted break holds a scene's title as well as the session's.
	title := "title"
	if s.Inserted {
		title = "session_title"
	}
	switch {
	case amended.Subject == s.Ending:
		s.Title, s.Retitled = amended.Text, true
	case amended.Field == "date":
		s.Date = amended.Text
	case amended.Field == title && !s.Retitled:
		s.Title = amended.Text
	}
}

func (g *Game) amendScenes(amended *events.Amended) {
	if s := g.Session; s != nil && (s.ID == amended.Subject || s.Ending == amended.Subject) {
		g.Session = edited(s, func(s *Session) { s.amend(amended) })
	}
	g.editScenes(func(s *Scene) bool { return s.Heading == amended.Subject }, func(s *Scene) {
		reword(amended, wording{"title": &s.Title, "text": &s.Text, "where": &s.Where, "goal": &s.Goal})
		if amended.Field == "where" {
			s.Place = ""
		}
	})
	g.editConflict(func(c *Conflict) {
		if c.ID == amended.Subject {
			reword(amended, wording{"stakes": &c.Stakes, "danger": &c.Danger, "subject": &c.Subject, "intent": &c.Intent})
		}
		c.Choices = changed(c.Choices, func(choice Choice) bool { return choice.ID == amended.Subject },
			func(choice *Choice) { reword(amended, wording{"intent": &choice.Intent}) })
	})
}

func (g *Game) amendCharacters(amended *events.Amended) {
	isInjury := func(i Injury) bool { return i.ID == amended.Subject }
	isBonus := func(b Bonus) bool { return b.ID == amended.Subject }
	isNote := func(n Note) bool { return n.ID == amended.Subject }
	holder, found := first(g.Characters, func(c *Character) bool {
		return c.ID == amended.Subject || slices.ContainsFunc(c.Injuries, isInjury) ||
			slices.ContainsFunc(c.Bonuses, isBonus) || slices.ContainsFunc(c.Notes, isNote) || slices.ContainsFunc(c.Studied, isNote)
	})
	if !found {
		return
	}
	g.editCharacter(holder.ID, func(c *Character) {
		if c.ID == amended.Subject {
			reword(amended, wording{"about": &c.About, "trait": &c.Trait, "wants": &c.Wants})
		}
		c.Injuries = changed(c.Injuries, isInjury, func(i *Injury) { reword(amended, wording{"text": &i.Text}) })
		c.Bonuses = changed(c.Bonuses, isBonus, func(b *Bonus) { reword(amended, wording{"for": &b.For}) })
		c.Studied = changed(c.Studied, isNote, func(n *Note) { reword(amended, wording{"subject": &n.Text}) })
		c.Notes = changed(c.Notes, isNote, func(n *Note) { reword(amended, wording{"text": &n.Text}) })
	})
	g.Map.Poles = changed(g.Map.Poles, func(p Pole) bool { return p.Hero == amended.Subject },
		func(p *Pole) { reword(amended, wording{"trait": &p.Trait}) })
}

const mostWorded = 32

// wordedSince returns, in order, the seqs from this one on that may be those of Wording events.
func (s *State) wordedSince(from uint64) (seqs []uint64) {
	for unlisted := from; len(s.Worded) == mostWorded && unlisted < s.Worded[0]; unlisted++ {
		seqs = append(seqs, unlisted)
	}
	listed, _ := slices.BinarySearch(s.Worded, from)
	return append(seqs, s.Worded[listed:]...)
}
