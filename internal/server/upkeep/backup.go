package upkeep

import (
	"context"
	"errors"
	"io"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/backup"
	"github.com/skald-journal/skald/internal/server/keys"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/internal/server/storage"
	"github.com/skald-journal/skald/projections"
)

// Backup writes the key, the tokens' hashes, and each campaign as it stood after one
// whole command. It holds all that was acknowledged before the call, and play goes on meanwhile.
func (k *Keeper) Backup(ctx context.Context, out io.Writer) error {
	p, err := k.Storage.Synced(ctx)
	if err != nil {
		return err
	}
	held := storage.Summaries(p)
	tokens, err := projector.Tokens(p.Store())
	if err != nil {
		return err
	}
	owner, _ := k.Secrets.OwnerToken()
	m := backup.Manifest{Made: time.Now().UTC().Truncate(time.Second), Key: k.Keys.Key.String(), OwnerToken: owner}
	for _, hash := range slices.Sorted(maps.Keys(tokens)) {
		if held[tokens[hash].Campaign].Tree.Size > 0 {
			m.Tokens = append(m.Tokens, tokens[hash])
		}
	}
	for _, id := range slices.Sorted(maps.Keys(held)) {
		s := held[id]
		c := backup.Campaign{ID: id, Title: s.Title, Checkpoint: k.Keys.Signer.Sign(merkle.Checkpoint{Origin: s.Origin, Size: s.Tree.Size, Root: s.Tree.Root()})}
		if damage := p.Damage(id); damage.Unreadable {
			c.Incomplete = damage.Reason
		}
		m.Campaigns = append(m.Campaigns, c)
	}
	return backup.Write(out, m, func(c backup.Campaign) iter.Seq2[*events.Event, error] {
		campaign, err := p.Store().Journal(c.ID)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return func(yield func(*events.Event, error) bool) { yield(nil, err) }
		}
		return campaign.Scan(projections.Query{Until: held[c.ID].Tree.Size})
	})
}

// CheckBackup reads a whole backup, and returns it if every campaign matches its signed checkpoint.
func CheckBackup(file *io.SectionReader) (*backup.Reader, error) {
	from, verifierKey, err := openBackup(file)
	for i := 0; err == nil && i < len(from.Campaigns); i++ {
		_, err = from.Events(from.Campaigns[i], verifierKey)
	}
	return from, err
}

func openBackup(file *io.SectionReader) (from *backup.Reader, verifierKey string, err error) {
	if from, err = backup.Open(file); err != nil {
		return nil, "", err
	}
	key, ok := keys.Parse(from.Key)
	if !ok {
		return nil, "", problem.Malformed.New("bad_backup", "The backup's key is not 64 hex digits.")
	}
	return from, key.Ring().Signer.Key(), nil
}
