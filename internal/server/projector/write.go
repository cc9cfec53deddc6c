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
	maxEventSize  = 1 << 20
)

// ErrFull is the refusal of a write for which NATS has no room.
var ErrFull = problem.Unavailable.New("storage_full", "NATS has no room for this. Nothing was stored: whoever runs the server must give the journal more.")

// ErrOvertaken means that another write came first, and that this one can no longer be stored.
var ErrOvertaken = errors.New("another write came first")

// A Write is one try at adding to a campaign.
type Write struct {
	// Base is the campaign, whose head moves on if another instance writes.
	Base projections.Journal

	projector *Projector
	id        string
	// added goes on from the head that the write began at, and after is the sequence of that head's message.
	added *projections.Memory
	after uint64
	// parcel is set once it has been sent.
	parcel *stream.Parcel
}

// Begin starts a write at the campaign's present head.
func (p *Projector) Begin(id string) (*Write, error) {
	campaign, err := p.store.Journal(id)
	if err != nil {
		return nil, err
	}
	lock := p.lockOf(id)
	lock.Lock()
	defer lock.Unlock()
	return &Write{Base: campaign, projector: p, id: id, added: projections.NewMemory(campaign), after: p.store.Summary(id).Position}, nil
}

// IsOvertaken reports whether the campaign has moved since the write began.
func (w *Write) IsOvertaken() bool { return w.Base.Head().Tree.Size != w.added.Head().Tree.Size }

// LeftParts reports whether a write that failed had stored some of its parts.
func (w *Write) LeftParts() bool { return w.parcel != nil && w.parcel.Parts() > 0 }

// Append stores whole commands of encoded events, if any, all or none. It returns the head that they make, and is called once.
func (w *Write) Append(ctx context.Context, decided []*events.Event) (projections.Head, error) {
	err := checkWhole(decided)
	if err == nil {
		err = w.added.Add(decided...)
	}
	if err == nil && len(decided) > 0 {
		if err = w.projector.Damage(w.id).RefuseWrite(); err == nil {
			w.parcel = w.projector.config.Stream.Pack(message(w.id, w.added.Added(), w.added.Head()), w.after)
			err = w.projector.publish(ctx, w)
		}
	}
	if err != nil {
		return projections.Head{}, err
	}
	return w.added.Head(), nil
}

func checkWhole(decided []*events.Event) error {
	for _, e := range decided {
		if size := len(e.Stored()); size == 0 {
			return fmt.Errorf("event %d is not encoded", e.Seq)
		} else if size > maxEventSize {
			return problem.TooLarge.New("event_too_large", "Event %d would take %d bytes, and the most is %d.", e.Seq, size, maxEventSize)
		}
	}
	if n := len(decided); n > 0 && decided[n-1].Last != decided[n-1].Seq {
		return fmt.Errorf("event %d does not end its command", decided[n-1].Seq)
	}
	return nil
}

func message(id string, added []*events.Event, head projections.Head) stream.Message {
	stored := make([][]byte, len(added))
	for i, e := range added {
		stored[i] = e.Stored()
	}
	return stream.Message{Kind: stream.Commands, Campaign: id, Events: stored, Size: head.Tree.Size, Root: head.Tree.Root()}
}

// publish sends the same message until it is stored or overtaken, so that a lost answer never draws dice twice.
func (p *Projector) publish(ctx context.Context, w *Write) error {
	// A sender who hangs up must not leave it unknown whether the write was stored.
	ctx = context.WithoutCancel(ctx)
	id, added, parcel, giveUp := w.id, w.added, w.parcel, time.Now().Add(writePatience)
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		parts := parcel.Parts()
		sequences, err := parcel.Send(ctx)
		if err == nil {
			p.commit(id, added, sequences)
			return nil
		}
		if isRefusal(err) && !parcel.MayBeStored() {
			return writeProblem(err)
		}
		if parcel.Parts() > parts {
			giveUp = time.Now().Add(writePatience)
		}
		behind := p.CatchUp(ctx)
		hasMoved, isOver := behind == nil && p.store.Summary(id).Position != w.after, time.Now().After(giveUp) || p.Halted()
		switch {
		case hasMoved && parcel.MayBeStored():
			return p.findOwn(id, added.Added()[len(added.Added())-1])
		case hasMoved:
			return ErrOvertaken
		case isOver && parcel.MayBeStored():
			return unconfirmed(err)
		case isOver:
			if behind == nil && stream.Moved(err) != nil {
				p.suspect()
			}
			return unreachable(err)
		}
		time.Sleep(pause/2 + rand.N(pause))
	}
}

func isRefusal(err error) bool {
	return errors.Is(err, stream.ErrFull) || errors.Is(err, stream.ErrRefused)
}

// writeProblem is what a sender is told of a write that the stream did not take.
func writeProblem(err error) error {
	switch {
	case errors.Is(err, stream.ErrFull):
		return ErrFull
	case errors.Is(err, stream.ErrRefused):
		return problem.Unavailable.New("write_refused", "%v. Nothing was stored: whoever runs the server must change NATS's settings.", err)
	}
	return unreachable(err)
}

func unconfirmed(cause error) error {
	return fmt.Errorf("%w (%w)", problem.Unavailable.New("write_unconfirmed",
		"The journal did not confirm this in time, so it may or may not be stored.[[ Send a command again with the same Idempotency-Key. Look before you send anything else again.]]"), cause)
}

// findOwn returns nil if the campaign holds e, which its salt makes unlike any other event.
func (p *Projector) findOwn(id string, e *events.Event) error {
	campaign, err := p.store.Journal(id)
	if err != nil {
		return unconfirmed(err)
	}
	if campaign.Head().Tree.Size < e.Seq {
		return ErrOvertaken
	}
	held, err := campaign.Event(e.Seq)
	if err != nil {
		return unconfirmed(err)
	}
	if held.Leaf() != e.Leaf() {
		return ErrOvertaken
	}
	return nil
}

// commit applies a write that the stream has confirmed, without waiting to read it back.
func (p *Projector) commit(id string, added *projections.Memory, sequences []uint64) {
	lock := p.lockOf(id)
	lock.Lock()
	defer lock.Unlock()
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
