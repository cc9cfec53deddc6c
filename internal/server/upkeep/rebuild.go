package upkeep

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/skald-journal/skald/internal/server/folder"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/internal/server/storage"
)

// Rebuilt counts what a rebuild made.
type Rebuilt struct {
	Campaigns int    `json:"campaigns"`
	Events    uint64 `json:"events"`
}

// Rebuild makes the projections again from the stream, while the old ones go on
// serving. It refuses to replace projections that hold anything which the stream does not.
func (k *Keeper) Rebuild(ctx context.Context) (Rebuilt, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	old, err := k.Storage.Synced(ctx)
	if err != nil {
		return Rebuilt{}, err
	}
	held, path := storage.HoldingsOf(old.Store()), k.Folder.Path(folder.ProjectionsFile+".new")
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Rebuilt{}, err
	}
	defer os.Remove(path)
	if info, err := os.Stat(k.Folder.Path(folder.ProjectionsFile)); err == nil {
		if err := k.Folder.CheckRoom(uint64(info.Size())); err != nil {
			return Rebuilt{}, err
		}
	}
	fresh, err := k.Storage.Project(ctx, path)
	if err != nil {
		return Rebuilt{}, err
	}
	rebuilt := count(fresh)
	if err := errors.Join(storage.Covers(fresh, held), fresh.Close()); err != nil {
		old.ScrubSoon()
		return Rebuilt{}, err
	}
	return rebuilt, k.Storage.Replace(func() error { return os.Rename(path, k.Folder.Path(folder.ProjectionsFile)) })
}

// Built is Rebuild for projections that have only just been made from nothing.
func (k *Keeper) Built() (Rebuilt, error) {
	p := k.Storage.Current()
	return count(p), storage.Covers(p, storage.Holdings{})
}

func count(p *projector.Projector) (rebuilt Rebuilt) {
	rebuilt.Campaigns, rebuilt.Events = storage.Count(p)
	return rebuilt
}
