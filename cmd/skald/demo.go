package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"slices"

	"github.com/oklog/ulid/v2"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/examples"
	"github.com/skald-journal/skald/internal/draft"
)

// loadDemo plays each example that the server does not have yet.
func loadDemo(ctx context.Context, host *api.Host) error {
	listed, err := host.Campaigns(ctx)
	if err != nil {
		return err
	}
	scripts, err := fs.Glob(examples.Scripts, "*.jsonl")
	if err != nil {
		return err
	}
	for _, name := range scripts {
		chance := demoChance{Chance: host.Chance(), script: name}
		if origin, _ := chance.Identity(); slices.ContainsFunc(listed, func(s api.CampaignSummary) bool { return s.Origin == origin }) {
			continue
		}
		script, err := examples.Scripts.ReadFile(name)
		campaign := draft.New(nil, chance)
		if err == nil {
			err = campaign.Script(script)
		}
		if err == nil {
			_, err = host.Create(ctx, campaign.Added())
		}
		if err != nil {
			return fmt.Errorf("loading the example %s: %w", name, err)
		}
	}
	return nil
}

// demoChance gives an example the same origin each time on one server, so that it is known again however it is renamed.
type demoChance struct {
	engine.Chance
	script string
}

func (d demoChance) Identity() (origin, key string) {
	_, key = d.Chance.Identity()
	sum := sha256.Sum256([]byte(key + "\n" + d.script))
	return ulid.ULID(sum[:16]).String(), key
}
