package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

// Ready returns why campaigns cannot be read just now, or nil.
func (h *Host) Ready(ctx context.Context) error {
	r, err := h.synced(ctx)
	if err != nil {
		return err
	}
	if stale := r.Stale(); stale != nil {
		return fmt.Errorf("%w (%w)", errReplacing, stale)
	}
	return nil
}

// A Status is what an operator watches.
type Status struct {
	// Open is false while the projections are being replaced, and then only DiskFree is set.
	Open bool
	// Reachable is false if the journal did not answer when it was last asked.
	Reachable bool
	// Unwritable says why every write is refused, or is nil.
	Unwritable         error
	Campaigns, Damaged int
	Events             uint64
	// Lag counts the stream's messages that are known of and not yet applied, and Lost those that are missing.
	Lag, Lost uint64
	// Unwritten counts the events that the projections hold in memory alone.
	Unwritten int
	DiskFree  uint64
	Scrubbed  time.Time
}

// Status asks nothing of NATS, so it answers during an outage too.
func (h *Host) Status() (s Status) {
	s.DiskFree, _ = durable.Free(h.config.Data)
	r := h.current.Load()
	if r == nil {
		return s
	}
	progress, counted := r.Progress(), count(r)
	s.Open, s.Unwritable, s.Campaigns, s.Damaged, s.Events = true, h.checkRoom(r, 0), counted.Campaigns, len(r.Damaged()), counted.Events
	s.Lag, s.Lost, s.Unwritten, s.Scrubbed = progress.Last-progress.Position, progress.Lost, r.Store().Unwritten(), progress.Scrubbed
	s.Reachable = !progress.Unreachable
	return s
}

// checkRoom refuses a write before the disk is full, since NATS does not recover from that until it is restarted.
func (h *Host) checkRoom(r *projector.Projector, size int) error {
	// The journal and the projections each keep a copy, and the projections add indexes.
	if err := h.checkDisk(4 * uint64(size)); err != nil {
		return err
	}
	if r.Halted() {
		return errFailing
	}
	if err := r.Store().Err(); errors.Is(err, projections.ErrCorrupt) {
		return err
	} else if err != nil {
		return fmt.Errorf("%w (%w)", errFailing, err)
	}
	return nil
}

var errFailing = problem.Unavailable.New("storage_failing", "The server cannot write to its disk just now, and its log says why. Nothing was stored.")

func (h *Host) checkDisk(needed uint64) error {
	if free, err := durable.Free(h.config.Data); err == nil && free < h.config.MinFree+needed {
		return problem.Unavailable.New("storage_full", "The server's disk is nearly full, with %d MB free. Nothing was stored: free some space and try again.", free>>20)
	}
	return nil
}

// Spool copies an upload of any size into the data folder, for as long as there is room. The caller calls remove when it is done.
func (h *Host) Spool(upload io.Reader) (file *io.SectionReader, remove func(), err error) {
	if err := os.MkdirAll(h.path(spoolFolder), 0o700); err != nil {
		return nil, nil, err
	}
	spooled, err := os.CreateTemp(h.path(spoolFolder), "")
	if err != nil {
		return nil, nil, err
	}
	remove = func() {
		_ = spooled.Close()
		_ = os.Remove(spooled.Name())
	}
	const step = 1 << 20
	var size, copied int64
	for ; err == nil; size += copied {
		if err = h.checkDisk(step); err == nil {
			copied, err = io.CopyN(spooled, upload, step)
		}
	}
	if errors.Is(err, io.EOF) {
		return io.NewSectionReader(spooled, 0, size), remove, nil
	}
	remove()
	if _, isDisk := errors.AsType[*os.PathError](err); !isDisk && problem.From(err) == nil {
		err = problem.Malformed.New("body_cut_short", "The request's body did not arrive whole. Send it again.")
	}
	return nil, nil, err
}
