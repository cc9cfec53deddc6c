package projections

import (
	"maps"
	"slices"

	"github.com/skald-journal/skald/events"
)

// foldThreads keeps only where each thread is. Its words and its closing are read from there, so no snapshot holds what is redacted.
func (s *State) foldThreads(e *events.Event) {
	switch data := e.Data.(type) {
	case *events.ThreadOpened:
		keeper := ""
		if len(e.Audience) > 0 {
			keeper = e.Seat
		}
		s.setThreads(keeper, with(s.Threads[keeper], e.Seq))
	case *events.Retracted:
		s.dropThreads(func(seq uint64) bool { return strikes(data.Struck, seq) })
	case *events.Redacted:
		s.dropThreads(func(seq uint64) bool { return slices.Contains(data.Seqs, seq) })
	}
}

func (s *State) dropThreads(isGone func(seq uint64) bool) {
	for keeper, seqs := range s.Threads {
		if left := without(seqs, isGone); len(left) < len(seqs) {
			s.setThreads(keeper, left)
		}
	}
}

// setThreads copies the map, which earlier states share, and leaves nothing empty, as a state read from a snapshot has it.
func (s *State) setThreads(keeper string, seqs []uint64) {
	all := map[string][]uint64{}
	maps.Copy(all, s.Threads)
	if all[keeper] = seqs; len(seqs) == 0 {
		delete(all, keeper)
	}
	if s.Threads = all; len(all) == 0 {
		s.Threads = nil
	}
}
