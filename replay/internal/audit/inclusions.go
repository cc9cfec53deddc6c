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
	Stored []string    `json:"stored" doc:"The hashed bytes, or sealed stand-ins, in order of seq: the events asked for, and their corrections, rewordings and retractions."`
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
		bearing, err := withRemarks(view, seq)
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

func withRemarks(view *projections.View, seq uint64) ([]*events.Event, error) {
	e, err := view.Event(seq)
	if err != nil || e.IsSealed() {
		return []*events.Event{e}, err
	}
	entry, err := view.Entry(e)
	bearing := []*events.Event{e}
	for _, note := range entry.Notes {
		if Is[*events.RollCorrected](note) || Is[*events.Amended](note) {
			bearing = append(bearing, note)
		}
	}
	if entry.Retraction != nil {
		bearing = append(bearing, entry.Retraction)
	}
	return bearing, err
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
