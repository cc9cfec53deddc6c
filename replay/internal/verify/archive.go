package verify

import (
	"cmp"
	"errors"
	"io"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/replay/internal/archive"
)

// checkArchive reads the archive once. After a fault in the play it goes on
// hashing, to tell a host that signed a lie from a file that was damaged later.
func checkArchive(report *Report, file *io.SectionReader, kept *keptCheckpoint) error {
	reader, err := archive.NewReader(fromStart(file))
	if err != nil {
		return err
	}
	log, play := signedLog{kept: kept}, newReferee(report, file)
	var first error
	for e, err := range decoded(reader) {
		if err != nil {
			return cmp.Or(first, err)
		}
		first = cmp.Or(first, log.add(e.Event))
		if first == nil {
			first = guarded(e.Seq, func() error { return play.add(e) })
		}
	}
	report.Title, report.Origin, report.Events = play.past.state.Title, log.origin, log.tree.Size
	report.Keys, report.Checkpoint = log.keys.fingerprints(), reader.Checkpoint
	unsigned := log.checkHead(reader.Checkpoint, 0)
	if report.Signed = unsigned == nil; report.Signed {
		report.Checkpoint = merkle.Bare(reader.Checkpoint, log.keys[len(log.keys)-1])
	}
	if first == nil && unsigned == nil {
		first = play.finish()
	}
	// A root does not say which leaf changed, but a kept archive does.
	if found, _ := errors.AsType[*Fault](unsigned); found != nil && found.Code == altered && found.Seq == 0 && kept != nil {
		found.Seq = kept.firstDifference(file)
	}
	if err := cmp.Or(first, unsigned); err != nil {
		return err
	}
	if reader.Header.Origin != log.origin || reader.Header.Events != log.tree.Size {
		return fault(0, malformed, "the header does not agree with the checkpoint")
	}
	if kept != nil {
		if err := log.checkKept(file); err != nil {
			return err
		}
		report.Against = kept.Size
	}
	return nil
}

// guarded turns a panic into a fault. Folding and deciding take their own
// history on trust, and a forged one can break what they take for granted.
func guarded(seq uint64, check func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault(seq, malformed, "it cannot follow from the events before it (%v)", cause)
		}
	}()
	return check()
}

// signedLog checks order, hashes and signatures, and knows nothing of the game.
type signedLog struct {
	origin   string
	keys     keyring
	tree     merkle.Tree
	kept     *keptCheckpoint
	keptRoot tlog.Hash
	arrivals []*events.Event
}

func (l *signedLog) add(e *events.Event) (err error) {
	due := l.tree.Size + 1
	switch data := e.Data.(type) {
	case *events.CampaignCreated:
		if due == 1 {
			l.origin, l.keys = data.Origin, keyring{data.Key}
		}
	case *events.CampaignArrived:
		err = l.checkHead(data.Previous, due)
		l.keys, l.arrivals = l.keys.with(data.Key), append(l.arrivals, e)
	}
	if l.tree, _ = l.tree.Append(e.Leaf()); l.kept != nil && l.kept.Size == due {
		l.keptRoot = l.tree.Root()
	}
	switch _, creates := e.Data.(*events.CampaignCreated); {
	case e.Seq != due:
		return fault(due, outOfOrder, "it is missing or out of order: event %d stands in its place", e.Seq)
	case creates != (due == 1):
		return fault(due, outOfOrder, "the first event, and no other, must create the campaign")
	}
	return err
}

// checkHead checks that a checkpoint signs exactly the events so far. Seq is that of the event that quotes it, or 0.
func (l *signedLog) checkHead(signed string, seq uint64) error {
	checkpoint, err := l.keys.open(signed, seq)
	switch {
	case err != nil:
		return err
	case checkpoint.Origin != l.origin:
		return fault(seq, altered, "the checkpoint is of another campaign")
	case checkpoint.Size != l.tree.Size:
		return fault(min(checkpoint.Size, l.tree.Size)+1, altered, "the checkpoint signs %d events, but %d come before it", checkpoint.Size, l.tree.Size)
	case checkpoint.Root != l.tree.Root():
		return fault(seq, altered, "the events' hashes do not give the signed root: one of the first %d was changed after it was signed", l.tree.Size)
	}
	return nil
}

func (l *signedLog) checkKept(file *io.SectionReader) error {
	switch err := l.kept.belongsTo(l.origin, l.keys); {
	case err != nil:
		return err
	case l.kept.Size > l.tree.Size:
		return fault(l.tree.Size+1, forked, "the kept checkpoint signs %d events, and this archive has only %d, so it may just be the older of the two: "+
			"export a new archive, and verify that. If a new one falls short too, the host has dropped events%s", l.kept.Size, l.tree.Size, l.kept.lostToRestore(l.arrivals))
	case l.kept.Root != l.keptRoot:
		return l.kept.fork(l.kept.firstDifference(file), l.arrivals)
	}
	return nil
}
