package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

const (
	tendInterval = time.Second
	// The first scrub waits for this, so that a start is quick.
	firstScrub = 5 * time.Second
	// placesPerNews keeps an announcement well under NATS's limit on a message.
	placesPerNews = 2000
)

// tend does what no request waits for.
func (h *Host) tend() {
	ticker := time.NewTicker(tendInterval)
	defer ticker.Stop()
	for scrubAt := time.Now().Add(min(firstScrub, h.config.ScrubEvery)); ; {
		select {
		case <-h.ctx.Done():
			return
		case <-ticker.C:
		}
		for here := range slices.Chunk(h.presence.sweep(), placesPerNews) {
			h.tell(news{Here: here})
		}
		if err := h.renew(); err != nil && h.ctx.Err() == nil {
			h.log.Error("the projections could not be opened", "error", err)
		}
		if r := h.current.Load(); r != nil && h.config.ScrubEvery > 0 && time.Now().After(scrubAt) {
			r.ScrubSoon()
			scrubAt = time.Now().Add(h.config.ScrubEvery)
		}
		h.timeOutAbandoned()
	}
}

// renew opens the replica again if it can no longer be trusted, or could not be opened last time.
func (h *Host) renew() error {
	if !h.upkeep.TryLock() {
		return nil
	}
	defer h.upkeep.Unlock()
	return h.renewNow()
}

func (h *Host) renewNow() error {
	if h.stream.Halted() && h.checkDisk(0) == nil {
		h.log.Warn("restarting the embedded NATS server after a disk error")
		return h.replace(h.ctx, func() error {
			h.stream.Close()
			return h.openStream(h.ctx)
		})
	}
	var stale error
	if r := h.current.Load(); r != nil {
		if stale = r.Stale(); stale == nil {
			return nil
		}
		h.log.Warn("opening the projections again", "reason", stale)
	}
	return h.replace(h.ctx, func() error {
		if !errors.Is(stale, projections.ErrCorrupt) {
			return nil
		}
		_, err := h.setAside(stale)
		return err
	})
}

// replace closes the replica, lets change work on its file, and opens it again. The caller holds upkeep.
func (h *Host) replace(ctx context.Context, change func() error) error {
	h.gate.Lock()
	defer h.gate.Unlock()
	if r := h.current.Swap(nil); r != nil {
		if err := r.Close(); err != nil {
			h.log.Warn("the projections were not closed cleanly", "error", err)
		}
	}
	return errors.Join(change(), h.openReplica(ctx))
}

func (h *Host) replicaAt(ctx context.Context, path string, changed func(id string)) (*projector.Projector, error) {
	return projector.Open(ctx, projector.Config{Path: path, Stream: h.stream, Heads: h.heads, Log: h.log, Changed: changed})
}

// openReplica builds the projections afresh if their file is damaged or of another version.
func (h *Host) openReplica(ctx context.Context) error {
	r, err := h.replicaAt(ctx, h.path(projectionsFile), h.announce)
	if cause := err; errors.Is(cause, projections.ErrCorrupt) || errors.Is(cause, projector.ErrOutdated) {
		var kept string
		if kept, err = h.setAside(cause); err != nil {
			return err
		}
		r, err = h.replicaAt(ctx, h.path(projectionsFile), h.announce)
		if err == nil && errors.Is(cause, projector.ErrOutdated) {
			h.dropIfCovered(r, kept)
		}
	}
	if err != nil {
		return err
	}
	h.campaigns.Range(func(_, value any) bool {
		if c := value.(*campaign); c.stored.Load() != nil {
			var stored projections.Journal
			if stored, err = r.Store().Journal(c.id); err == nil {
				c.stored.Store(&stored)
				c.announce()
			}
		}
		return err == nil
	})
	h.current.Store(r)
	return err
}

// newKeptFolder makes a folder for damaged files, named for the present time.
func (h *Host) newKeptFolder() (string, error) {
	if err := os.MkdirAll(h.path(keptFolder), 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(h.path(keptFolder), time.Now().UTC().Format("2006-01-02T150405Z-"))
}

func (h *Host) keepBlock(name string, damaged []byte) error {
	folder, err := h.newKeptFolder()
	if err != nil {
		return err
	}
	h.log.Error("a file of the journal is damaged, and only its sound records will be used", "file", name, "kept", folder)
	return durable.Replace(filepath.Join(folder, name), damaged)
}

// setAside moves the projections' file to where repair can still read it, and returns its new path.
func (h *Host) setAside(cause error) (string, error) {
	folder, err := h.newKeptFolder()
	kept := filepath.Join(folder, projectionsFile)
	if err == nil {
		err = os.Rename(h.path(projectionsFile), kept)
	}
	if err != nil {
		return "", fmt.Errorf("setting the projections aside: %w", err)
	}
	h.log.Warn("rebuilding the projections from the journal", "reason", cause, "kept", kept)
	return kept, nil
}

// dropIfCovered deletes old projections that hold nothing which the new ones lack.
func (h *Host) dropIfCovered(r *projector.Projector, path string) {
	old, err := projections.OpenStore(path)
	if err != nil {
		return
	}
	if errors.Join(covers(r, holdingsOf(old)), old.Close()) == nil {
		_ = os.RemoveAll(filepath.Dir(path))
		_ = os.Remove(h.path(keptFolder)) // Only if it is empty.
	}
}
