package merkle_test

import (
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/internal/merkle"
)

// naiveRoot is RFC 6962's definition, word for word.
func naiveRoot(leaves []tlog.Hash) tlog.Hash {
	if len(leaves) == 1 {
		return leaves[0]
	}
	split := 1
	for split*2 < len(leaves) {
		split *= 2
	}
	return tlog.NodeHash(naiveRoot(leaves[:split]), naiveRoot(leaves[split:]))
}

func TestTreeAgreesWithTheDefinition(t *testing.T) {
	var tree merkle.Tree
	var leaves []tlog.Hash
	var completed [][]tlog.Hash
	reader := merkle.Hashes(func(seq uint64) ([]tlog.Hash, error) { return completed[seq-1], nil })
	for size := range int64(70) {
		leaves = append(leaves, tlog.RecordHash([]byte{byte(size)}))
		next, hashes := tree.Append(leaves[size])
		tree, completed = next, append(completed, hashes)
		read, err := tlog.TreeHash(size+1, reader)
		if want := naiveRoot(leaves); err != nil || tree.Root() != want || read != want {
			t.Fatalf("at size %d the root is %v, and %v from stored hashes, not %v (%v)", size+1, tree.Root(), read, want, err)
		}
	}
}

func TestNoChangedCheckpointOpens(t *testing.T) {
	signer := merkle.NewSigner([32]byte{1})
	checkpoint := merkle.Checkpoint{Origin: "origin", Size: 12, Root: tlog.RecordHash(nil)}
	signed := signer.Sign(checkpoint)
	if opened, err := merkle.Open(signed, signer.Key()); err != nil || opened != checkpoint {
		t.Fatalf("got %v, %v", opened, err)
	}
	if _, err := merkle.Open(signed, merkle.NewSigner([32]byte{2}).Key()); err == nil {
		t.Error("another key opens the checkpoint")
	}
	for at := range len(signed) {
		for bit := range 8 {
			changed := []byte(signed)
			changed[at] ^= 1 << bit
			if _, err := merkle.Open(string(changed), signer.Key()); err == nil {
				t.Errorf("it opens with bit %d of byte %d changed", bit, at)
			}
		}
	}
}

func TestASignerNeverAnswersWithAnEarlierCheckpoint(t *testing.T) {
	signer := merkle.NewSigner([32]byte{1})
	first := merkle.Checkpoint{Origin: "origin", Size: 12, Root: tlog.RecordHash(nil)}
	forked, longer := first, first
	forked.Root, longer.Size = tlog.RecordHash([]byte("other")), 13
	for _, checkpoint := range []merkle.Checkpoint{first, first, forked, longer, first} {
		if opened, err := merkle.Open(signer.Sign(checkpoint), signer.Key()); err != nil || opened != checkpoint {
			t.Errorf("signing %v gave %v, %v", checkpoint, opened, err)
		}
	}
}
