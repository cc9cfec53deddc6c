package commands

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/storage"
	"github.com/skald-journal/skald/projections"
)

// Once names a batch of commands, so that it is stored once however often it is sent. The zero Once names nothing.
// The batch's last command holds it in its key, as KEY.BODY.EVENTS, of which the store looks up the first part.
type Once struct{ key, body string }

// NewOnce names a batch by its sender's idempotency key, which may be empty, and its request's body.
func NewOnce(seat, idempotencyKey string, body []byte) Once {
	if idempotencyKey == "" {
		return Once{}
	}
	return Once{key: digest(seat, idempotencyKey), body: digest(idempotencyKey, fmt.Sprintf("%x", sha256.Sum256(body)))}
}

func (o Once) stamp(batch []*events.Event) error {
	if o.key == "" || len(batch) == 0 {
		return nil
	}
	last := batch[len(batch)-1]
	last.Command.Key = fmt.Sprint(o.key, ".", o.body, ".", len(batch))
	return last.Encode()
}

// storedIn returns how many events the batch added to a campaign, or 0 if it is not there.
func (o Once) storedIn(store *projections.Store, id string, past projections.Past) (int, error) {
	if o.key == "" {
		return 0, nil
	}
	seq, err := store.Keyed(id, o.key)
	if err != nil || seq == 0 {
		return 0, err
	}
	last, err := past.Event(seq)
	if err != nil {
		return 0, err
	}
	if count, isSame := strings.CutPrefix(last.Command.Key, o.key+"."+o.body+"."); isSame {
		return strconv.Atoi(count)
	}
	return 0, keyReused(seq)
}

func keyReused(seq uint64) error {
	return problem.Conflict.New("idempotency_key_reused",
		"[[This Idempotency-Key was used for another command, at event %d. Give each command a key of its own|Something else was already sent in this one's place]].", seq)
}

// CreateOnce is Create for a campaign that build makes, unless the same was made before. It returns the campaign either way.
func (r *Runner) CreateOnce(ctx context.Context, once Once, build func() ([]*events.Event, error)) (*storage.Campaign, error) {
	if made, err := r.created(ctx, once); made != nil || err != nil {
		return made, err
	}
	all, err := build()
	if err != nil {
		return nil, err
	}
	if once.key != "" {
		r.creating.Lock()
		defer r.creating.Unlock()
		if made, err := r.created(ctx, once); made != nil || err != nil {
			return made, err
		}
	}
	if err := once.stamp(all); err != nil {
		return nil, err
	}
	id, err := r.Create(ctx, all)
	if err != nil {
		return nil, err
	}
	return r.Storage.Held(id)
}

// latestCampaigns bounds the search for a resent campaign, since looking in one loads it.
const latestCampaigns = 100

func (r *Runner) created(ctx context.Context, once Once) (*storage.Campaign, error) {
	if once.key == "" {
		return nil, nil
	}
	p, err := r.Storage.Synced(ctx)
	if err != nil {
		return nil, err
	}
	ids := slices.Sorted(maps.Keys(storage.Summaries(p)))
	for _, id := range ids[max(len(ids)-latestCampaigns, 0):] {
		// A damaged campaign must not keep new ones from being made.
		if campaign, err := r.Storage.Held(id); err == nil {
			if added, err := once.storedIn(p.Store(), id, campaign); added > 0 || problem.From(err) != nil {
				return campaign, err
			}
		}
	}
	return nil, nil
}
