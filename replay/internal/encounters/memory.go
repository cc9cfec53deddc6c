package encounters

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A memory is what the sessions so far have shown, of the open moves or of the secret ones. Later play changes no earlier fight.
type memory struct {
	*kept.Notes
	secret bool
	// spells, harms and needAttack hold what moves are made with: what is a spell, has done damage, and is rolled for to hit.
	spells, harms, needAttack kept.Table[bool]
	// habits are by roller. TableHabit is everyone's.
	habits, tableHabit kept.Table[*habit]
	guess              kept.Table[*guess]
	inScene            kept.Table[*bool]
}

func memoryIn(notes *kept.Notes, secret bool) memory {
	of := "open "
	if secret {
		of = "secret "
	}
	return memory{
		Notes: notes, secret: secret, spells: kept.Table[bool](of + "spells"), harms: kept.Table[bool](of + "harms"),
		needAttack: kept.Table[bool](of + "attacks"), inScene: kept.Table[*bool](of + "scene"),
		guess: kept.Table[*guess](of + "sides"), habits: kept.Table[*habit](of + "habits"), tableHabit: kept.Table[*habit](of + "habit"),
	}
}

// Basis is what Find uses of a state for a span's entries, besides the characters who are in them.
func Basis(state *projections.State, span events.Span) any {
	if !AreFoundIn(state) {
		return nil
	}
	hasSides, isPlayed := sidesIn(state)
	return []any{hasSides, isPlayed, slices.DeleteFunc(slices.Clone(state.Breaks), func(after uint64) bool { return after < span.First || after >= span.Last })}
}

// NeedsWholeLog reports whether the entries are of a log whose sides are guessed, which takes all the imported sessions at once.
func NeedsWholeLog(state *projections.State, entries []*projections.Entry) bool {
	hasSides, _ := sidesIn(state)
	return AreFoundIn(state) && !hasSides && slices.ContainsFunc(entries, func(e *projections.Entry) bool { return e.Source != "" })
}
