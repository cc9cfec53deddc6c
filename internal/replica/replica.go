// Package replica keeps the projections in step with the journal, and holds
// each against the other and against the signed heads. Where they disagree it
// overwrites nothing: it stops the campaigns concerned and says why.
package replica

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"sync"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/journal"
	"github.com/skald-journal/skald/projections"
)

// The store's notes.
const (
	// positionNote is the stream sequence up to which every message has been taken.
	positionNote = "position"
	// missingNote counts the messages that the last clean scrub knew the stream to lack.
	missingNote = "missing"
	// skippedNote is the last stream sequence that was missing when its turn came.
	skippedNote = "skipped"
	// suspectNote is 1 from the first sign of damage until a scrub finds none.
	suspectNote = "suspect"
)

// Config is what a Replica works with. It closes none of it.
type Config struct {
	// Path is the projections' file.
	Path    string
	Journal *journal.Journal
	Heads   *Heads
	Log     *slog.Logger
	// Changed is called once each of a campaign's commands can be read. It must not block.
	Changed func(id string)
}

// A Replica is one instance's copy of the journal.
type Replica struct {
	config Config
	store  *projections.Store

	// ctx ends, and workers are waited for, at Close.
	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	taking, syncing, scrubbing sync.Mutex
	usedTokens                 sync.Map // of Token, by hash

	mu             sync.Mutex
	position, last uint64
	// ahead holds sequences past the position that this instance wrote, and so need not read.
	ahead    map[uint64]bool
	advanced chan struct{}
	round    *round
	locks    map[string]*sync.Mutex
	unsigned map[string]bool
	// misfits are the campaigns with a message that could not be taken.
	misfits map[string]string
	// damage and gaps are what the last scrub found.
	damage      map[string]Damage
	gaps        []events.Span
	wantsScrub  bool
	scrubbed    time.Time
	stale       error
	unreachable bool
}

// ErrOutdated means that the projections must be rebuilt, though they are not damaged.
var ErrOutdated = errors.New("another version of Skald made the projections")

// Open opens the projections and brings them up to date. If the stream shows any
// sign of damage, it is checked in full before Open returns.
func Open(ctx context.Context, c Config) (*Replica, error) {
	store, err := projections.OpenStore(c.Path)
	if err != nil {
		return nil, err
	}
	r := &Replica{
		config: c, store: store, ahead: map[uint64]bool{}, locks: map[string]*sync.Mutex{},
		unsigned: map[string]bool{}, misfits: map[string]string{},
	}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	if err := r.start(ctx); err != nil {
		r.stop()
		return nil, errors.Join(err, store.Close())
	}
	if c.Journal.Shared() {
		r.workers.Go(r.follow)
	}
	r.workers.Go(r.watch)
	return r, nil
}

func (r *Replica) start(ctx context.Context) error {
	if r.store.Outdated() {
		return ErrOutdated
	}
	state, err := r.config.Journal.State(ctx)
	if err != nil {
		return fmt.Errorf("asking NATS for the journal: %w", err)
	}
	resumes, err := r.resume(ctx, state)
	if err == nil && !resumes {
		err = r.rewind()
	}
	if err == nil {
		err = r.readUntil(ctx, state.Last)
	}
	if err != nil {
		return err
	}
	for id := range r.store.Summaries() {
		r.unsigned[id] = true
	}
	holds, err := r.holdsSignedHeads()
	if err != nil || holds && !r.wantsScrub {
		return err
	}
	return r.Scrub(ctx)
}

// resume sets the position, if the stream still holds the last command that the projections took.
// Sequences prove nothing by themselves, since a stream that has lost its end uses them again.
func (r *Replica) resume(ctx context.Context, state journal.State) (bool, error) {
	var lastID string
	var last projections.Summary
	for id, summary := range r.store.Summaries() {
		if summary.Position >= last.Position {
			lastID, last = id, summary
		}
	}
	position := r.number(positionNote)
	if r.number(suspectNote) != 0 || position > state.Last || state.Last-state.Messages != r.number(missingNote) {
		return false, r.store.Err()
	}
	if lastID == "" {
		return true, nil
	}
	m, err := r.config.Journal.Get(ctx, max(last.Position, 1))
	if err != nil || m.Campaign != lastID || m.Root != last.Tree.Root() {
		return false, ctx.Err()
	}
	r.position = min(position, last.Position)
	return true, nil
}

// rewind makes ready to take the whole stream again, which adds to the projections and changes nothing in them.
func (r *Replica) rewind() error {
	r.suspect()
	r.setNumber(positionNote, 0)
	for id := range r.store.Summaries() {
		campaign, err := r.store.Journal(id)
		if err != nil {
			return err
		}
		if err := r.store.Add(id, projections.NewMemory(campaign), 0); err != nil {
			return err
		}
	}
	return nil
}

// number reads a note. If that fails the store reports itself damaged, and is replaced.
func (r *Replica) number(name string) uint64 {
	value, _ := r.store.Note(name)
	n, _ := strconv.ParseUint(string(value), 10, 64)
	return n
}

func (r *Replica) setNumber(name string, n uint64) {
	r.store.SetNote(name, strconv.AppendUint(nil, n, 10))
}

// Store returns the projections, to read.
func (r *Replica) Store() *projections.Store { return r.store }

// Halted reports whether the journal must be opened again before it will store anything.
func (r *Replica) Halted() bool { return r.config.Journal.Halted() }

// Stale returns why the replica must be opened again, or nil. If that is
// projections.ErrCorrupt, its file must be set aside first.
func (r *Replica) Stale() error {
	if err := r.store.Err(); errors.Is(err, projections.ErrCorrupt) {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stale
}

// Progress says how far the projections have come.
type Progress struct {
	// Position is the last stream sequence taken, and Last the last that is known of.
	Position, Last uint64
	// Scrubbed is when the last scrub ended, and Lost counts the missing messages that it found unrepaired.
	Scrubbed time.Time
	Lost     uint64
	// Unreachable is set if the last catching up failed.
	Unreachable bool
}

// Progress asks nothing of NATS.
func (r *Replica) Progress() Progress {
	r.mu.Lock()
	defer r.mu.Unlock()
	progress := Progress{Position: r.position, Last: max(r.last, r.position), Scrubbed: r.scrubbed, Unreachable: r.unreachable}
	for _, gap := range r.gaps {
		progress.Lost += gap.Last - gap.First + 1
	}
	return progress
}

func (r *Replica) stop() {
	r.mu.Lock()
	r.cancel()
	r.mu.Unlock()
	r.workers.Wait()
}

// Close stops following, and writes out the projections and the heads. No write may be under way.
func (r *Replica) Close() error {
	r.stop()
	return errors.Join(r.signHeads(), r.store.Close())
}
