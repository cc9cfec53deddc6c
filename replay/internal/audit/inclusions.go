package audit

import (
	"maps"
	"math/bits"
	"slices"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Inclusions prove several events at once. Neighbours share their hashes, so this is far smaller than a path for each.
type Inclusions struct {
	Size   uint64      `json:"size"`
	Stored []string    `json:"stored" doc:"The hashed bytes, or sealed stand-ins, in order of seq: the events asked for, the corrected rolls that their outcomes rest on, and the corrections, rewordings and retractions of both."`
	Hashes []tlog.Hash `json:"hashes" doc:"From left to right, the roots of the largest perfect subtrees that hold none of those events."`
	Partly []uint64    `json:"partly" doc:"The seqs asked for of which there is more to say: the event, or a remark on it, is sealed or lies beyond size."`
}

// IncludeAll proves that events, and the remarks that change how they read, are among the first size.
// It passes over a seq that the journal does not have.
func IncludeAll(view *projections.View, seqs []uint64, size uint64) (*Inclusions, error) {
	if err := checkSizes(view, size, size); err != nil {
		return nil, err
	}
	proof := &Inclusions{Size: size, Stored: []string{}, Partly: []uint64{}}
	included := map[uint64]*events.Event{}
	for _, seq := range slices.Compact(slices.Sorted(slices.Values(seqs))) {
		if seq == 0 || seq > view.Tree.Size {
			continue
		}
		bearing, err := bearingOn(view, seq)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(bearing, func(e *events.Event) bool { return e.Seq > size || e.IsSealed() }) {
			proof.Partly = append(proof.Partly, seq)
		}
		for _, e := range bearing {
			if e.Seq <= size {
				included[e.Seq] = e
			}
		}
	}
	inOrder := slices.Sorted(maps.Keys(included))
	for _, seq := range inOrder {
		proof.Stored = append(proof.Stored, string(included[seq].Stored()))
	}
	var err error
	proof.Hashes, err = view.Hashes().ReadHashes(subtreesAround(inOrder, size))
	return proof, err
}

// bearingOn returns an event, and those that change how it reads.
func bearingOn(view *projections.View, seq uint64) ([]*events.Event, error) {
	e, err := view.Event(seq)
	if err != nil || e.IsSealed() {
		return []*events.Event{e}, err
	}
	entry, err := view.Entry(e)
	if err != nil {
		return nil, err
	}
	bearing, g := withRemarks(entry), Gatherer{view: view, seqs: map[uint64]bool{}}
	for _, game := range Games {
		if game.Prove != nil && e.Roll() != nil {
			game.Prove(&g, entry, projections.Entry{})
		}
	}
	if len(g.seqs) > 0 {
		first := slices.Min(slices.Collect(maps.Keys(g.seqs)))
		g.Scan(projections.Query{Rolls: true, After: first - 1, Until: seq - 1}, func(earlier projections.Entry) bool {
			if g.seqs[earlier.Seq] && earlier.Correction != nil {
				bearing = append(bearing, withRemarks(earlier)...)
			}
			return false
		})
	}
	return bearing, g.err
}

func withRemarks(entry projections.Entry) []*events.Event {
	all := []*events.Event{entry.Original}
	for _, note := range entry.Notes {
		if Is[*events.RollCorrected](note) || Is[*events.Amended](note) {
			all = append(all, note)
		}
	}
	if entry.Retraction != nil {
		all = append(all, entry.Retraction)
	}
	return all
}

// subtreesAround returns the stored hashes' indexes for the perfect subtrees that fill the gaps between sorted seqs.
func subtreesAround(seqs []uint64, size uint64) (indexes []int64) {
	var covered uint64
	for _, next := range append(slices.Clip(seqs), size+1) {
		for covered < next-1 {
			level := min(bits.TrailingZeros64(covered), bits.Len64(next-1-covered)-1)
			indexes = append(indexes, tlog.StoredHashIndex(level, int64(covered>>level)))
			covered += 1 << level
		}
		covered = next
	}
	return indexes
}
