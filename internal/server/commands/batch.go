package commands

import (
	"context"
	"errors"

	"github.com/oklog/ulid/v2"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/server/storage"
	"github.com/skald-journal/skald/projections"
)

// Create stores a whole new campaign of encoded events, whole or not at all, and returns its id.
func (r *Runner) Create(ctx context.Context, all []*events.Event) (string, error) {
	if len(all) == 0 {
		return "", errors.New("a campaign cannot be empty")
	}
	if _, err := r.Storage.Synced(ctx); err != nil {
		return "", err
	}
	id := ulid.Make().String()
	turn, err := r.Storage.TakeTurn(ctx, id)
	if err != nil {
		return "", err
	}
	defer turn.End()
	if _, err := turn.Append(ctx, all, nil); err != nil {
		return "", err
	}
	return id, nil
}

// A Batch decides many commands from a campaign as it stands. It may give no events, and must not call the Runner.
type Batch func(base projections.Journal) ([]*events.Event, error)

// Extend stores a batch, whole or not at all. The batch is decided again if another writer got in first.
func (r *Runner) Extend(ctx context.Context, c *storage.Campaign, batch Batch) (Receipt, error) {
	return r.ExtendOnce(ctx, c, Once{}, batch)
}

// ExtendOnce is Extend, unless the same batch was stored before.
func (r *Runner) ExtendOnce(ctx context.Context, c *storage.Campaign, once Once, batch Batch) (Receipt, error) {
	for {
		if receipt, err := r.storeBatch(ctx, c.ID(), once, batch); !errors.Is(err, errPending) {
			return receipt, err
		}
		if err := r.awaitWitness(ctx, c); err != nil {
			return Receipt{}, err
		}
	}
}

var errPending = errors.New("a declared roll is waiting for its witness")

func (r *Runner) storeBatch(ctx context.Context, id string, once Once, batch Batch) (Receipt, error) {
	turn, err := r.Storage.TakeTurn(ctx, id)
	if err != nil {
		return Receipt{}, err
	}
	defer turn.End()
	for turn.Base().Head().State.Pending == nil {
		var decided []*events.Event
		earlier, err := once.storedIn(turn.Projector().Store(), id, turn.Base())
		if earlier == 0 && err == nil {
			decided, err = batch(turn.Base())
		}
		if err == nil {
			err = once.stamp(decided)
		}
		if head, err := turn.Append(ctx, decided, err); err == nil {
			return Receipt{Events: decided, Checkpoint: r.Keys.Sign(head), Earlier: earlier}, nil
		} else if !errors.Is(err, storage.ErrOvertaken) {
			return Receipt{}, err
		}
	}
	return Receipt{}, errPending
}
