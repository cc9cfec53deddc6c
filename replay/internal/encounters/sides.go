package encounters

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

// A roster is what holds of the characters in every stretch of one session.
type roster struct {
	byID               map[string]*projections.Character
	sides              map[string]string
	hasSides, isPlayed bool
	somebodies         map[string]bool
	// byName has those who make a move in the session, and rolledFor those who do so at Skald's own table.
	byName    map[string]*projections.Character
	rolledFor map[string]bool
}

func ownSide(c *projections.Character) string {
	if c.Side == "" && c.Seat != "" {
		return events.SideParty
	}
	return c.Side
}

func sidesIn(state *projections.State) (hasSides, isPlayed bool) {
	for _, list := range [][]*projections.Character{state.Characters, state.Unmade} {
		for _, c := range list {
			if hasSides = hasSides || ownSide(c) != ""; ownSide(c) == events.SideParty {
				return true, true
			}
		}
	}
	return hasSides, false
}

func newRoster(state *projections.State) *roster {
	r := &roster{byID: map[string]*projections.Character{}, sides: map[string]string{}, somebodies: map[string]bool{}}
	for _, c := range slices.Concat(state.Unmade, state.Characters) {
		if r.byID[c.ID] = c; ownSide(c) != "" {
			r.sides[c.ID] = ownSide(c)
		}
	}
	r.hasSides, r.isPlayed = sidesIn(state)
	return r
}

// seat gives one session's runs a roster of their own.
func (r roster) seat(session []*Stretch, guessed guess) {
	if !r.hasSides {
		r.sides, r.hasSides = guessed.Sides, guessed.HasParty
	}
	r.byName, r.rolledFor = map[string]*projections.Character{}, map[string]bool{}
	for _, run := range session {
		run.roster = &r
		for _, m := range run.Moves {
			isRolledFor, isKnown := r.rolledFor[m.Who]
			if c := r.byID[m.Who]; c != nil && !isKnown {
				r.byName[names.Fold(c.Name)] = c
			}
			r.rolledFor[m.Who] = isRolledFor || m.Source == "" && m.Who != ""
		}
	}
}

// side takes whoever the GM rolls for at Skald's own table as a foe, until the GM says otherwise.
func (r *roster) side(who string) string {
	if r.sides[who] == "" && r.isPlayed && r.rolledFor[who] {
		return events.SideFoes
	}
	return r.sides[who]
}

// A guess holds from the first imported session on.
type guess struct {
	IsMade, HasParty bool
	Sides            map[string]string
}

func hasImports(run *Stretch) bool {
	return slices.ContainsFunc(run.Moves, func(m *Move) bool { return m.Source != "" })
}

// guessSides is for a log that was imported without its accounts. The party is those who keep coming back to fight, and foes those who do not.
func (r *roster) guessSides(runs []*Stretch) guess {
	const enough = 3
	evenings, fought := 0, map[string]int{}
	for _, run := range runs {
		here := map[string]bool{}
		for _, m := range run.Moves {
			if m.Source != "" && m.Who != "" && m.is(events.ActInitiative, events.ActAttack) && !here[m.Who] {
				here[m.Who], fought[m.Who] = true, fought[m.Who]+1
			}
		}
		if len(here) > 1 {
			evenings++
		}
	}
	g := guess{IsMade: true, Sides: map[string]string{}}
	if evenings < enough {
		return g
	}
	for who, times := range fought {
		switch isCreature := r.byID[who] != nil && CreatureOf(r.byID[who].Name) != ""; {
		case times*2 > evenings && !isCreature:
			g.Sides[who], g.HasParty = events.SideParty, true
		case isCreature && times*2 <= evenings:
			g.Sides[who] = events.SideFoes
		}
	}
	return g
}

// mayBeFoe reports whether a move may be a foe's. Where sides are unsure, only a roll that nothing explains is taken so.
func (r *roster) mayBeFoe(m *Move) bool {
	return r.side(m.Who) == events.SideFoes || r.side(m.Who) == "" && m.Kind == ""
}
