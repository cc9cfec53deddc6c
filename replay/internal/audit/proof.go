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
// If kept is not 0, the proof can also be checked against a checkpoint of that size.
func Prove(view *projections.View, id, checkpoint string, kept uint64) (*archive.Proof, error) {
	entry, err := FindRoll(view, id)
	if err != nil {
		return nil, err
	}
	if !entry.Secret {
		// Proofs are passed round, so the GM's must not carry the secret roll before this one.
		view = view.As(events.Viewer{})
	}
	g := gatherer{view: view, seqs: map[uint64]bool{}}
	g.gather(entry)
	if g.err != nil {
		return nil, g.err
	}
	proof := archive.NewProof(entry.ID, checkpoint)
	if kept != 0 && !g.seqs[kept] {
		g.seqs[kept] = false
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

// A gatherer collects the seqs of a proof's events. It keeps its first error.
type gatherer struct {
	view *projections.View
	// seqs is false for an event that is there only for its place in the tree.
	seqs map[uint64]bool
	err  error
}

func (g *gatherer) gather(roll projections.Entry) {
	// The keys, and the seats with their roles.
	g.scan(projections.Query{Types: typesOf(&events.CampaignCreated{}, &events.CampaignArrived{}, &events.SeatAdded{})}, nil)
	g.scan(projections.Query{After: roll.First - 1, Until: roll.Last}, func(entry projections.Entry) bool {
		switch data := entry.Data.(type) {
		case *events.RollWitnessed:
			g.addByID(data.Declaration, roll.Seq, &events.RollDeclared{})
		case *events.WitnessMissed:
			g.addByID(data.Declaration, roll.Seq, &events.RollDeclared{})
		}
		return true
	})
	characters := rollerIDs(roll.Event)
	if throw := roll.Throw(); throw != nil {
		declared := g.addByID(throw.Conflict, roll.Seq, &events.ConflictDeclared{})
		g.scan(projections.Query{After: declared, Until: roll.Seq, Mentions: throw.Conflict}, func(entry projections.Entry) bool {
			if entry.Roll() != nil {
				characters = append(characters, rollerIDs(entry.Event)...)
			}
			return entry.Class() == events.Change && (entry.Retraction == nil || entry.Retraction.Seq > roll.Seq)
		})
	}
	for _, id := range distinct(characters) {
		g.addByID(id, roll.Last, &events.HeroCreated{}, &events.FoeCreated{}, &events.CharacterCreated{}, &events.CharacterMet{}, &events.CreatureCreated{})
	}
	if roll.Roll().Draw != nil && g.err == nil {
		g.addCommitment(roll)
	}
	for _, later := range append(slices.Clone(roll.Notes), roll.Retraction) {
		if later != nil && g.view.Sees(later) {
			g.seqs[later.Seq] = true
		}
	}
}

func (g *gatherer) addCommitment(roll projections.Entry) {
	var committed *events.Event
	if committed, g.err = Commitment(g.view, roll.Event); committed == nil {
		return
	}
	g.scan(projections.Query{After: committed.Seq - 1, Until: committed.Seq}, func(entry projections.Entry) bool {
		// A struck-out throw of the same conflict must not pass for one that stands.
		if entry.Throw() != nil && entry.Retraction != nil && entry.Retraction.Seq < roll.Seq {
			g.seqs[entry.Retraction.Seq] = true
		}
		return true
	})
}

// scan adds the events that match the query and that keep, if it is not nil, accepts.
func (g *gatherer) scan(query projections.Query, keep func(projections.Entry) bool) {
	for entry, err := range g.view.Entries(query) {
		if err != nil {
			g.err = err
		} else if keep == nil || keep(entry) {
			g.seqs[entry.Seq] = true
		}
	}
}

// addByID adds the event with this id, which is of one of the payloads' types, and returns its seq.
func (g *gatherer) addByID(id string, until uint64, payloads ...any) uint64 {
	for e, err := range g.view.Scan(projections.Query{Until: until, Reverse: true, Mentions: id, Types: typesOf(payloads...)}) {
		if err != nil {
			g.err = err
		} else if e.ID == id {
			g.seqs[e.Seq] = true
			return e.Seq
		}
	}
	return until
}
