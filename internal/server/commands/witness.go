package commands

import (
	"context"
	"errors"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/server/storage"
	"github.com/skald-journal/skald/projections"
)

var timeoutInput = []byte(`{"type":"roll.timeout"}`)

// carryOut waits until a declared roll is made, and returns the declaration and the command that made it.
func (r *Runner) carryOut(ctx context.Context, c *storage.Campaign, declared []*events.Event) ([]*events.Event, error) {
	declaration := declared[len(declared)-1]
	for {
		state := c.Head().State
		if state.Pending == nil || state.Pending.ID != declaration.ID {
			break
		}
		if err := r.await(ctx, c, state.Pending); err != nil {
			return nil, err
		}
	}
	next, err := commandAt(c, declaration.Seq+1)
	if err != nil {
		return nil, err
	}
	switch next[0].Data.(type) {
	case *events.RollWitnessed, *events.WitnessMissed:
		return append(declared[:len(declared):len(declared)], next...), nil
	}
	return declared, nil
}

// awaitWitness returns once the roll that is pending now, if any, has been made.
func (r *Runner) awaitWitness(ctx context.Context, c *storage.Campaign) error {
	if pending := c.Head().State.Pending; pending != nil {
		return r.await(ctx, c, pending)
	}
	return ctx.Err()
}

func (r *Runner) await(ctx context.Context, c *storage.Campaign, pending *projections.Pending) error {
	// Another instance's clock may be ahead, so the wait is never longer than a whole one.
	due := time.NewTimer(min(time.Until(pending.At.Add(engine.WitnessWait)), engine.WitnessWait))
	defer due.Stop()
	for changed := c.Changed(); isPending(c.Head().State, pending); changed = c.Changed() {
		select {
		case <-changed:
		case <-due.C:
			return r.timeOut(ctx, c, pending)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func isPending(state *projections.State, pending *projections.Pending) bool {
	return state.Pending != nil && state.Pending.ID == pending.ID
}

// timeOut makes the roll without its witness, unless it has been made.
func (r *Runner) timeOut(ctx context.Context, c *storage.Campaign, pending *projections.Pending) error {
	turn, err := r.Storage.TakeTurn(ctx, c.ID())
	if err != nil {
		return err
	}
	defer turn.End()
	for state := turn.Base().Head().State; isPending(state, pending); state = turn.Base().Head().State {
		now := time.Now()
		if due := pending.At.Add(engine.WitnessWait); now.Before(due) {
			now = due
		}
		decided, err := engine.Decide(turn.Base(), state, engine.Request{Input: timeoutInput}, now, r.Keys.Chance)
		if _, err = turn.Append(ctx, decided, err); err == nil {
			r.Presence.Missed(c.ID(), pending.Witness)
		}
		if !errors.Is(err, storage.ErrOvertaken) {
			return err
		}
	}
	return nil
}

// TimeOutAbandoned makes the declared rolls that nobody is waiting for, as after a crash or a GM who hung up.
func (r *Runner) TimeOutAbandoned(ctx context.Context) {
	const grace, patience = time.Second / 2, time.Second
	for c := range r.Storage.Loaded() {
		if pending := c.Head().State.Pending; pending != nil && time.Since(pending.At) > engine.WitnessWait+grace {
			ctx, cancel := context.WithTimeout(ctx, patience)
			if err := r.timeOut(ctx, c, pending); err != nil {
				r.Log.Debug("a declared roll could not be timed out", "campaign", c.ID(), "error", err)
			}
			cancel()
		}
	}
}
