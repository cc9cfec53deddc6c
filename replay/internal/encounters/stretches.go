package encounters

import (
	"slices"
	"sort"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// ManyRolls is how many make a character one whom a story must name.
const ManyRolls = 10

// A Stretch is the moves of one fight, or those between two.
type Stretch struct {
	Moves   []*Move
	IsFight bool
	// InScene is set if the table had framed a scene around it, or has put a heading over it.
	InScene bool
	// Actors are those who acted or were aimed at, in the order that they came into it.
	Actors []*Actor
	byKey  map[string]*Actor
	roster *roster
}

// First is the entry that begins the stretch.
func (s *Stretch) First() *projections.Entry { return s.Moves[0].Entry }

// End is the seq of its last move.
func (s *Stretch) End() uint64 { return s.Moves[len(s.Moves)-1].Seq }

// AreFoundIn reports whether a campaign has no rules to declare its fights by.
func AreFoundIn(state *projections.State) bool { return state.Ruleset == events.RulesetFreeform }

// Find returns a freeform campaign's stretches, in order. The entries are those that stand, of whole sessions, and must take in every
// roll, act and scene. The notes are those of the sessions before. It passes over secrets, so that every reader has the same scenes.
// Headings are the seqs, in order, after which a late heading begins a scene.
func Find(state *projections.State, entries []*projections.Entry, headings []uint64, notes *kept.Notes) []*Stretch {
	if !AreFoundIn(state) {
		return nil
	}
	var stretches []*Stretch
	for _, run := range runsOf(state, entries, memoryIn(notes, false), nil, headings) {
		cast := run.roster
		add := func(from, to int, isFight bool) {
			if from < to {
				stretches = append(stretches, cast.gather(&Stretch{Moves: run.Moves[from:to], IsFight: isFight, InScene: run.InScene}))
			}
		}
		next := 0
		for _, fight := range fightsIn(run.Moves, cast) {
			add(next, fight.start, false)
			add(fight.start, fight.end, true)
			next = fight.end
		}
		add(next, len(run.Moves), false)
	}
	return stretches
}

// FindSecret returns the secret moves during and between the fights that Find found. One that IsFight has blows in it, and is no scene.
func FindSecret(state *projections.State, entries []*projections.Entry, headings []uint64, notes *kept.Notes, open []*Stretch) []*Stretch {
	if !AreFoundIn(state) {
		return nil
	}
	var breaks []uint64
	for _, s := range open {
		if s.IsFight {
			breaks = append(breaks, s.First().Seq, s.End())
		}
	}
	runs := runsOf(state, entries, memoryIn(notes, true), breaks, headings)
	for _, run := range runs {
		run.IsFight = slices.ContainsFunc(run.Moves, func(m *Move) bool { return m.is(events.ActAttack, events.ActInitiative) })
		run.roster.gather(run)
	}
	return runs
}

// runsOf reads the open moves or the secret ones. It parts them after each of breaks, and wherever a session or a scene begins or ends.
func runsOf(state *projections.State, entries []*projections.Entry, known memory, breaks, headings []uint64) []*Stretch {
	breaks = slices.Sorted(slices.Values(slices.Concat(breaks, state.Breaks)))
	read := newReader(known)
	var sessions [][]*Stretch
	for starts := state.SessionStarts[min(len(state.SessionStarts), 1):]; len(entries) > 0; {
		next, _ := slices.BinarySearch(starts, entries[0].Seq+1)
		length := len(entries)
		if next < len(starts) {
			length = sort.Search(length, func(i int) bool { return entries[i].Seq >= starts[next] })
		}
		if next > 0 {
			passed, _ := slices.BinarySearch(headings, starts[next-1])
			headings = headings[passed:]
		}
		sessions, entries = append(sessions, read.session(entries[:length], breaks, headings)), entries[length:]
	}
	runs := slices.Concat(sessions...)
	if len(runs) > 0 {
		cast, guessed := newRoster(state), kept.Open(known.guess, known.Notes, "")
		for _, session := range sessions {
			if !cast.hasSides && !guessed.IsMade && slices.ContainsFunc(session, hasImports) {
				*guessed = cast.guessSides(runs)
			}
			cast.seat(session, *guessed)
		}
	}
	return runs
}

func (r *reader) session(entries []*projections.Entry, breaks, headings []uint64) (runs []*Stretch) {
	var all []*Move
	inScene, parted := kept.Open(r.inScene, r.Notes, ""), true
	// A late heading's scene lasts until another begins, and no longer than its session.
	headed := false
	passed, _ := slices.BinarySearch(breaks, entries[0].Seq)
	breaks = breaks[passed:]
	for _, e := range entries {
		for len(breaks) > 0 && breaks[0] < e.Seq {
			breaks, parted = breaks[1:], true
		}
		for len(headings) > 0 && headings[0] < e.Seq {
			headings, headed, parted = headings[1:], true, true
		}
		switch e.Data.(type) {
		case *events.SceneFramed, *events.SceneResumed:
			*inScene, parted = true, true
		case *events.SceneEnded, *events.SceneSuspended:
			*inScene, headed, parted = false, false, true
		case *events.SessionStarted, *events.SessionEnded:
			headed, parted = false, true
		}
		if e.Secret != r.secret {
			continue
		}
		if m := r.move(e); m != nil {
			if parted {
				runs, parted = append(runs, &Stretch{InScene: *inScene || headed}), false
			}
			runs[len(runs)-1].Moves = append(runs[len(runs)-1].Moves, m)
			all = append(all, m)
		}
	}
	for _, m := range all {
		m.Spell = r.spells.Get(r.Notes, m.With) && !m.is(events.ActCheck, events.ActSave)
	}
	r.judgeBlows(all)
	return runs
}
