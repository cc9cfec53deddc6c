// Package projector keeps the projections in step with the stream, and holds
// each against the other and against the signed heads. Where they disagree it
// overwrites nothing: it stops the campaigns concerned and says why.
package projector

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"sync"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/server/stream"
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

// Config is what a Projector works with. It closes none of it.
type Config struct {
	// Path is the projections' file.
	Path   string
	Stream *stream.Stream
	Heads  *Heads
	Log    *slog.Logger
	// Changed is called once each of a campaign's commands can be read. It must not block.
	Changed func(id string)
}

// A Projector keeps one instance's projections.
type Projector struct {
	config Config
	store  *projections.Store

	// ctx ends, and workers are waited for, at Close.
	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	// taking guards the order of messages: one is applied at a time.
	taking sync.Mutex
	// syncing lets one round of catching up run at a time, and scrubbing one scrub.
	syncing, scrubbing sync.Mutex
	usedTokens         sync.Map // of Token, by hash

	// mu guards every field below it. It is taken after the other locks, never before.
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
func Open(ctx context.Context, c Config) (*Projector, error) {
	store, err := projections.OpenStore(c.Path)
	if err != nil {
		return nil, err
	}
	p := &Projector{
		config: c, store: store, ahead: map[uint64]bool{}, locks: map[string]*sync.Mutex{},
		unsigned: map[string]bool{}, misfits: map[string]string{},
	}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	if err := p.start(ctx); err != nil {
		p.stop()
		return nil, errors.Join(err, store.Close())
	}
	if c.Stream.Shared() {
		p.workers.Go(p.follow)
	}
	p.workers.Go(p.watch)
	return p, nil
}

func (p *Projector) start(ctx context.Context) error {
	if p.store.Outdated() {
		return ErrOutdated
	}
	state, err := p.config.Stream.State(ctx)
	if err != nil {
		return fmt.Errorf("asking NATS for the journal: %w", err)
	}
	resumes, err := p.resume(ctx, state)
	if err == nil && !resumes {
		err = p.rewind()
	}
	if err == nil {
		err = p.readUntil(ctx, state.Last)
	}
	if err != nil {
		return err
	}
	for id := range p.store.Summaries() {
		p.unsigned[id] = true
	}
	holds, err := p.holdsSignedHeads()
	if err != nil || holds && !p.wantsScrub {
		return err
	}
	return p.Scrub(ctx)
}

// resume sets the position, if the stream still holds the last command that the projections took.
// Sequences prove nothing by themselves, since a stream that has lost its end uses them again.
func (p *Projector) resume(ctx context.Context, state stream.State) (bool, error) {
	var lastID string
	var last projections.Summary
	for id, summary := range p.store.Summaries() {
		if summary.Position >= last.Position {
			lastID, last = id, summary
		}
	}
	position := p.number(positionNote)
	if p.number(suspectNote) != 0 || position > state.Last || state.Last-state.Messages != p.number(missingNote) {
		return false, p.store.Err()
	}
	if lastID == "" {
		return true, nil
	}
	m, err := p.config.Stream.Get(ctx, max(last.Position, 1))
	if err != nil || m.Campaign != lastID || m.Root != last.Tree.Root() {
		return false, ctx.Err()
	}
	p.position = min(position, last.Position)
	return true, nil
}

// rewind makes ready to take the whole stream again, which adds to the projections and changes nothing in them.
func (p *Projector) rewind() error {
	p.suspect()
	p.setNumber(positionNote, 0)
	for id := range p.store.Summaries() {
		campaign, err := p.store.Journal(id)
		if err != nil {
			return err
		}
		if err := p.store.Add(id, projections.NewMemory(campaign), 0); err != nil {
			return err
		}
	}
	return nil
}

// number reads a note. If that fails the store reports itself damaged, and is replaced.
func (p *Projector) number(name string) uint64 {
	value, _ := p.store.Note(name)
	n, _ := strconv.ParseUint(string(value), 10, 64)
	return n
}

func (p *Projector) setNumber(name string, n uint64) {
	p.store.SetNote(name, strconv.AppendUint(nil, n, 10))
}

// Store returns the projections, to read.
func (p *Projector) Store() *projections.Store { return p.store }

// Halted reports whether the stream must be opened again before it will store anything.
func (p *Projector) Halted() bool { return p.config.Stream.Halted() }

// Full reports whether NATS has no room for a command.
func (p *Projector) Full() bool { return p.config.Stream.Full() }

// Disconnected reports whether the connection to NATS is closed for good.
func (p *Projector) Disconnected() bool { return p.config.Stream.Disconnected() }

// Stale returns why the projector must be opened again, or nil. If that is
// projections.ErrCorrupt, its file must be set aside first.
func (p *Projector) Stale() error {
	if err := p.store.Err(); errors.Is(err, projections.ErrCorrupt) {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stale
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
func (p *Projector) Progress() Progress {
	p.mu.Lock()
	defer p.mu.Unlock()
	progress := Progress{Position: p.position, Last: max(p.last, p.position), Scrubbed: p.scrubbed, Unreachable: p.unreachable}
	for _, gap := range p.gaps {
		progress.Lost += gap.Last - gap.First + 1
	}
	return progress
}

func (p *Projector) stop() {
	p.mu.Lock()
	p.cancel()
	p.mu.Unlock()
	p.workers.Wait()
}

// Close stops following, and writes out the projections and the heads. No write may be under way.
func (p *Projector) Close() error {
	p.stop()
	return errors.Join(p.signHeads(), p.store.Close())
}
