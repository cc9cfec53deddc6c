package whatif

import (
	"context"

	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// Affordable returns how many runs Ask would make, without making them.
func Affordable(ctx context.Context, state *projections.State, fight *events.FightStarted, asked int) (int, error) {
	book, err := game.NewBook(state.Pantry.Rules)
	if err != nil {
		return 0, err
	}
	return rehearsal{state: state, fight: fight, book: book}.affordable(ctx, []*game.Book{book}, asked)
}
