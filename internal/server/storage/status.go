package storage

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

// Ready returns why campaigns cannot be read just now, or nil.
func (s *Storage) Ready(ctx context.Context) error {
	p, err := s.Synced(ctx)
	if err != nil {
		return err
	}
	if stale := p.Stale(); stale != nil {
		return fmt.Errorf("%w (%w)", ErrReplacing, stale)
	}
	return nil
}

// Alive returns why only a restart will bring the campaigns back, or nil. It asks nothing of NATS.
func (s *Storage) Alive() error {
	if p := s.Current(); p != nil && p.Disconnected() {
		return problem.Unavailable.New("journal_disconnected", "NATS has closed the connection for good, and the log says why. Restart Skald.")
	}
	return nil
}

// A Status is what an operator watches.
type Status struct {
	// Open is false while the projections are being replaced, and then only DiskFree is set.
	Open bool
	// Reachable is false if NATS did not answer when it was last asked.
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
func (s *Storage) Status() (status Status) {
	status.DiskFree, _ = durable.Free(s.config.Folder.Dir)
	p := s.Current()
	if p == nil {
		return status
	}
	progress := p.Progress()
	status.Campaigns, status.Events = Count(p)
	status.Open, status.Unwritable, status.Damaged = true, s.checkRoom(p, 0), len(p.Damaged())
	status.Lag, status.Lost, status.Unwritten, status.Scrubbed = progress.Last-progress.Position, progress.Lost, p.Store().Unwritten(), progress.Scrubbed
	status.Reachable = !progress.Unreachable
	return status
}

// checkRoom refuses a write before the disk is full, since NATS does not recover from that until it is restarted.
func (s *Storage) checkRoom(p *projector.Projector, size int) error {
	// The stream and the projections each keep a copy, and the projections add indexes.
	if err := s.config.Folder.CheckRoom(4 * uint64(size)); err != nil {
		return err
	}
	if p.Full() {
		return projector.ErrFull
	}
	if p.Halted() {
		return errFailing
	}
	if err := p.Store().Err(); errors.Is(err, projections.ErrCorrupt) {
		return err
	} else if err != nil {
		return fmt.Errorf("%w (%w)", errFailing, err)
	}
	return nil
}

var errFailing = problem.Unavailable.New("storage_failing", "The server cannot write to its disk just now, and its log says why. Nothing was stored.")
