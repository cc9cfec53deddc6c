package storage

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

const (
	// A write is decided again this often before it gives way to other instances' writes.
	maxDecisions = 200
	// One that is sent in parts gives way sooner, since each try leaves them in the stream for good.
	maxSendingsInParts = 3
)

// ErrOvertaken means that another instance wrote first. The turn goes on: decide again from its new Base.
var ErrOvertaken = projector.ErrOvertaken

var errOutage = problem.Unavailable.New("journal_unavailable", "The journal cannot be reached just now. Try again shortly.")

// A Turn is one writer's hold on a campaign, which need not exist yet. It must be ended.
type Turn struct {
	storage   *Storage
	campaign  *Campaign
	projector *projector.Projector
	write     *projector.Write
	decisions int
	// sendingsInParts counts the decisions of which parts were stored.
	sendingsInParts int
}

// TakeTurn waits until no other writer on this instance has the campaign.
func (s *Storage) TakeTurn(ctx context.Context, id string) (taken *Turn, err error) {
	t, queued := &Turn{storage: s, campaign: s.campaign(id)}, time.Now()
	select {
	case t.campaign.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() {
		if taken == nil {
			t.End()
		}
	}()
	// Writers that queued behind an outage are told at once, and not each after a wait of its own.
	if t.campaign.outageAt.After(queued) {
		return nil, errOutage
	}
	if t.projector, err = s.pin(); err != nil {
		return nil, err
	}
	if t.write, err = t.projector.Begin(id); err != nil {
		return nil, err
	}
	return t, nil
}

// End lets the next writer in.
func (t *Turn) End() {
	if t.projector != nil {
		t.storage.unpin()
	}
	<-t.campaign.turn
}

// Base is the campaign to decide from.
func (t *Turn) Base() projections.Journal { return t.write.Base }

// Projector is the one that the turn writes through.
func (t *Turn) Projector() *projector.Projector { return t.projector }

// Append stores the encoded events that were decided from Base, if any, whole or not at all. It takes the
// decision's refusal too, since that counts no more than events do if the campaign moved meanwhile.
func (t *Turn) Append(ctx context.Context, decided []*events.Event, refusal error) (head projections.Head, err error) {
	if refusal == nil && len(decided) > 0 {
		refusal = t.storage.checkRoom(t.projector, SizeOf(decided))
	}
	switch {
	case t.write.IsOvertaken():
		err = ErrOvertaken
	case refusal != nil:
		return head, refusal
	default:
		head, err = t.write.Append(ctx, decided)
	}
	if problem.Is(err, "write_unconfirmed") || problem.Is(err, "journal_unavailable") {
		t.campaign.outageAt = time.Now()
	}
	if !errors.Is(err, ErrOvertaken) {
		return head, err
	}
	if t.write.LeftParts() {
		t.sendingsInParts++
	}
	if t.decisions++; t.decisions == maxDecisions || t.sendingsInParts == maxSendingsInParts {
		return head, problem.Unavailable.New("campaign_busy", "Too many others are writing to this campaign. Nothing was stored: try again.")
	}
	t.write, err = t.projector.Begin(t.campaign.id)
	return head, cmp.Or(err, ErrOvertaken)
}

// SizeOf returns how many bytes the events take when stored.
func SizeOf(all []*events.Event) (size int) {
	for _, e := range all {
		size += len(e.Stored())
	}
	return size
}
