package host

import (
	"context"
	"errors"
	"io"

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
