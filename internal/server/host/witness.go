package host

import (
	"context"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

var timeoutInput = []byte(`{"type":"roll.timeout"}`)

// carryOut waits until a declared roll is made, and returns the declaration and the command that made it.
func (h *Host) carryOut(ctx context.Context, c *campaign, declared []*events.Event) ([]*events.Event, error) {
	declaration := declared[len(declared)-1]
	for {
		state := c.Head().State
		if state.Pending == nil || state.Pending.ID != declaration.ID {
			break
		}
		if err := h.await(ctx, c, state.Pending); err != nil {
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
func (h *Host) awaitWitness(ctx context.Context, c *campaign) error {
	if pending := c.Head().State.Pending; pending != nil {
		return h.await(ctx, c, pending)
	}
	return ctx.Err()
}

func (h *Host) await(ctx context.Context, c *campaign, pending *projections.Pending) error {
	// Another instance's clock may be ahead, so the wait is never longer than a whole one.
	due := time.NewTimer(min(time.Until(pending.At.Add(engine.WitnessWait)), engine.WitnessWait))
	defer due.Stop()
	for changed := c.next(); isPending(c.Head().State, pending); changed = c.next() {
		select {
		case <-changed:
		case <-due.C:
			return h.timeOut(ctx, c, pending)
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
func (h *Host) timeOut(ctx context.Context, c *campaign, pending *projections.Pending) error {
	added, _, err := h.append(ctx, c, func(_ *projector.Projector, base projections.Journal) ([]*events.Event, error) {
		state := base.Head().State
		if !isPending(state, pending) {
			return nil, nil
		}
		now := time.Now()
		if due := pending.At.Add(engine.WitnessWait); now.Before(due) {
			now = due
		}
		return engine.Decide(base, state, engine.Request{Input: timeoutInput}, now, h.chance)
	})
	if len(added) > 0 {
		h.presence.missed(c.id, pending.Witness)
	}
	return err
}

// timeOutAbandoned makes the declared rolls that nobody is waiting for, as after a crash or a GM who hung up.
func (h *Host) timeOutAbandoned() {
	h.campaigns.Range(func(_, value any) bool {
		c := value.(*campaign)
		if c.stored.Load() == nil {
			return true
		}
		if state := c.Head().State; state.Pending != nil && time.Since(state.Pending.At) > engine.WitnessWait+tendInterval/2 {
			ctx, cancel := context.WithTimeout(h.ctx, tendInterval)
			defer cancel()
			if err := h.timeOut(ctx, c, state.Pending); err != nil {
				h.log.Debug("a declared roll could not be timed out", "campaign", c.id, "error", err)
			}
		}
		return true
	})
}
