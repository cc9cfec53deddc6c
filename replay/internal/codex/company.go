package codex

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/replay/internal/kept"
)

// Company is someone or somewhere that shared scenes with an entry. Outside any scene, a session counts as one.
type Company struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Kind   string `json:"kind" enum:"person,place,thing"`
	Scenes int    `json:"scenes"`
}

// A stage notes who was in which scene. A scene is known by its place in the list, and a session by its number, below zero.
type stage struct {
	*Codex
	// in has each subject's scenes, by its number.
	in [][]int
	// scene is that of the last entry, which was read at place.
	scene int
	place uint64
}

func newStage(c *Codex) *stage { return &stage{Codex: c, in: make([][]int, len(c.subjects))} }

func (s *stage) take(who *subject, seen sighting) {
	if !seen.shows(who) {
		return
	}
	if seen.place != s.place {
		isSame := s.place != 0 && s.scene >= 0 && s.place < seen.place && seen.place < s.scenes[s.scene].End
		if s.place = seen.place; !isSame {
			s.scene = s.sceneAt(seen.place)
		}
		if s.scene < 0 {
			s.scene = -1 - kept.SessionOf(s.view.State, seen.place)
		}
	}
	// To be made before a session, or between two scenes, is to meet nobody.
	if in := s.in[who.number]; (s.scene >= 0 || seen.as(acts) || seen.is(narrates)) && (len(in) == 0 || in[len(in)-1] != s.scene) {
		s.in[who.number] = append(in, s.scene)
	}
}

func (s *stage) companyOf(who *subject) []Company {
	const most = 12
	theirs := map[int]int{}
	for _, scene := range s.in[who.number] {
		theirs[scene] = -1
	}
	company := []Company{}
	for _, other := range s.subjects {
		shared := 0
		for _, scene := range s.in[other.number] {
			if counted, isTheirs := theirs[scene]; isTheirs && counted != other.number {
				shared, theirs[scene] = shared+1, other.number
			}
		}
		if shared > 0 && other != who {
			company = append(company, Company{ID: other.ID, Name: other.Name, Kind: other.Kind, Scenes: shared})
		}
	}
	slices.SortStableFunc(company, func(a, b Company) int { return cmp.Compare(b.Scenes, a.Scenes) })
	return company[:min(len(company), most)]
}
