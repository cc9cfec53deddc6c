package storage

import (
	"maps"
	"slices"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

// Holdings are what projections held at one time.
type Holdings struct {
	campaigns map[string]projections.Summary
	tokens    map[string]projector.Token
}

// HoldingsOf returns what a store holds now.
func HoldingsOf(store *projections.Store) Holdings {
	tokens, _ := projector.Tokens(store) // Those that cannot be read are a reason to rebuild.
	return Holdings{campaigns: store.Summaries(), tokens: tokens}
}

// Covers returns nil if the stream that p was built from is sound, and holds all that older projections did.
func Covers(p *projector.Projector, older Holdings) error {
	refuse := func(format string, args ...any) error {
		return problem.Conflict.New("journal_damaged", "Nothing was overwritten, because "+format+". Run skald repair.", args...)
	}
	for _, id := range slices.Sorted(maps.Keys(older.campaigns)) {
		tree := older.campaigns[id].Tree
		if holds, err := projector.Holds(p.Store(), id, tree.Size, tree.Root()); err != nil {
			return err
		} else if !holds {
			return refuse("the projections hold %d events of %q (%s), and the journal does not hold the same", tree.Size, older.campaigns[id].Title, id)
		}
	}
	if damaged := p.Damaged(); len(damaged) > 0 {
		id := slices.Min(slices.Collect(maps.Keys(damaged)))
		return refuse("campaign %s is damaged: %s", id, damaged[id].Reason)
	}
	if lost := p.Progress().Lost; lost > 0 {
		return refuse("the journal has lost %d of its messages", lost)
	}
	for hash, token := range older.tokens {
		if held, err := p.Token(hash); err != nil {
			return err
		} else if held.Hash == "" && older.campaigns[token.Campaign].Tree.Size > 0 {
			return refuse("the journal has lost the token of a seat in %q", older.campaigns[token.Campaign].Title)
		}
	}
	return nil
}
