// Package merkle keeps a campaign's RFC 6962 tree and signs its checkpoints.
package merkle

import (
	"crypto/sha256"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
)

// A Tree holds just enough of a log to extend it and give its root. The zero Tree is empty.
type Tree struct {
	Size uint64 `json:"size"`
	// Peaks are the roots of its perfect subtrees, largest first.
	Peaks []tlog.Hash `json:"peaks"`
}

// Append returns the tree with one more leaf, and the hashes that the leaf
// completes: its own, then one for each level above it. t is unchanged.
func (t Tree) Append(leaf tlog.Hash) (Tree, []tlog.Hash) {
	completed := []tlog.Hash{leaf}
	kept := len(t.Peaks)
	for size := t.Size; size&1 == 1; size >>= 1 {
		kept--
		leaf = tlog.NodeHash(t.Peaks[kept], leaf)
		completed = append(completed, leaf)
	}
	return Tree{Size: t.Size + 1, Peaks: append(slices.Clip(t.Peaks[:kept]), leaf)}, completed
}

// Root returns the tree's root hash.
func (t Tree) Root() tlog.Hash {
	if len(t.Peaks) == 0 {
		return sha256.Sum256(nil)
	}
	root := t.Peaks[len(t.Peaks)-1]
	for i := len(t.Peaks) - 2; i >= 0; i-- {
		root = tlog.NodeHash(t.Peaks[i], root)
	}
	return root
}

// Hashes makes a tlog.HashReader from a function that returns what Append completed for the event with a seq.
func Hashes(completedBy func(seq uint64) ([]tlog.Hash, error)) tlog.HashReader {
	return tlog.HashReaderFunc(func(indexes []int64) ([]tlog.Hash, error) {
		hashes := make([]tlog.Hash, len(indexes))
		for i, index := range indexes {
			level, n := tlog.SplitStoredHashIndex(index)
			completed, err := completedBy(uint64(n+1) << level)
			if err != nil {
				return nil, err
			}
			hashes[i] = completed[level]
		}
		return hashes, nil
	})
}
