// Package commands is the write path: it takes a campaign's turn, has the engine decide, and appends the events.
package commands

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/keys"
	"github.com/skald-journal/skald/internal/server/presence"
	"github.com/skald-journal/skald/internal/server/storage"
	"github.com/skald-journal/skald/internal/server/tokens"
	"github.com/skald-journal/skald/projections"
)

// A Runner carries out commands. It is safe for concurrent use.
type Runner struct {
	Storage  *storage.Storage
	Keys     keys.Ring
	Presence *presence.Roster
	Log      *slog.Logger

	// creating is held between looking for a resent campaign and storing it.
	creating sync.Mutex
}

// A Receipt acknowledges events that are durable.
type Receipt struct {
	Events []*events.Event
	// Checkpoint is signed, and covers the events. After a resend it may cover later ones too.
	Checkpoint string
	// Earlier is how many events a resent batch had added. It then has no Events.
	Earlier int
}

// Execute decides a seat's command and stores its events. With an idempotency key
// it does so once, however often it is called. An empty seat is the server itself.
func (r *Runner) Execute(ctx context.Context, c *storage.Campaign, by tokens.Bearer, input []byte, idempotencyKey string) (Receipt, error) {
	request := engine.Request{Seat: by.Seat, Input: input, Key: digest(by.Seat, idempotencyKey)}
	decided, head, err := r.store(ctx, c, by, request)
	for problem.Is(err, "roll_pending") {
		if err = r.awaitWitness(ctx, c); err == nil {
			decided, head, err = r.store(ctx, c, by, request)
		}
	}
	if err != nil {
		return Receipt{}, err
	}
	if _, isDeclared := decided[len(decided)-1].Data.(*events.RollDeclared); isDeclared {
		if decided, err = r.carryOut(ctx, c, decided); err != nil {
			return Receipt{}, err
		}
		head = c.Head()
	}
	return Receipt{Events: decided, Checkpoint: r.Keys.Sign(head)}, nil
}

// store returns the request's events, whether they are stored now or were before.
func (r *Runner) store(ctx context.Context, c *storage.Campaign, by tokens.Bearer, request engine.Request) ([]*events.Event, projections.Head, error) {
	turn, err := r.Storage.TakeTurn(ctx, c.ID())
	if err != nil {
		return nil, projections.Head{}, err
	}
	defer turn.End()
	for {
		var earlier, decided []*events.Event
		state := turn.Base().Head().State
		err := by.Check(state)
		if err == nil {
			earlier, err = sentBefore(turn.Projector().Store(), c.ID(), turn.Base(), request)
		}
		if earlier == nil && err == nil {
			request.Witness = r.Presence.Witness(c.ID(), state, request.Seat)
			decided, err = engine.Decide(turn.Base(), state, request, time.Now(), r.Keys.Chance)
		}
		if head, err := turn.Append(ctx, decided, err); !errors.Is(err, storage.ErrOvertaken) {
			return append(earlier, decided...), head, err
		}
	}
}
