package upkeep

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/server/folder"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/internal/server/storage"
)

// A Repair says what Keeper.Repair may use and do.
type Repair struct {
	// From are backups and archives to take lost events from, besides the projections.
	From []Source
	// AcceptLoss lets a campaign go on without the events that cannot be recovered.
	AcceptLoss bool
	// DryRun only reports.
	DryRun bool
}

// A Source is a backup or an archive.
type Source struct {
	Name string
	File *io.SectionReader
}

// A RepairReport says exactly what a repair found and did.
type RepairReport struct {
	// Checked counts the campaigns, and Campaigns lists the damaged ones.
	Checked   int       `json:"checked"`
	Campaigns []Mending `json:"campaigns"`
	// LostMessages counts those that were missing from the stream, and Tokens the seats' tokens that were put back.
	LostMessages uint64 `json:"lost_messages"`
	Tokens       int    `json:"tokens"`
	// Tokenless names the seats that have no token, if a lost message may have been theirs.
	Tokenless []string `json:"tokenless,omitempty"`
	// Unrestored names the undamaged or absent campaigns of which a backup holds more events than this server.
	Unrestored []string `json:"unrestored,omitempty"`
	// Flaws say what is wrong with the backups and archives that were given.
	Flaws []string `json:"flaws,omitempty"`
	// Kept is the folder that the damaged files were copied to.
	Kept string `json:"kept,omitempty"`
}

// A Mending is what became of one damaged campaign.
type Mending struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Damage string `json:"damage"`
	// The journal held Sound events from the first on, and Recovered are held now.
	Sound     uint64   `json:"sound"`
	Recovered uint64   `json:"recovered"`
	From      []string `json:"from,omitempty"`
	// Losses say what could not be recovered.
	Losses []string `json:"losses,omitempty"`
	Mended bool     `json:"mended"`
}

// Repair checks everything stored, and appends to the journal what it has lost, from any
// copy whose hashes agree with a head that this server stored or signed. It deletes nothing.
func (k *Keeper) Repair(ctx context.Context, with Repair) (report RepairReport, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	r, salvage, err := k.salvage(ctx)
	if err != nil {
		return report, err
	}
	report = RepairReport{Checked: len(storage.Summaries(r)), Campaigns: []Mending{}, LostMessages: salvage.Lost}
	report.Unrestored = unrestored(r, with.From)
	tokens, flaws, err := k.gather(r, salvage.Wrecks, with.From)
	if report.Flaws = flaws; err != nil || len(salvage.Wrecks) == 0 && salvage.Lost == 0 {
		return report, err
	}
	var plans []*plan
	for _, wreck := range salvage.Wrecks {
		p, err := k.plan(r, wreck)
		if err != nil {
			return report, err
		}
		report.Campaigns = append(report.Campaigns, p.Mending)
		if len(p.Losses) == 0 || with.AcceptLoss {
			plans = append(plans, p)
		}
	}
	if with.DryRun {
		return report, nil
	}
	if len(plans) > 0 || len(salvage.Wrecks) == 0 {
		if report.Kept, err = k.keepDamaged(plans); err != nil {
			return report, err
		}
	}
	if report.Tokens, err = r.MendTokens(ctx, salvage, tokens); err != nil {
		return report, err
	}
	if err := k.mend(ctx, r, salvage, plans); err != nil {
		return report, err
	}
	r = k.Storage.Current()
	for i, c := range report.Campaigns {
		report.Campaigns[i].Mended = r.Damage(c.ID).Reason == ""
	}
	if salvage.Unseen {
		report.Tokenless, err = tokenless(r)
	}
	return report, err
}

// salvage first replaces projections that turn out to be damaged themselves.
func (k *Keeper) salvage(ctx context.Context) (r *projector.Projector, salvage *projector.Salvage, err error) {
	for range 2 {
		if r, err = k.Storage.Synced(ctx); err != nil {
			break
		}
		if salvage, err = r.Salvage(ctx); r.Stale() == nil {
			break
		}
		if err = k.Storage.Renew(); err != nil {
			break
		}
		err = storage.ErrReplacing
	}
	return r, salvage, err
}

// A plan is how one campaign can be mended.
type plan struct {
	Mending
	wreck    *projector.Wreck
	whole    *draft.Draft
	unplaced []*events.Event
	// parts is set if the projections hold events that the mended campaign will not.
	parts bool
}

func (k *Keeper) plan(r *projector.Projector, wreck *projector.Wreck) (*plan, error) {
	found, held := wreck.Recover(), r.Store().Summary(wreck.ID)
	size := uint64(len(found.Events))
	p := &plan{wreck: wreck, whole: draft.New(nil, k.Keys.Chance), unplaced: found.Unplaced}
	if err := p.whole.Add(found.Events...); err != nil || size < found.Sound {
		return nil, fmt.Errorf("campaign %s holds events that this Skald cannot read: a newer one may have written them", wreck.ID)
	}
	p.Mending = Mending{
		ID: wreck.ID, Title: cmp.Or(p.whole.State().Title, held.Title), Damage: r.Damage(wreck.ID).Reason,
		Sound: found.Sound, Recovered: size, From: found.From,
	}
	shared := min(size, held.Tree.Size)
	agrees, err := projector.Holds(r.Store(), wreck.ID, shared, rootAt(p.whole, shared))
	if err != nil {
		return nil, err
	}
	p.parts = !agrees || held.Tree.Size > size
	lose := func(format string, args ...any) { p.Losses = append(p.Losses, fmt.Sprintf(format, args...)) }
	switch {
	case found.Forked || !agrees:
		lose("the events that this server held or signed before the journal went another way")
	case size < wreck.Expected:
		lose("%s: no copy holds event %d in a form that the hashes confirm", spanText(size+1, wreck.Expected), size+1)
	case wreck.Doubtful:
		lose("any events after %d: a lost message may have held some", size)
	}
	if len(found.Sealed) > 0 {
		lose("the content of the events that the archive holds sealed: %v", found.Sealed)
	}
	if len(p.Losses) > 0 && size > 0 {
		return p, arrive(p.whole, k.Keys.Sign(p.whole.Head()))
	}
	return p, nil
}

func spanText(first, last uint64) string {
	if first == last {
		return fmt.Sprintf("event %d", first)
	}
	return fmt.Sprintf("events %d to %d", first, last)
}

func (k *Keeper) mend(ctx context.Context, r *projector.Projector, salvage *projector.Salvage, plans []*plan) (err error) {
	var parted bool
	for _, p := range plans {
		if err = r.Mend(ctx, salvage, p.wreck, p.whole.Memory); err != nil {
			break
		}
		parted = parted || p.parts
		k.Log.Warn("mended a campaign", "campaign", p.ID, "sound", p.Sound, "recovered", p.Recovered, "losses", p.Losses)
	}
	if err == nil && len(plans) == len(salvage.Wrecks) {
		err = r.Settle(ctx, salvage)
	}
	return errors.Join(err, k.Storage.Replace(func() (err error) {
		if parted {
			_, err = k.Storage.SetAside(errors.New("they hold events that the repaired journal does not"))
		}
		return err
	}))
}

// keepDamaged copies the embedded stream and the signed heads as they are, and writes out the events that no longer fit.
func (k *Keeper) keepDamaged(plans []*plan) (string, error) {
	size := k.Folder.Size(folder.StreamFolder)
	for _, p := range plans {
		size += 4 * uint64(storage.SizeOf(p.whole.Added()[p.Sound:]))
	}
	if err := k.Folder.CheckRoom(size); err != nil {
		return "", err
	}
	kept, err := k.Folder.NewKept()
	if err != nil {
		return "", err
	}
	err = errors.Join(k.Folder.Copy(folder.StreamFolder, kept), k.Folder.Copy(folder.HeadsFile, kept))
	for _, p := range plans {
		var lines bytes.Buffer
		for _, e := range p.unplaced {
			lines.Write(e.Stored())
			lines.WriteByte('\n')
		}
		if lines.Len() > 0 {
			err = errors.Join(err, durable.Replace(filepath.Join(kept, p.ID+".unplaced.jsonl"), lines.Bytes()))
		}
	}
	if err != nil {
		return "", fmt.Errorf("keeping the damaged files: %w", err)
	}
	return kept, nil
}

func tokenless(r *projector.Projector) (seats []string, err error) {
	tokens, err := projector.Tokens(r.Store())
	if err != nil {
		return nil, err
	}
	issued := map[[2]string]bool{}
	for _, token := range tokens {
		issued[[2]string{token.Campaign, token.Issue}] = true
	}
	for _, id := range slices.Sorted(maps.Keys(r.Store().Summaries())) {
		campaign, err := r.Store().Journal(id)
		if err != nil {
			return nil, err
		}
		state := campaign.Head().State
		for _, seat := range state.Seats {
			if !seat.Revoked && !issued[[2]string{id, seat.Issue}] {
				seats = append(seats, fmt.Sprintf("%s in %q", seat.Name, state.Title))
			}
		}
	}
	return seats, nil
}
