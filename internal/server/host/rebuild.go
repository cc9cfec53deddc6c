package host

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

// Rebuilt counts what a rebuild made.
type Rebuilt struct {
	Campaigns int    `json:"campaigns"`
	Events    uint64 `json:"events"`
}

// Rebuild is Host.Rebuild for a data folder that no server is using.
func Rebuild(ctx context.Context, c Config) (Rebuilt, error) {
	h, err := Open(ctx, c)
	if err != nil {
		return Rebuilt{}, err
	}
	var rebuilt Rebuilt
	if r := h.current.Load(); h.builtAtStart {
		rebuilt, err = count(r), covers(r, holdings{})
	} else {
		rebuilt, err = h.Rebuild(ctx)
	}
	return rebuilt, errors.Join(err, h.Close())
}

// Rebuild makes the projections again from the journal, while the old ones go on
// serving. It refuses to replace projections that hold anything which the journal does not.
func (h *Host) Rebuild(ctx context.Context) (Rebuilt, error) {
	h.upkeep.Lock()
	defer h.upkeep.Unlock()
	old, err := h.synced(ctx)
	if err != nil {
		return Rebuilt{}, err
	}
	held, path := holdingsOf(old.Store()), h.path(projectionsFile+".new")
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Rebuilt{}, err
	}
	defer os.Remove(path)
	if info, err := os.Stat(h.path(projectionsFile)); err == nil {
		if err := h.checkDisk(uint64(info.Size())); err != nil {
			return Rebuilt{}, err
		}
	}
	fresh, err := h.replicaAt(ctx, path, func(string) {})
	if err != nil {
		return Rebuilt{}, err
	}
	rebuilt := count(fresh)
	if err := errors.Join(covers(fresh, held), fresh.Close()); err != nil {
		old.ScrubSoon()
		return Rebuilt{}, err
	}
	return rebuilt, h.replace(h.ctx, func() error { return os.Rename(path, h.path(projectionsFile)) })
}

func count(r *projector.Projector) (rebuilt Rebuilt) {
	for _, summary := range summaries(r) {
		rebuilt.Campaigns++
		rebuilt.Events += summary.Tree.Size
	}
	return rebuilt
}

// holdings are what projections held at one time.
type holdings struct {
	campaigns map[string]projections.Summary
	tokens    map[string]projector.Token
}

func holdingsOf(store *projections.Store) holdings {
	tokens, _ := projector.Tokens(store) // Those that cannot be read are a reason to rebuild.
	return holdings{campaigns: store.Summaries(), tokens: tokens}
}

// covers returns nil if the journal that r was built from is sound, and holds all that older projections did.
func covers(r *projector.Projector, older holdings) error {
	refuse := func(format string, args ...any) error {
		return problem.Conflict.New("journal_damaged", "Nothing was overwritten, because "+format+". Run skald repair.", args...)
	}
	for _, id := range slices.Sorted(maps.Keys(older.campaigns)) {
		tree := older.campaigns[id].Tree
		if holds, err := projector.Holds(r.Store(), id, tree.Size, tree.Root()); err != nil {
			return err
		} else if !holds {
			return refuse("the projections hold %d events of %q (%s), and the journal does not hold the same", tree.Size, older.campaigns[id].Title, id)
		}
	}
	if damaged := r.Damaged(); len(damaged) > 0 {
		id := slices.Min(slices.Collect(maps.Keys(damaged)))
		return refuse("campaign %s is damaged: %s", id, damaged[id].Reason)
	}
	if lost := r.Progress().Lost; lost > 0 {
		return refuse("the journal has lost %d of its messages", lost)
	}
	for hash, token := range older.tokens {
		if held, err := r.Token(hash); err != nil {
			return err
		} else if held.Hash == "" && older.campaigns[token.Campaign].Tree.Size > 0 {
			return refuse("the journal has lost the token of a seat in %q", older.campaigns[token.Campaign].Title)
		}
	}
	return nil
}
