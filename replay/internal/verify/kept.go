package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/archive"
)

// A keptCheckpoint is what a player saved earlier.
type keptCheckpoint struct {
	merkle.Checkpoint
	signed string
	// archive is set if the player kept the events too.
	archive *io.SectionReader
}

func readKept(file *io.SectionReader) (*keptCheckpoint, error) {
	if file == nil {
		return nil, nil
	}
	var kept keptCheckpoint
	var err error
	if archive.Recognize(opening(file)) {
		kept.archive = file
		kept.signed, err = checkpointOfArchive(file)
	} else {
		kept.signed, err = checkpointOfText(file)
	}
	if err == nil {
		kept.Checkpoint, err = merkle.Parse(kept.signed)
	}
	if err != nil {
		return nil, fault(0, notComparable, "the kept checkpoint cannot be read: %v", err)
	}
	return &kept, nil
}

func checkpointOfArchive(file *io.SectionReader) (string, error) {
	reader, err := archive.NewReader(fromStart(file))
	for err == nil {
		_, err = reader.Next()
	}
	if !errors.Is(err, io.EOF) {
		return "", err
	}
	return reader.Checkpoint, nil
}

// checkpointOfText forgives what copying and pasting does to the ends of lines.
func checkpointOfText(file *io.SectionReader) (string, error) {
	text, err := readWhole(file)
	if err != nil {
		return "", err
	}
	holder := struct {
		Checkpoint string `json:"checkpoint"`
	}{string(text)}
	switch {
	case bytes.HasPrefix(text, []byte("{")):
		err = json.Unmarshal(text, &holder)
	case bytes.HasPrefix(text, []byte(`"`)):
		err = json.Unmarshal(text, &holder.Checkpoint)
	}
	var signed strings.Builder
	for line := range strings.Lines(lineEnds.Replace(strings.TrimSpace(holder.Checkpoint))) {
		signed.WriteString(strings.TrimSpace(line) + "\n")
	}
	return signed.String(), err
}

// belongsTo checks that the kept checkpoint is of this campaign, and signed by one of its keys.
func (k *keptCheckpoint) belongsTo(origin string, keys keyring) error {
	if k.Origin != origin {
		return fault(0, notComparable, "the kept checkpoint is of another campaign: its origin is %q, and this one's is %q", k.Origin, origin)
	}
	signedBy := func(key string) bool {
		_, err := merkle.Open(k.signed, key)
		return err == nil
	}
	if !slices.ContainsFunc(keys, signedBy) {
		return fault(0, forked, "no key of this history signed the kept checkpoint: the history was made anew under another key, or the checkpoint is damaged")
	}
	return nil
}

// fork is the fault of a history whose root at the kept size is not the kept one.
func (k *keptCheckpoint) fork(seq uint64, history []*events.Event) error {
	return fault(seq, forked, "the history is forked: the host signed two different accounts of the first %d events, "+
		"this one and that of the kept checkpoint%s", k.Size, k.lostToRestore(history))
}

// lostToRestore adds to a fault what the history says of a restore that the kept checkpoint reaches beyond, if it has one.
func (k *keptCheckpoint) lostToRestore(history []*events.Event) string {
	for _, e := range slices.Backward(history) {
		if arrived, arrives := e.Data.(*events.CampaignArrived); arrives && arrived.How == events.Restored && e.Seq <= k.Size {
			return fmt.Sprintf(". This history records that on %s it was restored from a backup of %s. If the checkpoint was kept before then, "+
				"that would explain it, and its last %s were lost: keep it, and ask the GM",
				e.At.UTC().Format(time.DateOnly), prose.Count(e.Seq-1, "event"), prose.Count(k.Size-e.Seq+1, "event"))
		}
	}
	return ""
}

// firstDifference returns the first seq at which the file and a kept archive part, or 0 if that cannot be told.
func (k *keptCheckpoint) firstDifference(file *io.SectionReader) uint64 {
	if k.archive == nil {
		return 0
	}
	ours, ourErr := archive.NewReader(fromStart(file))
	theirs, theirErr := archive.NewReader(fromStart(k.archive))
	for seq := uint64(1); ourErr == nil && theirErr == nil; seq++ {
		var our, their tlog.Hash
		our, ourErr = nextLeaf(ours)
		if their, theirErr = nextLeaf(theirs); theirErr == nil && our != their {
			return seq
		}
	}
	return 0
}

func nextLeaf(reader *archive.Reader) (tlog.Hash, error) {
	line, err := reader.Next()
	if err != nil {
		return tlog.Hash{}, err
	}
	e, err := events.Decode(line.Stored)
	if err != nil {
		return tlog.Hash{}, err
	}
	return e.Leaf(), nil
}
