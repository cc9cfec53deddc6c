package moments

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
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
	// NeedsWhole is set if they cannot be found a session at a time.
	NeedsWhole bool
}

// fightsOf finds them from the rolls, in order.
func fightsOf(view *projections.View) ([]*fight, error) {
	if !encounters.AreFoundIn(view.State) {
		return nil, nil
	}
	// Secrets are passed over, so every seat can share what is kept.
	view = view.As(events.Viewer{})
	past, err := kept.Reading[fightList, fightList]{
		Name: "fights", Cuts: kept.Sessions(view), Read: findFights,
		Basis: func(span events.Span) any { return encounters.Basis(view.State, span) },
		Add: func(_ *projections.View, all *fightList, more fightList) error {
			all.Fights, all.NeedsWhole = append(all.Fights, more.Fights...), all.NeedsWhole || more.NeedsWhole
			return nil
		},
	}.Past(view)
	if err != nil {
		return nil, err
	}
	rest, err := findFights(view, past.Rest(view), past.Notes())
	if err == nil && len(past.Spans) > 0 && (past.Sum.NeedsWhole || rest.NeedsWhole) {
		all, err := findFights(view, events.Span{First: 1, Last: view.State.Seq}, &kept.Notes{})
		return all.Fights, err
	}
	return slices.Concat(past.Sum.Fights, rest.Fights), err
}

func findFights(view *projections.View, span events.Span, notes *kept.Notes) (found fightList, err error) {
	entries, err := standing(view, kept.Within(span, projections.Query{Types: append(typesOf(&events.DiceRolled{}), markTypes...)}))
	cards, cardsErr := standing(view, kept.Within(span, projections.Query{Types: typesOf(&events.Narrated{}), Mentions: `"act":`}))
	if err := cmp.Or(err, cardsErr); err != nil {
		return found, err
	}
	entries = append(entries, cards...)
	slices.SortFunc(entries, func(a, b *projections.Entry) int { return cmp.Compare(a.Seq, b.Seq) })
	for _, s := range encounters.Find(view.State, entries, notes) {
		if s.IsFight {
			found.Fights = append(found.Fights, &fight{Part: Part{ID: s.First().ID, Title: s.Title(), Start: s.First().Seq, End: s.End()}, InScene: s.InScene})
		}
	}
	found.NeedsWhole = encounters.NeedsWhole(view.State, entries)
	return found, nil
}
