package projections

import (
	"iter"
	"math/bits"
	"sort"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
)

// States share their memory, so keeping one this often costs little.
const memorySnapshotInterval = 64

// snapshotInterval grows with a vast cast, to 1,024 events, since each snapshot has a list of it.
func snapshotInterval(state *State) uint64 {
	return memorySnapshotInterval << min(bits.Len(uint(len(state.Characters)/4096)), 4)
}

// A Memory is a Journal held in memory: a whole campaign, or events not yet
// stored on top of one. It is for one goroutine at a time.
type Memory struct {
	base      Journal
	start     uint64
	head      Head
	added     []*events.Event
	hashes    [][]tlog.Hash
	marks     map[uint64]events.Mark
	ids       map[string]uint64
	snapshots []*State
}

// NewMemory returns a journal that goes on from base's present head, or an empty one if base is nil.
func NewMemory(base Journal) *Memory {
	m := &Memory{base: base, head: Head{State: &State{}}, marks: map[uint64]events.Mark{}, ids: map[string]uint64{}}
	if base != nil {
		m.head = base.Head()
	}
	m.start, m.snapshots = m.head.State.Seq, []*State{m.head.State}
	return m
}

// Add appends encoded events.
func (m *Memory) Add(added ...*events.Event) error {
	for _, e := range added {
		if e.Seq != m.head.State.Seq+1 {
			return errOutOfOrder(e, m.head.State.Seq)
		}
		state, err := Next(m, m.head.State, e)
		if err != nil {
			return err
		}
		if m.head.State.Overgrades(e) {
			m.marks[e.Seq] = events.Mark{Overgraded: true}
		}
		tree, completed := m.head.Tree.Append(e.Leaf())
		m.head, m.added, m.hashes = Head{State: state, Tree: tree}, append(m.added, e), append(m.hashes, completed)
		Remark(e, m.Mark, func(seq uint64, mark events.Mark) { m.marks[seq] = mark })
		if Findable(e) {
			m.ids[e.ID] = e.Seq
		}
		if Rewinds(e) || e.Seq%snapshotInterval(state) == 0 {
			m.snapshots = append(m.snapshots, state)
		}
	}
	return nil
}

// Added returns the events that are not the base's.
func (m *Memory) Added() []*events.Event { return m.added }

// Head implements Journal.
func (m *Memory) Head() Head { return m.head }

// Event implements Past.
func (m *Memory) Event(seq uint64) (*events.Event, error) {
	switch {
	case seq == 0 || seq > m.head.State.Seq:
		return nil, errNoEvent(seq)
	case seq <= m.start:
		return m.base.Event(seq)
	}
	return m.added[seq-m.start-1], nil
}

// Mark implements Past.
func (m *Memory) Mark(seq uint64) events.Mark {
	mark, found := m.marks[seq]
	if !found && m.base != nil {
		return m.base.Mark(seq)
	}
	return mark
}

// Snapshot implements Past.
func (m *Memory) Snapshot(seq uint64) (*State, error) {
	if seq < m.start {
		return m.base.Snapshot(seq)
	}
	return latest(m.snapshots, seq), nil
}

// latest returns the last of the states, which are in order, that is at or before seq, or nil.
func latest(states []*State, seq uint64) *State {
	if i := sort.Search(len(states), func(i int) bool { return states[i].Seq > seq }); i > 0 {
		return states[i-1]
	}
	return nil
}

// Find implements Past.
func (m *Memory) Find(id string) (uint64, error) {
	seq, found := m.ids[id]
	if !found && m.base != nil {
		return m.base.Find(id)
	}
	return seq, nil
}

// Scan implements Journal.
func (m *Memory) Scan(q Query) iter.Seq2[*events.Event, error] {
	q = q.within(m.head.State.Seq)
	return func(yield func(*events.Event, error) bool) {
		for i := q.After; i < q.Until; i++ {
			seq := i + 1
			if q.Reverse {
				seq = q.Until - (i - q.After)
			}
			e, err := m.Event(seq)
			if err != nil {
				yield(nil, err)
				return
			}
			if q.matchesEvent(e) && !yield(e, nil) {
				return
			}
		}
	}
}

// Hashes implements Journal.
func (m *Memory) Hashes() tlog.HashReader {
	own := merkle.Hashes(func(seq uint64) ([]tlog.Hash, error) {
		if seq <= m.start || seq > m.head.State.Seq {
			return nil, errNoEvent(seq)
		}
		return m.hashes[seq-m.start-1], nil
	})
	return tlog.HashReaderFunc(func(indexes []int64) ([]tlog.Hash, error) {
		var hashes []tlog.Hash
		for _, index := range indexes {
			holder := own
			if index < tlog.StoredHashCount(int64(m.start)) {
				holder = m.base.Hashes()
			}
			hash, err := holder.ReadHashes([]int64{index})
			if err != nil {
				return nil, err
			}
			hashes = append(hashes, hash...)
		}
		return hashes, nil
	})
}
