// Package host hosts campaigns. It owns the data folder, and runs the loop
// that loads a campaign, decides a command and appends its events.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/projections"
)

// What a data folder holds.
const (
	lockFile        = "lock"
	keyFile         = "key"
	headsFile       = "heads.jsonl"
	projectionsFile = "projections.db"
	journalFolder   = "journal"
	// externalFile marks a folder whose journal is on an external NATS server.
	externalFile = "external"
	// keptFolder holds whatever was found damaged. Nothing in it is ever deleted.
	keptFolder = "damaged"
	// spoolFolder holds uploads while they are read.
	spoolFolder = "uploads"
)

// DefaultMinFree is the MinFree of a Config that gives none.
const DefaultMinFree = 64 << 20

// ErrLocked means that another process has the data folder.
var ErrLocked = errors.New("another Skald is using the data folder")

// Config says where a Host keeps its campaigns.
type Config struct {
	// Data is the data folder.
	Data string
	// NATS is the URL of an external server, or several with commas between them. If it is empty, one is embedded.
	NATS   string
	Access stream.Access
	// Replicas is for a new stream. 0 means three on a cluster, and otherwise one.
	Replicas int
	// Key is the server's key in 64 hex digits. If it is empty, one is made once and kept in the folder.
	Key string
	// MinFree is how many bytes of the folder's disk no write may use.
	MinFree uint64
	// ScrubEvery is the time between checks of everything stored. The first comes soon after the start. 0 means never.
	ScrubEvery time.Duration
	// Locked, if set, is called as soon as Open has the folder, before the slow part. Its error is Open's.
	Locked func() error
	Log    *slog.Logger

	// inherit is the key that a folder with none takes in place of a fresh one.
	inherit string
}

// A Host serves the campaigns of one journal. It is safe for concurrent use.
type Host struct {
	config Config
	log    *slog.Logger
	lock   *flock.Flock
	key    serverKey
	signer *merkle.Signer
	chance engine.Chance
	stream *stream.Stream
	heads  *projector.Heads

	// Writers share the gate, and whoever replaces the replica holds it alone. Meanwhile current is nil.
	gate    sync.RWMutex
	current atomic.Pointer[projector.Projector]
	// upkeep is held for a rebuild, a repair or a restore.
	upkeep sync.Mutex
	// builtAtStart is set if Open made the projections from nothing.
	builtAtStart bool

	campaigns sync.Map // of *campaign, by id
	presence  presence

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
	close   func() error
}

// Open locks the data folder, opens the journal and brings the projections up to date.
func Open(ctx context.Context, c Config) (*Host, error) {
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	c.MinFree = cmp.Or(c.MinFree, DefaultMinFree)
	if err := os.MkdirAll(c.Data, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	h := &Host{config: c, log: c.Log, lock: flock.New(filepath.Join(c.Data, lockFile))}
	if locked, err := h.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("locking the data folder: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("%w %s", ErrLocked, c.Data)
	}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.close = sync.OnceValue(h.release)
	if err := h.open(ctx); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.workers.Go(h.tend)
	return h, nil
}

func (h *Host) open(ctx context.Context) error {
	c := h.config
	if err := h.checkPlace(); err != nil {
		return err
	}
	if c.Locked != nil {
		if err := c.Locked(); err != nil {
			return err
		}
	}
	if err := os.RemoveAll(h.path(spoolFolder)); err != nil {
		return err
	}
	if err := h.openStream(ctx); err != nil {
		return err
	}
	if err := h.claim(ctx); err != nil {
		return err
	}
	if h.stream.Shared() {
		if err := errors.Join(durable.Replace(h.path(externalFile), nil), h.sharePresence()); err != nil {
			return err
		}
	}
	h.builtAtStart = !h.has(projectionsFile)
	return h.openReplica(ctx)
}

func (h *Host) openStream(ctx context.Context) error {
	c := h.config
	opened, err := stream.Open(ctx, stream.Config{
		Dir: h.path(journalFolder), Keep: h.keepBlock, URL: c.NATS, Access: c.Access, Replicas: c.Replicas, Log: h.log,
	})
	if err == nil {
		h.stream = opened
	}
	return err
}

// IsFolder reports whether a Host has ever used the folder at path.
func IsFolder(path string) bool {
	h := &Host{config: Config{Data: path}}
	return h.has(journalFolder) || h.has(externalFile) || h.has(projectionsFile) || h.has(headsFile)
}

// checkPlace stops a forgotten or a new --nats from making every campaign look lost.
func (h *Host) checkPlace() error {
	switch {
	case h.config.NATS == "" && h.has(externalFile):
		return fmt.Errorf("the journal of %s is on an external NATS server: give its URL with --nats", h.config.Data)
	case h.config.NATS != "" && h.has(journalFolder):
		return fmt.Errorf("%s holds a journal of its own: to move it, run skald backup, then skald restore with --nats and a new --data", h.config.Data)
	}
	return nil
}

func (h *Host) path(name ...string) string {
	return filepath.Join(h.config.Data, filepath.Join(name...))
}

func (h *Host) has(name string) bool {
	_, err := os.Stat(h.path(name))
	return err == nil
}

// Close waits for the writes that are under way, and releases the data folder.
func (h *Host) Close() error { return h.close() }

func (h *Host) release() (err error) {
	h.cancel()
	h.workers.Wait()
	h.upkeep.Lock()
	defer h.upkeep.Unlock()
	h.gate.Lock()
	defer h.gate.Unlock()
	if r := h.current.Swap(nil); r != nil {
		err = r.Close()
	}
	if h.stream != nil {
		h.stream.Close()
	}
	return errors.Join(err, h.lock.Unlock())
}

// Chance returns the server's source of ids, salts and secrets.
func (h *Host) Chance() engine.Chance { return h.chance }

// Sign returns the head's signed checkpoint. The head must be one that is stored.
func (h *Host) Sign(head projections.Head) string { return h.signer.Sign(head.Checkpoint()) }

// VerifierKey returns the key that checks what Sign returns.
func (h *Host) VerifierKey() string { return h.signer.Key() }

var errReplacing = problem.Unavailable.New("not_ready", "The projections are being rebuilt, or the server is stopping. Try again shortly.")

// A reader waits this long for a replica that is being replaced.
const replacePatience = 2 * time.Second

// synced returns the replica, once it shows every command that any instance has acknowledged.
func (h *Host) synced(ctx context.Context) (*projector.Projector, error) {
	for waited := time.Duration(0); waited < replacePatience && h.ctx.Err() == nil; waited += 10 * time.Millisecond {
		if r := h.current.Load(); r != nil {
			return r, syncOnce(ctx, r)
		}
		time.Sleep(10 * time.Millisecond)
	}
	return nil, errReplacing
}

type requestKey struct{}

// ForRequest returns a context in which only the first call asks an external NATS server how far the journal has come.
func ForRequest(ctx context.Context) context.Context {
	return context.WithValue(ctx, requestKey{}, new(atomic.Bool))
}

func syncOnce(ctx context.Context, r *projector.Projector) error {
	done, isRequest := ctx.Value(requestKey{}).(*atomic.Bool)
	if isRequest && done.Load() {
		return nil
	}
	err := r.Sync(ctx)
	if isRequest && err == nil {
		done.Store(true)
	}
	return err
}

// writing runs write while the replica cannot be replaced.
func (h *Host) writing(write func(*projector.Projector) error) error {
	if h.current.Load() == nil {
		return errReplacing
	}
	h.gate.RLock()
	defer h.gate.RUnlock()
	r := h.current.Load()
	if r == nil {
		return errReplacing
	}
	return write(r)
}
