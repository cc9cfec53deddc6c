package host

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/skald-journal/skald/internal/server/folder"
	"github.com/skald-journal/skald/internal/server/upkeep"
)

// Restore adds a backup to a data folder that no server is using. A new folder takes the backup's key and owner's token.
func Restore(ctx context.Context, c Config, file *io.SectionReader) (report upkeep.RestoreReport, err error) {
	from, err := upkeep.OpenRestorable(file)
	if err != nil {
		return report, err
	}
	c.inherit = from.Key
	h, err := Open(ctx, c)
	if err != nil {
		return report, err
	}
	if from.OwnerToken != "" {
		_, err = h.Folder.OwnerTokenOr(from.OwnerToken)
	}
	if err == nil {
		report, err = h.Upkeep.Restore(ctx, from)
	}
	return report, errors.Join(err, h.Close())
}

// BackupFromCopy gives keep a backup of a data folder that cannot be written, and that no server is using.
// NATS cannot read its files without writing beside them, so it runs on a copy.
func BackupFromCopy(ctx context.Context, c Config, keep func(backup io.Reader) error) error {
	original := folder.Folder{Dir: c.Data}
	// If the lock cannot even be made, nobody holds it.
	if lock, err := original.Lock(); err == nil {
		defer lock.Close()
	} else if errors.Is(err, folder.ErrLocked) {
		return err
	}
	if err := original.CheckPlace(c.NATS != ""); err != nil {
		return err
	}
	copied, remove, err := original.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	c.Data, c.original = copied.Dir, original.Dir
	h, err := Open(ctx, c)
	if err != nil {
		return err
	}
	defer h.Close()
	from, to := io.Pipe()
	var writing sync.WaitGroup
	writing.Go(func() { to.CloseWithError(h.Upkeep.Backup(ctx, to)) })
	defer writing.Wait()
	defer from.Close()
	return keep(from)
}

// Rebuild makes the projections again in a data folder that no server is using.
func Rebuild(ctx context.Context, c Config) (rebuilt upkeep.Rebuilt, err error) {
	h, err := Open(ctx, c)
	if err != nil {
		return rebuilt, err
	}
	if h.builtAtStart {
		rebuilt, err = h.Upkeep.Built()
	} else {
		rebuilt, err = h.Upkeep.Rebuild(ctx)
	}
	return rebuilt, errors.Join(err, h.Close())
}
