package encounters

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

// A roster is what holds of the characters in every stretch.
type roster struct {
	byID, byName map[string]*projections.Character
	sides        map[string]string
	hasSides     bool
	somebodies   map[string]bool
}

func newRoster(state *projections.State, runs []*Stretch) *roster {
	r := &roster{byID: map[string]*projections.Character{}, byName: map[string]*projections.Character{}, sides: map[string]string{}, somebodies: map[string]bool{}}
	isPlayed := false
	for _, c := range slices.Concat(state.Unmade, state.Characters) {
		r.byID[c.ID], r.byName[names.Fold(c.Name)], r.sides[c.ID] = c, c, c.Side
		if c.Side == "" && c.Seat != "" {
			r.sides[c.ID] = events.SideParty
		}
		isPlayed = isPlayed || r.sides[c.ID] == events.SideParty
		r.hasSides = r.hasSides || r.sides[c.ID] != ""
	}
	if !r.hasSides {
		r.guessSides(runs)
	}
	// At Skald's own table, whoever the GM rolls for is a foe until the GM says otherwise.
	for _, run := range runs {
		for _, m := range run.Moves {
			if isPlayed && m.Source == "" && m.Who != "" && r.sides[m.Who] == "" {
				r.sides[m.Who] = events.SideFoes
			}
		}
	}
	return r
}

// guessSides is for a log that was imported without its accounts. The party is those who keep coming back to fight, and foes those who do not.
func (r *roster) guessSides(runs []*Stretch) {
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
	if evenings < enough {
		return
	}
	for who, times := range fought {
		switch isCreature := r.byID[who] != nil && CreatureOf(r.byID[who].Name) != ""; {
		case times*2 > evenings && !isCreature:
			r.sides[who], r.hasSides = events.SideParty, true
		case isCreature && times*2 <= evenings:
			r.sides[who] = events.SideFoes
		}
	}
}

// mayBeFoe reports whether a move may be a foe's. Where sides are unsure, only a roll that nothing explains is taken so.
func (r *roster) mayBeFoe(m *Move) bool {
	return r.sides[m.Who] == events.SideFoes || r.sides[m.Who] == "" && m.Kind == ""
}
