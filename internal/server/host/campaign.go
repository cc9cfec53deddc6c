package host

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/oklog/ulid/v2"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/projections"
)

// A campaign is a Journal that stays live when the projections behind it are replaced.
type campaign struct {
	id     string
	stored atomic.Pointer[projections.Journal]
	// turn is held by the one writer that is deciding, so that writers on one instance never race.
	turn chan struct{}
	// outage is the last write that could not reach the journal. The turn guards it.
	outage   error
	outageAt time.Time

	mu      sync.Mutex
	changed chan struct{}
}

func (c *campaign) journal() projections.Journal { return *c.stored.Load() }

func (c *campaign) Head() projections.Head                  { return c.journal().Head() }
func (c *campaign) Event(seq uint64) (*events.Event, error) { return c.journal().Event(seq) }
func (c *campaign) Mark(seq uint64) events.Mark             { return c.journal().Mark(seq) }
func (c *campaign) Find(id string) (uint64, error)          { return c.journal().Find(id) }
func (c *campaign) Hashes() tlog.HashReader                 { return c.journal().Hashes() }

func (c *campaign) Snapshot(seq uint64) (*projections.State, error) { return c.journal().Snapshot(seq) }

func (c *campaign) Scan(q projections.Query) iter.Seq2[*events.Event, error] {
	return c.journal().Scan(q)
}

func (c *campaign) next() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.changed == nil {
		c.changed = make(chan struct{})
	}
	return c.changed
}

func (c *campaign) announce() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

func (h *Host) campaign(id string) *campaign {
	c, found := h.campaigns.Load(id)
	if !found {
		c, _ = h.campaigns.LoadOrStore(id, &campaign{id: id, turn: make(chan struct{}, 1)})
	}
	return c.(*campaign)
}

func (h *Host) announce(id string) {
	if c, found := h.campaigns.Load(id); found {
		c.(*campaign).announce()
	}
}

// find returns a campaign that can be read, with every acknowledged command in it.
func (h *Host) find(ctx context.Context, id string) (*campaign, error) {
	if !stream.ValidID(id) {
		return nil, errNoCampaign(id)
	}
	r, err := h.synced(ctx)
	if err != nil {
		return nil, err
	}
	return h.load(r, id)
}

func (h *Host) load(r *projector.Projector, id string) (*campaign, error) {
	if err := r.Damage(id).RefuseRead(); err != nil {
		return nil, err
	}
	if r.Store().Summary(id).Tree.Size == 0 {
		return nil, errNoCampaign(id)
	}
	c := h.campaign(id)
	if c.stored.Load() != nil {
		return c, nil
	}
	// The gate keeps the replica from being replaced before the campaign points into it.
	return c, h.writing(func(r *projector.Projector) error {
		stored, err := r.Store().Journal(id)
		if err == nil {
			c.stored.Store(&stored)
		}
		return err
	})
}

func errNoCampaign(id string) error {
	return problem.NotFound.New("no_such_campaign", "There is no campaign %.40q.", id)
}

// Journal returns a campaign with every command that any instance has
// acknowledged. It is safe for concurrent use, and its head moves on.
func (h *Host) Journal(ctx context.Context, id string) (projections.Journal, error) {
	c, err := h.find(ctx, id)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Changed returns a channel that is closed at the campaign's next command, or sooner. Ask for it before reading the head.
func (h *Host) Changed(id string) <-chan struct{} { return h.campaign(id).next() }

// A Summary is one line in the list of campaigns.
type Summary struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Ruleset  string    `json:"ruleset"`
	Origin   string    `json:"origin"`
	Seq      uint64    `json:"seq"`
	At       time.Time `json:"at"`
	Closed   bool      `json:"closed"`
	ReadOnly bool      `json:"read_only"`
	// Damage says why the campaign is stopped, if it is.
	Damage string `json:"damage,omitempty"`
}

// Campaigns lists every campaign, closed and damaged ones too, oldest first.
func (h *Host) Campaigns(ctx context.Context) ([]Summary, error) {
	r, err := h.synced(ctx)
	if err != nil {
		return nil, err
	}
	held := summaries(r)
	list := make([]Summary, 0, len(held))
	for id, s := range held {
		if s.Tree.Size == 0 {
			// Nothing is left of it but its id, which says when it began.
			s.Title, s.At = "(title lost)", ulid.MustParse(id).Timestamp().UTC()
		}
		list = append(list, Summary{
			ID: id, Title: s.Title, Ruleset: s.Ruleset, Origin: s.Origin, Seq: s.Tree.Size, At: s.At,
			Closed: s.Closed, ReadOnly: s.ReadOnly, Damage: r.Damage(id).Reason,
		})
	}
	slices.SortFunc(list, func(a, b Summary) int { return cmp.Compare(a.ID, b.ID) })
	return list, nil
}

// summaries has the campaigns that hold events, and those that should.
func summaries(r *projector.Projector) map[string]projections.Summary {
	held := r.Store().Summaries()
	maps.DeleteFunc(held, func(_ string, s projections.Summary) bool { return s.Tree.Size == 0 })
	for id := range r.Damaged() {
		held[id] = r.Store().Summary(id)
	}
	return held
}
