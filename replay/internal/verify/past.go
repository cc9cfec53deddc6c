package verify

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sort"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

const (
	// snapshotInterval bounds how many events a rewind of recent play must read again.
	snapshotInterval = 128
	// maxSnapshots bounds the states kept, which hold text, besides those that a rewind forces.
	maxSnapshots = 32
)

// filePast is a projections.Past that keeps only where each event is in the
// archive, so that memory does not grow with the archive's text.
type filePast struct {
	file   *io.SectionReader
	state  *projections.State
	places []place
	marks  map[uint64]events.Mark
	ids    map[string]uint64
	// snapshots grow sparser with age. Rewound holds the state after each rewind.
	snapshots, rewound []*projections.State
	// spans holds the command of each sealed event that is part of a longer one.
	spans map[uint64]events.Span
	// actor is the seat whose command is being decided, and metSealed is set whenever that reads a sealed event.
	actor     string
	metSealed bool
	// sealedIsPlay has each sealed event read as a change to the game.
	sealedIsPlay bool
}

type place struct {
	offset int64
	length int32
	sealed bool
}

func newFilePast(file *io.SectionReader) *filePast {
	empty := &projections.State{}
	return &filePast{
		file: file, state: empty, snapshots: []*projections.State{empty},
		marks: map[uint64]events.Mark{}, ids: map[string]uint64{}, spans: map[uint64]events.Span{},
	}
}

func (p *filePast) add(e located) (err error) {
	if p.state, err = projections.Next(p, p.state, e.Event); err != nil {
		return err
	}
	p.places = append(p.places, place{offset: e.offset, length: int32(len(e.Stored())), sealed: e.IsSealed()})
	projections.Remark(e.Event, p.Mark, func(seq uint64, mark events.Mark) { p.marks[seq] = mark })
	if projections.Findable(e.Event) {
		if earlier, taken := p.ids[e.ID]; taken {
			return fault(e.Seq, malformed, "it has the same id as event %d", earlier)
		}
		p.ids[e.ID] = e.Seq
	}
	switch {
	case projections.Rewinds(e.Event):
		p.rewound = append(p.rewound, p.state)
	case e.Seq%snapshotInterval == 0:
		p.keepSnapshot()
	}
	return nil
}

// keepSnapshot makes room by dropping the state whose loss leaves the smallest gap for its age.
func (p *filePast) keepSnapshot() {
	if p.snapshots = append(p.snapshots, p.state); len(p.snapshots) <= maxSnapshots {
		return
	}
	loss := func(i int) float64 {
		return float64(p.snapshots[i+1].Seq-p.snapshots[i-1].Seq) / float64(p.state.Seq-p.snapshots[i].Seq)
	}
	least := 1
	for i := 2; i < len(p.snapshots)-1; i++ {
		if loss(i) < loss(least) {
			least = i
		}
	}
	p.snapshots = slices.Delete(p.snapshots, least, least+1)
}

func (p *filePast) has(seq uint64) bool { return seq >= 1 && seq <= uint64(len(p.places)) }

func (p *filePast) isSealed(seq uint64) bool { return p.has(seq) && p.places[seq-1].sealed }

func (p *filePast) Event(seq uint64) (*events.Event, error) {
	if !p.has(seq) {
		return nil, fmt.Errorf("the campaign has no event %d", seq)
	}
	if p.isSealed(seq) {
		p.metSealed = true
		return p.standIn(seq), nil
	}
	stored := make([]byte, p.places[seq-1].length)
	if _, err := p.file.ReadAt(stored, p.places[seq-1].offset); err != nil {
		return nil, err
	}
	return events.Decode(stored)
}

// standIn is what an open command must have found where a sealed event now is: the actor's own text, since redacted.
func (p *filePast) standIn(seq uint64) *events.Event {
	span, data := cmp.Or(p.spans[seq], events.Span{First: seq, Last: seq}), any(&events.Narrated{})
	if p.sealedIsPlay {
		data = &events.NoteRemoved{}
	}
	return &events.Event{Seq: seq, Type: events.TypeOf(data), Seat: p.actor, First: span.First, Last: span.Last, Data: data}
}

func (p *filePast) Mark(seq uint64) events.Mark { return p.marks[seq] }

func (p *filePast) Find(id string) (uint64, error) { return p.ids[id], nil }

func (p *filePast) Snapshot(seq uint64) (*projections.State, error) {
	latest := p.snapshots[0]
	for _, states := range [][]*projections.State{p.snapshots, p.rewound} {
		if i := sort.Search(len(states), func(i int) bool { return states[i].Seq > seq }); i > 0 && states[i-1].Seq > latest.Seq {
			latest = states[i-1]
		}
	}
	return latest, nil
}
