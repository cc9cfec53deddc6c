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
	// The stream held Sound events from the first on, and Recovered are held now.
	Sound     uint64   `json:"sound"`
	Recovered uint64   `json:"recovered"`
	From      []string `json:"from,omitempty"`
	// Losses say what could not be recovered.
	Losses []string `json:"losses,omitempty"`
	Mended bool     `json:"mended"`
}

// Repair checks everything stored, and appends to the stream what it has lost, from any
// copy whose hashes agree with a head that this server stored or signed. It deletes nothing.
func (k *Keeper) Repair(ctx context.Context, with Repair) (report RepairReport, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	p, salvage, err := k.salvage(ctx)
	if err != nil {
		return report, err
	}
	report = RepairReport{Checked: len(storage.Summaries(p)), Campaigns: []Mending{}, LostMessages: salvage.Lost}
	report.Unrestored = unrestored(p, with.From)
	tokens, flaws, err := k.gather(p, salvage.Wrecks, with.From)
	if report.Flaws = flaws; err != nil || len(salvage.Wrecks) == 0 && salvage.Lost == 0 {
		return report, err
	}
	var plans []*plan
	for _, wreck := range salvage.Wrecks {
		each, err := k.plan(p, wreck)
		if err != nil {
			return report, err
		}
		report.Campaigns = append(report.Campaigns, each.Mending)
		if len(each.Losses) == 0 || with.AcceptLoss {
			plans = append(plans, each)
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
	if report.Tokens, err = p.MendTokens(ctx, salvage, tokens); err != nil {
		return report, err
	}
	if err := k.mend(ctx, p, salvage, plans); err != nil {
		return report, err
	}
	p = k.Storage.Current()
	for i, c := range report.Campaigns {
		report.Campaigns[i].Mended = p.Damage(c.ID).Reason == ""
	}
	if salvage.Unseen {
		report.Tokenless, err = tokenless(p)
	}
	return report, err
}

// salvage first replaces projections that turn out to be damaged themselves.
func (k *Keeper) salvage(ctx context.Context) (p *projector.Projector, salvage *projector.Salvage, err error) {
	for range 2 {
		if p, err = k.Storage.Synced(ctx); err != nil {
			break
		}
		if salvage, err = p.Salvage(ctx); p.Stale() == nil {
			break
		}
		if err = k.Storage.Renew(); err != nil {
			break
		}
		err = storage.ErrReplacing
	}
	return p, salvage, err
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

func (k *Keeper) plan(p *projector.Projector, wreck *projector.Wreck) (*plan, error) {
	found, held := wreck.Recover(), p.Store().Summary(wreck.ID)
	size := uint64(len(found.Events))
	made := &plan{wreck: wreck, whole: draft.New(nil, k.Keys.Chance), unplaced: found.Unplaced}
	if err := made.whole.Add(found.Events...); err != nil || size < found.Sound {
		return nil, fmt.Errorf("campaign %s holds events that this Skald cannot read: a newer one may have written them", wreck.ID)
	}
	made.Mending = Mending{
		ID: wreck.ID, Title: cmp.Or(made.whole.State().Title, held.Title), Damage: p.Damage(wreck.ID).Reason,
		Sound: found.Sound, Recovered: size, From: found.From,
	}
	shared := min(size, held.Tree.Size)
	agrees, err := projector.Holds(p.Store(), wreck.ID, shared, rootAt(made.whole, shared))
	if err != nil {
		return nil, err
	}
	made.parts = !agrees || held.Tree.Size > size
	lose := func(format string, args ...any) { made.Losses = append(made.Losses, fmt.Sprintf(format, args...)) }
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
	if len(made.Losses) > 0 && size > 0 {
		return made, arrive(made.whole, k.Keys.Sign(made.whole.Head()))
	}
	return made, nil
}

func spanText(first, last uint64) string {
	if first == last {
		return fmt.Sprintf("event %d", first)
	}
	return fmt.Sprintf("events %d to %d", first, last)
}

func (k *Keeper) mend(ctx context.Context, p *projector.Projector, salvage *projector.Salvage, plans []*plan) (err error) {
	var parted bool
	for _, each := range plans {
		if err = p.Mend(ctx, salvage, each.wreck, each.whole.Memory); err != nil {
			break
		}
		parted = parted || each.parts
		k.Log.Warn("mended a campaign", "campaign", each.ID, "sound", each.Sound, "recovered", each.Recovered, "losses", each.Losses)
	}
	if err == nil && len(plans) == len(salvage.Wrecks) {
		err = p.Settle(ctx, salvage)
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
	for _, each := range plans {
		size += 4 * uint64(storage.SizeOf(each.whole.Added()[each.Sound:]))
	}
	if err := k.Folder.CheckRoom(size); err != nil {
		return "", err
	}
	kept, err := k.Folder.NewKept()
	if err != nil {
		return "", err
	}
	err = errors.Join(k.Folder.Copy(folder.StreamFolder, kept), k.Folder.Copy(folder.HeadsFile, kept))
	for _, each := range plans {
		var lines bytes.Buffer
		for _, e := range each.unplaced {
			lines.Write(e.Stored())
			lines.WriteByte('\n')
		}
		if lines.Len() > 0 {
			err = errors.Join(err, durable.Replace(filepath.Join(kept, each.ID+".unplaced.jsonl"), lines.Bytes()))
		}
	}
	if err != nil {
		return "", fmt.Errorf("keeping the damaged files: %w", err)
	}
	return kept, nil
}

func tokenless(p *projector.Projector) (seats []string, err error) {
	tokens, err := projector.Tokens(p.Store())
	if err != nil {
		return nil, err
	}
	issued := map[[2]string]bool{}
	for _, token := range tokens {
		issued[[2]string{token.Campaign, token.Issue}] = true
	}
	for _, id := range slices.Sorted(maps.Keys(p.Store().Summaries())) {
		campaign, err := p.Store().Journal(id)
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
