package audit

import (
	"maps"
	"slices"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/archive"
)

// Prove gathers the proof of a roll, under the signed checkpoint of the view's head.
// The proof can also be checked against a checkpoint of each kept size that is not 0.
func Prove(view *projections.View, id, checkpoint string, kept ...uint64) (*archive.Proof, error) {
	entry, err := FindRoll(view, id)
	if err != nil {
		return nil, err
	}
	if !entry.Secret {
		// Proofs are passed round, so the GM's must not carry the secret roll before this one.
		view = view.As(events.Viewer{})
	}
	g := Gatherer{view: view, seqs: map[uint64]bool{}}
	g.gather(entry)
	if g.err != nil {
		return nil, g.err
	}
	proof := archive.NewProof(entry.ID, checkpoint)
	for _, size := range kept {
		if size != 0 && !g.seqs[size] {
			g.seqs[size] = false
		}
	}
	for _, seq := range slices.Sorted(maps.Keys(g.seqs)) {
		proven, err := include(view, seq, view.Tree.Size, !g.seqs[seq])
		if err != nil {
			return nil, err
		}
		proof.Events = append(proof.Events, proven)
	}
	return proof, nil
}

// Include proves that an event is among the first size. It is sealed if the viewer may not see it.
func Include(view *projections.View, seq, size uint64) (archive.ProvenEvent, error) {
	return include(view, seq, size, false)
}

func include(view *projections.View, seq, size uint64, asSealed bool) (archive.ProvenEvent, error) {
	if err := checkSizes(view, seq, size); err != nil {
		return archive.ProvenEvent{}, err
	}
	e, err := view.Event(seq)
	if err != nil {
		return archive.ProvenEvent{}, err
	}
	if asSealed {
		e = e.Sealed()
	}
	path, err := tlog.ProveRecord(int64(size), int64(seq-1), view.Hashes())
	return archive.ProvenEvent{Seq: seq, Stored: string(e.Stored()), Hashes: append([]tlog.Hash{}, path...)}, err
}

// Extend proves that the first to events begin with the first from: an RFC 6962 consistency proof.
func Extend(view *projections.View, from, to uint64) ([]tlog.Hash, error) {
	if err := checkSizes(view, from, to); err != nil {
		return nil, err
	}
	path, err := tlog.ProveTree(int64(to), int64(from), view.Hashes())
	return append([]tlog.Hash{}, path...), err
}

func checkSizes(view *projections.View, small, large uint64) error {
	switch {
	case max(small, large) > view.Tree.Size:
		return problem.NotFound.New("no_such_event", "There is no event %d: the journal runs from 1 to %d. "+
			"If you hold a signed checkpoint that long, this server has lost or dropped events.", max(small, large), view.Tree.Size)
	case small == 0 || small > large:
		return problem.Malformed.New("bad_range", "A proof runs from an event between 1 and %d, not from %d.", large, small)
	}
	return nil
}

// A Gatherer collects the seqs of a proof's events. It keeps its first error.
type Gatherer struct {
	view *projections.View
	// seqs is false for an event that is there only for its place in the tree.
	seqs map[uint64]bool
	err  error
}

func (g *Gatherer) gather(roll projections.Entry) {
	// The keys, and the seats with their roles.
	g.Scan(projections.Query{Types: TypesOf(&events.CampaignCreated{}, &events.CampaignArrived{}, &events.SeatAdded{})}, nil)
	g.Scan(projections.Query{After: roll.First - 1, Until: roll.Last}, func(entry projections.Entry) bool {
		switch data := entry.Data.(type) {
		case *events.RollWitnessed:
			g.AddByID(data.Declaration, roll.Seq, TypesOf(&events.RollDeclared{}))
		case *events.WitnessMissed:
			g.AddByID(data.Declaration, roll.Seq, TypesOf(&events.RollDeclared{}))
		}
		return true
	})
	characters, committed := RollerIDs(roll.Original), g.addCommitment(roll)
	makers := TypesOf(&events.CharacterCreated{}, &events.CharacterMet{})
	for _, game := range Games {
		if makers = append(makers, game.Makers...); game.Prove != nil {
			characters = append(characters, game.Prove(g, roll, committed)...)
		}
	}
	for _, id := range distinct(characters) {
		g.AddByID(id, roll.Last, makers)
	}
	for _, later := range append(slices.Clone(roll.Notes), roll.Retraction) {
		if later != nil && g.view.Sees(later) {
			g.seqs[later.Seq] = true
		}
	}
}

func (g *Gatherer) addCommitment(roll projections.Entry) (committed projections.Entry) {
	if roll.Roll().Draw == nil || g.err != nil {
		return committed
	}
	var e *events.Event
	if e, g.err = Commitment(g.view, roll.Event); e != nil {
		g.Add(e.Seq)
		committed, g.err = g.view.Entry(e)
	}
	return committed
}

// Add adds one event.
func (g *Gatherer) Add(seq uint64) { g.seqs[seq] = true }

// Scan adds the events that match the query and that keep, if it is not nil, accepts.
func (g *Gatherer) Scan(query projections.Query, keep func(projections.Entry) bool) {
	for entry, err := range g.view.Entries(query) {
		if err != nil {
			g.err = err
		} else if keep == nil || keep(entry) {
			g.seqs[entry.Seq] = true
		}
	}
}

// AddByID adds the event with this id, which is of one of the types, and returns its seq.
func (g *Gatherer) AddByID(id string, until uint64, types []string) uint64 {
	for e, err := range g.view.Scan(projections.Query{Until: until, Reverse: true, Mentions: id, Types: types}) {
		if err != nil {
			g.err = err
		} else if e.ID == id {
			g.seqs[e.Seq] = true
			return e.Seq
		}
	}
	return until
}
