package projector

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/projections"
)

const (
	// A write is sent again for this long before its sender is told that it failed.
	writePatience = 3 * time.Second
	// A write is decided again this often before it gives way to other instances' writes.
	maxDecisions = 200
	maxEventSize = 1 << 20
)

// ErrFull is the refusal of a write for which NATS has no room.
var ErrFull = problem.Unavailable.New("storage_full", "The journal's storage is full. Nothing was stored: free some space and try again.")

// errOvertaken means that another write came first, and that this one can no longer be stored.
var errOvertaken = errors.New("another write came first")

// A Build returns the encoded events that are to follow a campaign's head, if any.
type Build func(base projections.Journal) ([]*events.Event, error)

// Append stores what build returns, whole or not at all, and returns it with the
// head that it makes. It calls build again whenever another writer got in first.
func (p *Projector) Append(ctx context.Context, id string, build Build) ([]*events.Event, projections.Head, error) {
	for range maxDecisions {
		added, after, err := p.draft(id, build)
		if err == nil && len(added.Added()) > 0 {
			if err = p.Damage(id).RefuseWrite(); err == nil {
				err = p.publish(ctx, id, added, after)
			}
		}
		if err == nil {
			return added.Added(), added.Head(), nil
		}
		if !errors.Is(err, errOvertaken) {
			return nil, projections.Head{}, err
		}
	}
	return nil, projections.Head{}, problem.Unavailable.New("campaign_busy", "Too many others are writing to this campaign. Nothing was stored: try again.")
}

// draft returns the built events folded onto the campaign, and the sequence of the message that they follow.
func (p *Projector) draft(id string, build Build) (*projections.Memory, uint64, error) {
	campaign, err := p.store.Journal(id)
	if err != nil {
		return nil, 0, err
	}
	lock := p.lock(id)
	added, after := projections.NewMemory(campaign), p.store.Summary(id).Position
	lock.Unlock()
	built, err := build(campaign)
	// A refusal counts no more than a decision does, if the campaign moved while it was being made.
	if campaign.Head().Tree.Size != added.Head().Tree.Size {
		return nil, 0, errOvertaken
	}
	if err != nil {
		return nil, 0, err
	}
	for _, e := range built {
		if size := len(e.Stored()); size == 0 {
			return nil, 0, fmt.Errorf("event %d is not encoded", e.Seq)
		} else if size > maxEventSize {
			return nil, 0, problem.TooLarge.New("event_too_large", "Event %d would take %d bytes, and the most is %d.", e.Seq, size, maxEventSize)
		}
	}
	if n := len(built); n > 0 && built[n-1].Last != built[n-1].Seq {
		return nil, 0, fmt.Errorf("event %d does not end its command", built[n-1].Seq)
	}
	return added, after, added.Add(built...)
}

func message(id string, added []*events.Event, head projections.Head) stream.Message {
	stored := make([][]byte, len(added))
	for i, e := range added {
		stored[i] = e.Stored()
	}
	return stream.Message{Kind: stream.Commands, Campaign: id, Events: stored, Size: head.Tree.Size, Root: head.Tree.Root()}
}

// publish sends the same message until it is stored or overtaken, so that a lost answer never draws dice twice.
func (p *Projector) publish(ctx context.Context, id string, added *projections.Memory, after uint64) error {
	// A sender who hangs up must not leave it unknown whether the write was stored.
	ctx = context.WithoutCancel(ctx)
	m, giveUp := message(id, added.Added(), added.Head()), time.Now().Add(writePatience)
	for pause, unanswered := time.Millisecond, false; ; pause = min(2*pause, 100*time.Millisecond) {
		sequences, err := p.config.Stream.Append(ctx, m, after)
		if err == nil {
			p.commit(id, added, sequences)
			return nil
		}
		if errors.Is(err, stream.ErrFull) && !unanswered {
			return ErrFull
		}
		unanswered = unanswered || stream.Moved(err) == nil
		behind := p.CatchUp(ctx)
		if behind == nil && p.store.Summary(id).Position != after {
			return p.findOwn(id, added.Added()[len(added.Added())-1])
		}
		if time.Now().After(giveUp) || p.Halted() {
			if behind == nil && !unanswered {
				p.suspect()
			}
			return unconfirmed(err)
		}
		time.Sleep(pause/2 + rand.N(pause))
	}
}

func unconfirmed(cause error) error {
	return fmt.Errorf("%w (%w)", problem.Unavailable.New("write_unconfirmed",
		"The journal did not confirm this in time, so it may or may not be stored. Send a command again with the same Idempotency-Key. Look before you send anything else again."), cause)
}

// findOwn returns nil if the campaign holds e, which its salt makes unlike any other event.
func (p *Projector) findOwn(id string, e *events.Event) error {
	campaign, err := p.store.Journal(id)
	if err != nil {
		return unconfirmed(err)
	}
	if campaign.Head().Tree.Size < e.Seq {
		return errOvertaken
	}
	held, err := campaign.Event(e.Seq)
	if err != nil {
		return unconfirmed(err)
	}
	if held.Leaf() != e.Leaf() {
		return errOvertaken
	}
	return nil
}

// commit applies a write that the stream has confirmed, without waiting to read it back.
func (p *Projector) commit(id string, added *projections.Memory, sequences []uint64) {
	defer p.lock(id).Unlock()
	if sequence := sequences[len(sequences)-1]; p.store.Summary(id).Position < sequence {
		if err := p.add(id, added, sequence); err != nil {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.stale = err
			return
		}
	}
	p.wrote(sequences...)
}
