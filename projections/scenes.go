package projections

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
)

// A Session is one sitting of play.
type Session struct {
	ID     string `json:"id"`
	Number int    `json:"number"`
	Title  string `json:"title,omitempty"`
	Date   string `json:"date"`
	Open   bool   `json:"open"`
	// Start is the seq at which it began.
	Start uint64 `json:"start"`
	// Inserted is set if it began at a break that was put in later.
	Inserted bool `json:"inserted,omitempty"`
	// Ending is the id of the event that ended it, and Retitled is set if that gave the title.
	Ending   string `json:"ending,omitempty"`
	Retitled bool   `json:"retitled,omitempty"`
}

// A Scene holds what belongs to one scene, so that suspending it renews nothing.
type Scene struct {
	ID string `json:"id"`
	// Heading is the id of the event that gave the title: the framing, or a break put in later.
	Heading   string `json:"heading"`
	Start     uint64 `json:"start"`
	Title     string `json:"title"`
	Text      string `json:"text,omitempty"`
	Where     string `json:"where,omitempty"`
	Place     string `json:"place,omitempty"`
	Goal      string `json:"goal,omitempty"`
	Open      bool   `json:"open"`
	Suspended bool   `json:"suspended,omitempty"`

	Cast []string `json:"cast,omitempty"`
	// Left are those who were in it and have gone.
	Left []Incident `json:"left,omitempty"`
	// D20 are the heroes who have acted against their trait.
	D20 []Incident `json:"d20,omitempty"`
	// Down has an entry for each character, or member of a group, who is out but not dead.
	Down     []Incident `json:"down,omitempty"`
	Conflict *Conflict  `json:"conflict,omitempty"`
}

// An Incident is something that befell a character in a scene. Its seq lets a late break fall before or after it.
type Incident struct {
	Character string `json:"character"`
	Seq       uint64 `json:"seq"`
}

// Has reports whether the character is in the scene now.
func (s *Scene) Has(character string) bool { return slices.Contains(s.Cast, character) }

// UsedD20 reports whether the hero has rolled the d20 in the scene.
func (s *Scene) UsedD20(hero string) bool { return slices.ContainsFunc(s.D20, concerning(hero)) }

// Everyone returns all who are or were in the scene.
func (s *Scene) Everyone() []string {
	everyone := slices.Clone(s.Cast)
	for _, left := range s.Left {
		everyone = append(everyone, left.Character)
	}
	return everyone
}

// Since returns the scene as it would stand had it begun after seq.
func (s *Scene) Since(seq uint64) *Scene {
	earlier := func(incident Incident) bool { return incident.Seq <= seq }
	return edited(s, func(s *Scene) {
		s.Left, s.D20, s.Down = without(s.Left, earlier), without(s.D20, earlier), without(s.Down, earlier)
	})
}

func concerning(character string) func(Incident) bool {
	return func(incident Incident) bool { return incident.Character == character }
}

func (s *Scene) setDown(character string, count int, seq uint64) {
	s.Down = with(without(s.Down, concerning(character)), slices.Repeat([]Incident{{character, seq}}, min(max(count, 0), maxDown))...)
}

// maxDown is far above any group's size. It keeps a forged event from exhausting memory.
const maxDown = 10_000

func (g *Game) foldScenes(e *events.Event) {
	switch data := e.Data.(type) {
	case *events.SessionStarted:
		g.Session = &Session{ID: e.ID, Number: g.sessions() + 1, Title: data.Title, Date: data.Date, Open: true, Start: e.Seq}
		g.SessionStarts = with(g.SessionStarts, e.Seq)
	case *events.SessionEnded:
		g.Session = edited(g.Session, func(s *Session) {
			s.Open, s.Ending, s.Title, s.Retitled = false, e.ID, cmp.Or(data.Title, s.Title), data.Title != ""
		})
	case *events.SceneFramed:
		g.Scene = &Scene{
			ID: e.ID, Heading: e.ID, Start: e.Seq, Open: true, Cast: with(nil, data.Cast...),
			Title: data.Title, Text: data.Text, Where: data.Where, Place: data.Place, Goal: data.Goal,
		}
	case *events.SceneEnded:
		g.endScene(data)
	case *events.SceneSuspended:
		g.editScene(func(s *Scene) { s.Open, s.Suspended = false, true })
		if g.Scene != nil {
			g.Suspended = with(g.Suspended, g.Scene)
		}
	case *events.SceneResumed:
		resumed := func(s *Scene) bool { return s.ID == data.Scene }
		if scene, found := first(g.Suspended, resumed); found {
			g.Scene = edited(scene, func(s *Scene) { s.Open, s.Suspended = true, false })
			g.Suspended = without(g.Suspended, resumed)
		}
	case *events.SceneEntered:
		g.editScene(func(s *Scene) {
			s.Cast, s.Left = with(s.Cast, data.Character), without(s.Left, concerning(data.Character))
		})
	case *events.SceneLeft:
		g.editScene(func(s *Scene) {
			s.Cast, s.Left = withoutID(s.Cast, data.Character), with(s.Left, Incident{data.Character, e.Seq})
		})
	case *events.BreakInserted:
		g.insertBreak(e.ID, data)
	}
}

func (g *Game) sessions() int {
	if g.Session == nil {
		return 0
	}
	return g.Session.Number
}

func (g *Game) endScene(ended *events.SceneEnded) {
	if g.Scene == nil {
		return
	}
	everyone := g.Scene.Everyone()
	g.Offers = without(g.Offers, func(o Offer) bool { return slices.Contains(everyone, o.Hero) })
	g.offer(ended.Offers, ended.Scene)
	g.editScene(func(s *Scene) { s.Open = false })
}

func (g *Game) offer(heroes []string, from string) {
	for _, hero := range heroes {
		g.Offers = with(g.Offers, Offer{Hero: hero, From: from})
	}
}

func (g *Game) insertBreak(id string, inserted *events.BreakInserted) {
	g.Breaks = with(g.Breaks, inserted.After)
	g.offer(inserted.Offers, id)
	g.editScenes(
		func(s *Scene) bool { return s.ID == inserted.Scene && inserted.After+1 >= s.Start },
		func(s *Scene) {
			*s = *s.Since(inserted.After)
			s.Heading, s.Start, s.Title = id, inserted.After+1, inserted.Title
			s.Text, s.Where, s.Place, s.Goal = "", "", "", ""
		})
	if inserted.Session == "" {
		return
	}
	g.SessionStarts = with(g.SessionStarts, inserted.After+1)
	slices.Sort(g.SessionStarts)
	g.Session = edited(g.Session, func(s *Session) {
		s.Number++
		if inserted.After >= s.Start {
			s.ID, s.Start, s.Inserted = id, inserted.After+1, true
			if s.Date = inserted.Date; !s.Retitled {
				s.Title = inserted.SessionTitle
			}
		}
	})
}
