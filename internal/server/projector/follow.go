package projector

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/stream"
)

const (
	watchInterval = time.Second
	// The follower gets this long to deliver what a reader waits for, before the reader fetches it.
	followerGrace = 25 * time.Millisecond
	// A stream that is shorter than the projections for this many watches has lost its end, not just changed its leader.
	shortWatches = 10
)

// follow takes other instances' messages as they come.
func (p *Projector) follow() {
	for p.ctx.Err() == nil {
		if err := p.config.Stream.Follow(p.ctx, p.Progress().Position, p.hasApplied, p.take); err != nil && p.ctx.Err() == nil {
			p.config.Log.Warn("following the journal failed", "error", err)
		}
		select {
		case <-p.ctx.Done():
		case <-time.After(watchInterval / 4):
		}
	}
}

// hasApplied saves reading a long import back. Its message arrives as its writer is told, so it gives that one a moment.
func (p *Projector) hasApplied(m stream.Message) bool {
	for range 50 {
		if p.store.Summary(m.Campaign).Position >= m.Sequence {
			return true
		}
		time.Sleep(10 * time.Millisecond)
	}
	return false
}

// watch records the heads, starts a scrub at any sign of damage, and fetches what no follower has
// delivered: on the embedded server, a write that was stored after its writer gave up.
func (p *Projector) watch() {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	var before Progress
	for short := 0; ; {
		select {
		case <-p.ctx.Done():
			return
		case <-ticker.C:
		}
		if err := p.signHeads(); err != nil {
			p.config.Log.Error("recording the signed heads failed", "error", err)
		}
		now := p.Progress()
		if p.config.Stream.Shared() || now.Position < now.Last && now.Position == before.Position {
			if short++; !errors.Is(p.CatchUp(p.ctx), stream.ErrShort) {
				short = 0
			}
		}
		before = now
		p.mu.Lock()
		if short >= shortWatches {
			p.stale = stream.ErrShort
		}
		if p.wantsScrub {
			p.wantsScrub = false
			p.workers.Go(p.scrubAndLog)
		}
		p.mu.Unlock()
	}
}

// Sync returns once every command that any instance has acknowledged can be read.
func (p *Projector) Sync(ctx context.Context) error {
	if !p.config.Stream.Shared() {
		return nil
	}
	return p.CatchUp(ctx)
}

// A round is one catching up, which serves all who asked before it began.
type round struct {
	done chan struct{}
	err  error
}

// CatchUp takes every message that the stream holds now.
func (p *Projector) CatchUp(ctx context.Context) error {
	p.mu.Lock()
	if p.ctx.Err() != nil {
		p.mu.Unlock()
		return unreachable(p.ctx.Err())
	}
	if p.round == nil {
		next := &round{done: make(chan struct{})}
		p.round = next
		p.workers.Go(func() { p.run(next) })
	}
	joined := p.round
	p.mu.Unlock()
	select {
	case <-joined.done:
		return joined.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Projector) run(this *round) {
	p.syncing.Lock()
	defer p.syncing.Unlock()
	defer close(this.done)
	p.mu.Lock()
	p.round = nil
	p.mu.Unlock()
	if this.err != nil {
		return
	}
	err := p.catchUp()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unreachable = err != nil; p.unreachable {
		this.err = unreachable(err)
		// Those who have queued meanwhile are told at once, and not after a wait of their own.
		if p.round != nil {
			p.round.err = this.err
		}
	}
}

func unreachable(cause error) error {
	advice := "Try again shortly."
	if errors.Is(cause, stream.ErrNoStream) {
		advice = "NATS does not have its stream. If that lasts, whoever runs the server must restart Skald and run skald repair."
	}
	return fmt.Errorf("%w (%w)", problem.Unavailable.New("journal_unavailable", "The journal cannot be reached just now. %s", advice), cause)
}

func (p *Projector) catchUp() error {
	state, err := p.config.Stream.StateAtLeast(p.ctx, p.Progress().Position)
	if err != nil {
		return err
	}
	if p.config.Stream.Shared() && p.await(state.Last) {
		return nil
	}
	return p.readUntil(p.ctx, state.Last)
}

// await reports whether the follower reaches a sequence within its grace.
func (p *Projector) await(sequence uint64) bool {
	for grace := time.After(followerGrace); ; {
		p.mu.Lock()
		p.last = max(p.last, sequence)
		if p.advanced == nil {
			p.advanced = make(chan struct{})
		}
		reached, advanced := p.position >= sequence, p.advanced
		p.mu.Unlock()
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

func (p *Projector) readUntil(ctx context.Context, last uint64) error {
	if err := p.config.Stream.Read(ctx, p.Progress().Position, last, p.take); err != nil {
		return err
	}
	p.taking.Lock()
	defer p.taking.Unlock()
	if p.Progress().Position < last {
		p.skip(last)
		p.advance(last)
	}
	return nil
}
