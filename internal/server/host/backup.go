package host

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/backup"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

// OwnerTokenFile is where a data folder keeps the owner's token, which backups carry along.
const OwnerTokenFile = "owner-token"

// Backup writes the key, the tokens' hashes, and each campaign as it stood after one
// whole command. It holds all that was acknowledged before the call, and play goes on meanwhile.
func (h *Host) Backup(ctx context.Context, out io.Writer) error {
	r, err := h.synced(ctx)
	if err != nil {
		return err
	}
	held := summaries(r)
	tokens, err := projector.Tokens(r.Store())
	if err != nil {
		return err
	}
	owner, _ := os.ReadFile(h.path(OwnerTokenFile))
	m := backup.Manifest{Made: time.Now().UTC().Truncate(time.Second), Key: h.key.String(), OwnerToken: strings.TrimSpace(string(owner))}
	for _, hash := range slices.Sorted(maps.Keys(tokens)) {
		if held[tokens[hash].Campaign].Tree.Size > 0 {
			m.Tokens = append(m.Tokens, tokens[hash])
		}
	}
	for _, id := range slices.Sorted(maps.Keys(held)) {
		s := held[id]
		c := backup.Campaign{ID: id, Title: s.Title, Checkpoint: h.signer.Sign(merkle.Checkpoint{Origin: s.Origin, Size: s.Tree.Size, Root: s.Tree.Root()})}
		if damage := r.Damage(id); damage.Unreadable {
			c.Incomplete = damage.Reason
		}
		m.Campaigns = append(m.Campaigns, c)
	}
	return backup.Write(out, m, func(c backup.Campaign) iter.Seq2[*events.Event, error] {
		campaign, err := r.Store().Journal(c.ID)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return func(yield func(*events.Event, error) bool) { yield(nil, err) }
		}
		return campaign.Scan(projections.Query{Until: held[c.ID].Tree.Size})
	})
}

// What became of a campaign in a backup.
const (
	// Restored campaigns were missing, or ended sooner than in the backup.
	Restored = "restored"
	// Present campaigns already held all that the backup does.
	Present = "present"
	// Skipped campaigns were left as they were, for the reason given.
	Skipped = "skipped"
)

// A Restoration is what Restore did with one campaign.
type Restoration struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Events  uint64 `json:"events"`
	Outcome string `json:"outcome"`
	Reason  string `json:"reason,omitempty"`
}

// A RestoreReport is what Restore did.
type RestoreReport struct {
	Made      time.Time     `json:"made"`
	Campaigns []Restoration `json:"campaigns"`
	// OtherKey is set if the server's key is not the backup's. Restored campaigns record the change.
	OtherKey bool `json:"other_key"`
}

// Restore is Host.Restore for a data folder that no server is using. A new folder takes the backup's key and owner's token.
func Restore(ctx context.Context, c Config, file *io.SectionReader) (RestoreReport, error) {
	from, verifierKey, err := openRestorable(file)
	if err != nil {
		return RestoreReport{}, err
	}
	c.inherit = from.Key
	h, err := Open(ctx, c)
	if err != nil {
		return RestoreReport{}, err
	}
	if from.OwnerToken != "" && !h.has(OwnerTokenFile) {
		err = durable.Replace(filepath.Join(c.Data, OwnerTokenFile), []byte(from.OwnerToken+"\n"))
	}
	var report RestoreReport
	if err == nil {
		report, err = h.restore(ctx, from, verifierKey)
	}
	return report, errors.Join(err, h.Close())
}

// Restore adds a backup's campaigns under their own ids, with their seats' tokens. It checks
// each before it stores any of it and overwrites nothing, so it can be run again if it is cut short.
func (h *Host) Restore(ctx context.Context, file *io.SectionReader) (RestoreReport, error) {
	from, verifierKey, err := openRestorable(file)
	if err != nil {
		return RestoreReport{}, err
	}
	return h.restore(ctx, from, verifierKey)
}

// CheckBackup reads a whole backup, and returns it if every campaign matches its signed checkpoint.
func CheckBackup(file *io.SectionReader) (*backup.Reader, error) {
	from, verifierKey, err := openBackup(file)
	for i := 0; err == nil && i < len(from.Campaigns); i++ {
		_, err = from.Events(from.Campaigns[i], verifierKey)
	}
	return from, err
}

// openRestorable refuses a backup in which every campaign is damaged, as all are if its key is.
func openRestorable(file *io.SectionReader) (from *backup.Reader, verifierKey string, err error) {
	if from, verifierKey, err = openBackup(file); err != nil {
		return nil, "", err
	}
	for _, c := range from.Campaigns {
		if _, err = from.Events(c, verifierKey); err == nil {
			break
		}
	}
	return from, verifierKey, err
}

func openBackup(file *io.SectionReader) (from *backup.Reader, verifierKey string, err error) {
	if from, err = backup.Open(file); err != nil {
		return nil, "", err
	}
	key, ok := parseKey(from.Key)
	if !ok {
		return nil, "", problem.Malformed.New("bad_backup", "The backup's key is not 64 hex digits.")
	}
	return from, key.signer().Key(), nil
}

func (h *Host) restore(ctx context.Context, from *backup.Reader, verifierKey string) (RestoreReport, error) {
	h.upkeep.Lock()
	defer h.upkeep.Unlock()
	report := RestoreReport{Made: from.Made, Campaigns: []Restoration{}, OtherKey: verifierKey != h.signer.Key()}
	r, err := h.synced(ctx)
	if err != nil {
		return report, err
	}
	for _, c := range from.Campaigns {
		all, err := from.Events(c, verifierKey)
		head, _ := merkle.Parse(c.Checkpoint)
		done := Restoration{ID: c.ID, Title: c.Title, Events: head.Size}
		if err != nil {
			// One campaign's damage must not cost the others.
			done.Outcome, done.Reason = Skipped, err.Error()
		} else if done.Outcome, done.Reason, err = h.restoreCampaign(ctx, c, all); err != nil {
			return report, problem.Within("restoring "+c.Title, err)
		}
		report.Campaigns = append(report.Campaigns, done)
	}
	for _, token := range from.Tokens {
		held, err := r.Token(token.Hash)
		if err == nil && held.Hash == "" && r.Store().Summary(token.Campaign).Tree.Size > 0 {
			err = r.AddToken(ctx, token)
		}
		if err != nil {
			return report, err
		}
	}
	return report, nil
}

func (h *Host) restoreCampaign(ctx context.Context, c backup.Campaign, all []*events.Event) (outcome, reason string, err error) {
	_, _, err = h.append(ctx, h.campaign(c.ID), func(r *projector.Projector, base projections.Journal) ([]*events.Event, error) {
		size := base.Head().Tree.Size
		var shared merkle.Tree
		for _, e := range all[:min(size, uint64(len(all)))] {
			shared, _ = shared.Append(e.Leaf())
		}
		agrees, err := projector.Holds(r.Store(), c.ID, shared.Size, shared.Root())
		switch outcome = Skipped; {
		case err != nil:
			return nil, err
		case r.Damage(c.ID).Reason != "":
			reason = "it is damaged here: give the backup to skald repair --from"
		case len(all) == 0:
			reason = "nothing was left of it when the backup was made"
		case !agrees:
			reason = "it has gone another way here than in the backup: restore it into a new --data folder"
		case size >= uint64(len(all)):
			outcome = Present
		default:
			if outcome = Restored; c.Incomplete != "" {
				reason = "when the backup was made, " + c.Incomplete
			}
			restored := draft.New(base, h.chance)
			if err := restored.Add(all[size:]...); err != nil {
				return nil, err
			}
			err := arrive(restored, c.Checkpoint)
			return restored.Added(), err
		}
		return nil, nil
	})
	return outcome, reason, err
}

// arrive marks where a restored campaign goes on, and retires commitments whose secrets the lost events may have shown.
func arrive(restored *draft.Draft, previous string) error {
	input, err := json.Marshal(map[string]string{"type": "campaign.arrive", "how": events.Restored, "previous": previous})
	if err == nil {
		_, err = restored.Send(engine.Request{Input: input})
	}
	return err
}
