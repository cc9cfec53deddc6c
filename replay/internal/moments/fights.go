package moments

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A fight is one that nobody declared.
type fight struct {
	Part
	InScene bool
}

type fightList struct {
	Fights []*fight
	// NeedsWholeLog is set if they must be found with all that was imported.
	NeedsWholeLog bool
}

// fightsOf finds them from the rolls, in order.
func fightsOf(view *projections.View, late []*projections.LateEntry) ([]*fight, error) {
	if !encounters.AreFoundIn(view.State) {
		return nil, nil
	}
	// Secrets are passed over, so every seat can share what is kept.
	view = view.As(events.Viewer{})
	read := func(view *projections.View, span events.Span, notes *kept.Notes) (fightList, error) {
		return findFights(view, span, kept.Headings(late, span), notes)
	}
	past, err := kept.Reading[fightList, []*fight]{
		Name: "fights", Cuts: kept.Sessions(view), Read: read,
		Basis: func(span events.Span) any {
			return []any{encounters.Basis(view.State, span), kept.Headings(late, span)}
		},
		Reach: func(_ events.Span, found fightList) uint64 {
			if found.NeedsWholeLog {
				return view.State.LastImported
			}
			return 0
		},
		ReachBasis: view.State.LastImported,
		Add: func(_ *projections.View, all *[]*fight, more fightList) error {
			*all = append(*all, more.Fights...)
			return nil
		},
	}.Past(view)
	if err != nil {
		return nil, err
	}
	rest, err := read(view, past.Rest(view), past.Notes())
	return slices.Concat(past.Sum, rest.Fights), err
}

func findFights(view *projections.View, span events.Span, headings []uint64, notes *kept.Notes) (found fightList, err error) {
	entries, err := kept.Unstruck(view, kept.Within(span, projections.Query{Types: append(audit.TypesOf(&events.DiceRolled{}), markTypes...)}))
	cards, cardsErr := kept.Unstruck(view, kept.Within(span, projections.Query{Types: audit.TypesOf(&events.Narrated{}), Mentions: `"act":`}))
	if err := cmp.Or(err, cardsErr); err != nil {
		return found, err
	}
	entries = append(entries, cards...)
	slices.SortFunc(entries, func(a, b *projections.Entry) int { return cmp.Compare(a.Seq, b.Seq) })
	for _, s := range encounters.Find(view.State, entries, headings, notes) {
		if s.IsFight {
			found.Fights = append(found.Fights, &fight{Part: Part{ID: s.First().ID, Title: s.Title(), Start: s.First().Seq, End: s.End()}, InScene: s.InScene})
		}
	}
	found.NeedsWholeLog = encounters.NeedsWholeLog(view.State, entries)
	return found, nil
}
