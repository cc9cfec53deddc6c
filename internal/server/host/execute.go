package host

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"reflect"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

// A Receipt acknowledges events that are durable.
type Receipt struct {
	Events []*events.Event
	// Checkpoint is signed, and covers the events. After a resend it may cover later ones too.
	Checkpoint string
}

// Execute decides a seat's command and stores its events. With an idempotency key
// it does so once, however often it is called. An empty seat is the server itself.
func (h *Host) Execute(ctx context.Context, id, seat string, input []byte, idempotencyKey string) (Receipt, error) {
	c, err := h.find(ctx, id)
	if err != nil {
		return Receipt{}, err
	}
	request := engine.Request{Seat: seat, Input: input, Key: digest(seat, idempotencyKey)}
	decided, head, err := h.decide(ctx, c, request)
	for problem.Is(err, "roll_pending") {
		if err = h.awaitWitness(ctx, c); err == nil {
			decided, head, err = h.decide(ctx, c, request)
		}
	}
	if err != nil {
		return Receipt{}, err
	}
	if _, isDeclared := decided[len(decided)-1].Data.(*events.RollDeclared); isDeclared {
		if decided, err = h.carryOut(ctx, c, decided); err != nil {
			return Receipt{}, err
		}
		head = c.Head()
	}
	return Receipt{Events: decided, Checkpoint: h.Sign(head)}, nil
}

// decide returns the request's events, whether they are stored now or were before.
func (h *Host) decide(ctx context.Context, c *campaign, request engine.Request) ([]*events.Event, projections.Head, error) {
	var earlier []*events.Event
	added, head, err := h.append(ctx, c, func(r *projector.Projector, base projections.Journal) (_ []*events.Event, err error) {
		if earlier, err = sentBefore(r.Store(), c.id, base, request); earlier != nil || err != nil {
			return nil, err
		}
		state := base.Head().State
		request.Witness = h.presence.witness(c.id, state)
		return engine.Decide(base, state, request, time.Now(), h.chance)
	})
	if earlier != nil {
		added = earlier
	}
	return added, head, err
}

// digest keeps seats' keys apart, and of one length.
func digest(seat, idempotencyKey string) string {
	if idempotencyKey == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(seat + "\n" + idempotencyKey))
	return base64.RawURLEncoding.EncodeToString(sum[:18])
}

// sentBefore returns the events of the command that has the request's key, or nil.
func sentBefore(store *projections.Store, id string, past projections.Past, request engine.Request) ([]*events.Event, error) {
	if request.Key == "" {
		return nil, nil
	}
	seq, err := store.Keyed(id, request.Key)
	if err != nil || seq == 0 {
		return nil, err
	}
	command, err := commandAt(past, seq)
	if err != nil {
		return nil, err
	}
	if !sameJSON(command[len(command)-1].Command.Input, request.Input) {
		return nil, problem.Conflict.New("idempotency_key_reused", "This Idempotency-Key was used for another command, at event %d. Give each command a key of its own.", seq)
	}
	return command, nil
}

// commandAt returns the events of the command that holds seq.
func commandAt(past projections.Past, seq uint64) (command []*events.Event, err error) {
	held, err := past.Event(seq)
	if err != nil {
		return nil, err
	}
	for e, err := range projections.Range(past, held.First, held.Last) {
		if err != nil {
			return nil, err
		}
		command = append(command, e)
	}
	return command, nil
}

func sameJSON(a, b []byte) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}

// Create stores a whole new campaign of encoded events, whole or not at all, and returns its id.
func (h *Host) Create(ctx context.Context, all []*events.Event) (id string, err error) {
	id = ulid.Make().String()
	if err := h.create(ctx, id, all); err != nil {
		return "", err
	}
	return id, nil
}

func (h *Host) create(ctx context.Context, id string, all []*events.Event) error {
	if len(all) == 0 {
		return errors.New("a campaign cannot be empty")
	}
	if _, err := h.synced(ctx); err != nil {
		return err
	}
	_, _, err := h.append(ctx, h.campaign(id), func(*projector.Projector, projections.Journal) ([]*events.Event, error) { return all, nil })
	return err
}

// Extend stores many commands at once, whole or not at all. It calls build again
// if another writer got in first. build may return no events, and must not call the Host.
func (h *Host) Extend(ctx context.Context, id string, build func(base projections.Journal) ([]*events.Event, error)) (Receipt, error) {
	c, err := h.find(ctx, id)
	for err == nil {
		var added []*events.Event
		var head projections.Head
		added, head, err = h.append(ctx, c, func(_ *projector.Projector, base projections.Journal) ([]*events.Event, error) {
			if base.Head().State.Pending != nil {
				return nil, errPending
			}
			return build(base)
		})
		if err == nil {
			return Receipt{Events: added, Checkpoint: h.Sign(head)}, nil
		}
		if errors.Is(err, errPending) {
			err = h.awaitWitness(ctx, c)
		}
	}
	return Receipt{}, err
}

var errPending = errors.New("a declared roll is waiting for its witness")

type build func(r *projector.Projector, base projections.Journal) ([]*events.Event, error)

// append waits for the campaign's turn, and stores what build returns.
func (h *Host) append(ctx context.Context, c *campaign, build build) (added []*events.Event, head projections.Head, err error) {
	queued := time.Now()
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, head, ctx.Err()
	}
	// Writers that queued behind an outage are told at once, and not each after a wait of its own.
	if c.outageAt.After(queued) {
		return nil, head, c.outage
	}
	err = h.writing(func(r *projector.Projector) error {
		added, head, err = r.Append(ctx, c.id, func(base projections.Journal) ([]*events.Event, error) {
			built, err := build(r, base)
			if err != nil || len(built) == 0 {
				return nil, err
			}
			return built, h.checkRoom(r, storedSize(built))
		})
		return err
	})
	if problem.Is(err, "write_unconfirmed") {
		c.outage, c.outageAt = err, time.Now()
	}
	return added, head, err
}

func storedSize(all []*events.Event) (size int) {
	for _, e := range all {
		size += len(e.Stored())
	}
	return size
}
