package replica

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/skald-journal/skald/internal/journal"
	"github.com/skald-journal/skald/internal/problem"
)

const (
	watchInterval = time.Second
	// The follower gets this long to deliver what a reader waits for, before the reader fetches it.
	followerGrace = 25 * time.Millisecond
	// A stream that is shorter than the projections for this many watches has lost its end, not just changed its leader.
	shortWatches = 10
)

var errShort = errors.New("the stream ends before the last message that was read from it")

// follow takes other instances' messages as they come.
func (r *Replica) follow() {
	for r.ctx.Err() == nil {
		if err := r.config.Journal.Follow(r.ctx, r.Progress().Position, r.hasApplied, r.take); err != nil && r.ctx.Err() == nil {
			r.config.Log.Warn("following the journal failed", "error", err)
		}
		select {
		case <-r.ctx.Done():
		case <-time.After(watchInterval / 4):
		}
	}
}

// hasApplied saves reading a long import back. Its message arrives as its writer is told, so it gives that one a moment.
func (r *Replica) hasApplied(m journal.Message) bool {
	for range 50 {
		if r.store.Summary(m.Campaign).Position >= m.Sequence {
			return true
		}
		time.Sleep(10 * time.Millisecond)
	}
	return false
}

// watch records the heads, starts a scrub at any sign of damage, and fetches what no follower has
// delivered: on the embedded server, a write that was stored after its writer gave up.
func (r *Replica) watch() {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	var before Progress
	for short := 0; ; {
		select {
		case <-r.ctx.Done():
			return
		case <-ticker.C:
		}
		if err := r.signHeads(); err != nil {
			r.config.Log.Error("recording the signed heads failed", "error", err)
		}
		now := r.Progress()
		if r.config.Journal.Shared() || now.Position < now.Last && now.Position == before.Position {
			if short++; !errors.Is(r.CatchUp(r.ctx), errShort) {
				short = 0
			}
		}
		before = now
		r.mu.Lock()
		if short >= shortWatches {
			r.stale = errShort
		}
		if r.wantsScrub {
			r.wantsScrub = false
			r.workers.Go(r.scrubAndLog)
		}
		r.mu.Unlock()
	}
}

// Sync returns once every command that any instance has acknowledged can be read.
func (r *Replica) Sync(ctx context.Context) error {
	if !r.config.Journal.Shared() {
		return nil
	}
	return r.CatchUp(ctx)
}

// A round is one catching up, which serves all who asked before it began.
type round struct {
	done chan struct{}
	err  error
}

// CatchUp takes every message that the stream holds now.
func (r *Replica) CatchUp(ctx context.Context) error {
	r.mu.Lock()
	if r.ctx.Err() != nil {
		r.mu.Unlock()
		return unreachable(r.ctx.Err())
	}
	if r.round == nil {
		next := &round{done: make(chan struct{})}
		r.round = next
		r.workers.Go(func() { r.run(next) })
	}
	joined := r.round
	r.mu.Unlock()
	select {
	case <-joined.done:
		return joined.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *Replica) run(this *round) {
	r.syncing.Lock()
	defer r.syncing.Unlock()
	defer close(this.done)
	r.mu.Lock()
	r.round = nil
	r.mu.Unlock()
	if this.err != nil {
		return
	}
	err := r.catchUp()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.unreachable = err != nil; r.unreachable {
		this.err = unreachable(err)
		// Those who have queued meanwhile are told at once, and not after a wait of their own.
		if r.round != nil {
			r.round.err = this.err
		}
	}
}

func unreachable(cause error) error {
	advice := "Try again shortly."
	if errors.Is(cause, journal.ErrNoStream) {
		advice = "NATS does not have its stream. If that lasts, whoever runs the server must restart Skald and run skald repair."
	}
	return fmt.Errorf("%w (%w)", problem.Unavailable.New("journal_unavailable", "The journal cannot be reached just now. %s", advice), cause)
}

func (r *Replica) catchUp() error {
	before := r.Progress().Position
	state, err := r.config.Journal.State(r.ctx)
	if err != nil {
		return err
	}
	if state.Last < before {
		return errShort
	}
	if r.config.Journal.Shared() && r.await(state.Last) {
		return nil
	}
	return r.readUntil(r.ctx, state.Last)
}

// await reports whether the follower reaches a sequence within its grace.
func (r *Replica) await(sequence uint64) bool {
	for grace := time.After(followerGrace); ; {
		r.mu.Lock()
		r.last = max(r.last, sequence)
		if r.advanced == nil {
			r.advanced = make(chan struct{})
		}
		reached, advanced := r.position >= sequence, r.advanced
		r.mu.Unlock()
		if reached {
			return true
		}
		select {
		case <-advanced:
		case <-grace:
			return false
		}
	}
}

func (r *Replica) readUntil(ctx context.Context, last uint64) error {
	if err := r.config.Journal.Read(ctx, r.Progress().Position, last, r.take); err != nil {
		return err
	}
	r.taking.Lock()
	defer r.taking.Unlock()
	if r.Progress().Position < last {
		r.skip(last)
		r.advance(last)
	}
	return nil
}
