package projector

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/projections"
)

var errBehind = errors.New("the projections have missed a message that the stream holds")

// Scrub reads the whole stream and the whole of the projections, checks every
// hash, and stops the campaigns that are damaged or starts those that no longer are.
func (p *Projector) Scrub(ctx context.Context) error {
	p.scrubbing.Lock()
	defer p.scrubbing.Unlock()
	return p.scrub(ctx)
}

// ScrubSoon starts a scrub in the background.
func (p *Projector) ScrubSoon() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.wantsScrub = true
}

func (p *Projector) scrubAndLog() {
	if !p.scrubbing.TryLock() {
		p.ScrubSoon()
		return
	}
	defer p.scrubbing.Unlock()
	if err := p.scrub(p.ctx); err != nil && p.ctx.Err() == nil {
		p.config.Log.Warn("checking the journal failed", "error", err)
		p.ScrubSoon()
	}
}

func (p *Projector) scrub(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.ctx, cancel)()
	p.mu.Lock()
	p.wantsScrub = false
	p.mu.Unlock()
	s, err := p.survey(ctx, nil)
	if err != nil {
		return err
	}
	// A file that cannot be written just now is no reason not to judge the stream.
	if err := p.store.Check(); errors.Is(err, projections.ErrCorrupt) {
		return err
	}
	damage, isBehind := map[string]Damage{}, false
	for id, c := range s.chains {
		found, err := p.judge(s, id)
		if err != nil {
			return err
		}
		if found.Reason != "" {
			damage[id] = found
			p.config.Log.Error("a campaign is damaged: run skald repair", "campaign", id, "title", s.held[id].Title, "reason", found.Reason)
		} else if p.store.Summary(id).Tree.Size < c.tree.Size && p.Damage(id).Reason == "" {
			isBehind = true
		}
	}
	for _, gap := range s.gaps {
		p.config.Log.Error("the journal has lost messages: run skald repair", "first", gap.First, "last", gap.Last)
	}
	state, err := p.config.Stream.State(ctx)
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// A leader that was being replaced may have denied having its last messages, so new damage gets a second look.
	if p.config.Stream.Shared() && len(damage) > len(p.damage) {
		p.wantsScrub = true
	}
	p.damage, p.gaps, p.scrubbed = damage, s.gaps, time.Now()
	if isBehind {
		p.stale = errBehind
	}
	if isBehind || p.wantsScrub || len(damage)+len(p.misfits)+len(s.gaps) > 0 {
		p.setNumber(suspectNote, 1)
	} else {
		p.setNumber(suspectNote, 0)
		p.setNumber(missingNote, state.Last-state.Messages)
	}
	return nil
}

// judge compares a campaign in the stream, the projections and the signed heads.
func (p *Projector) judge(s *survey, id string) (Damage, error) {
	c, held := s.chains[id], s.held[id].Tree
	sound, size := c.tree.Size, p.store.Summary(id).Tree.Size
	if held.Size <= sound && c.heldRoot != held.Root() {
		return Damage{fmt.Sprintf("the journal and the projections hold different events, at or before event %d", held.Size), true}, nil
	}
	claimed := c.claimed
	if checkpoint, _ := merkle.Parse(s.signed[id]); checkpoint.Size > 0 {
		holds, err := Holds(p.store, id, checkpoint.Size, checkpoint.Root)
		switch {
		case err != nil:
			return Damage{}, err
		case holds || !p.config.Heads.genuine(s.signed[id]):
		case checkpoint.Size <= size:
			return Damage{fmt.Sprintf("the journal does not match the checkpoint that was signed at event %d", checkpoint.Size), true}, nil
		default:
			claimed = max(claimed, checkpoint.Size)
		}
	}
	switch {
	case claimed > max(size, sound):
		return Damage{fmt.Sprintf("the journal is damaged from event %d on, and the projections hold only %d of the %d", sound+1, size, claimed), true}, nil
	case c.broken || held.Size > sound:
		return Damage{Reason: fmt.Sprintf("the journal is damaged from event %d on, though the projections hold all %d", sound+1, size)}, nil
	case s.doubts(c, p.number(skippedNote)):
		return Damage{fmt.Sprintf("the journal has lost a message that may have followed event %d, and no signed head says whose it was", sound), true}, nil
	}
	return Damage{}, nil
}

// Holds reports whether a store's campaign extends the one with this size and root.
func Holds(store *projections.Store, id string, size uint64, root tlog.Hash) (bool, error) {
	if tree := store.Summary(id).Tree; tree.Size <= size {
		return tree.Size == size && tree.Root() == root, nil
	}
	campaign, err := store.Journal(id)
	if err != nil {
		return false, err
	}
	held, err := tlog.TreeHash(int64(size), campaign.Hashes())
	return held == root, err
}
