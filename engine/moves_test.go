package engine_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/formfill"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
)

// clashes are the refusals that two answers on one form can earn together, though each is on offer.
var clashes = map[string]string{"conflict.declare": "named_twice", "campaign.configure": "settings_clash"}

// unoffered are the commands that a page sends by other means than a move.
var unoffered = []string{"roll.witness", "prepare", "seat.add", "seat.revoke", "seat.reissue", "story.rewrite", "story.cut", "story.restore",
	"retelling.accept", "retelling.paragraph", "retelling.withdraw", "codex.add", "codex.note", "codex.ignore", "thread.ignore"}

func offeredTo(t *testing.T, game *draft.Draft, seat projections.Seat, random *rand.Rand) []engine.Move {
	t.Helper()
	state := game.State()
	subjects := []string{"nothing"}
	for _, c := range state.Characters {
		subjects = append(subjects, c.ID)
	}
	for _, place := range state.Map.Places {
		subjects = append(subjects, place.ID)
	}
	for _, pole := range state.Map.Poles {
		subjects = append(subjects, pole.ID)
	}
	var offered []engine.Move
	for _, topic := range []engine.Topic{{}, {Subject: subjects[random.IntN(len(subjects))]}, {Entry: 1 + random.Uint64N(state.Seq)}, {Entry: state.Seq}} {
		moves, err := engine.Moves(game, state, seat.ID, topic)
		if err != nil && !problem.Is(err, "sealed") {
			t.Fatalf("moves for %+v: %v", topic, err)
		}
		offered = append(offered, moves...)
	}
	return offered
}

func TestOfferedMovesAreAccepted(t *testing.T) {
	accepted := map[string]bool{}
	for seed, ruleset := range []string{events.RulesetThews, events.RulesetThews, events.RulesetThews, events.RulesetFreeform} {
		random, source := rand.New(rand.NewPCG(uint64(seed), 0)), chance.Seeded(uint64(seed), "key")
		game, table := randomgame.NewDraft(source), randomgame.NewTable(uint64(seed), ruleset)
		for turn := range 150 {
			if err := table.Play(game, 2); err != nil {
				t.Fatal(err)
			}
			// Random play seldom takes anyone out of it. One who is in a conflict is refused, and stays.
			if cast := game.State().Characters; turn%30 == 10 && len(cast) > 0 {
				_, _ = game.PlayValue(map[string]any{"type": "character.retire", "character": cast[len(cast)-1].ID})
			}
			// Random play reopens a campaign at once, so it is seldom seen closed.
			if turn%50 == 49 && !game.State().Closed && game.State().Pending == nil {
				must(game.Play([]byte(`{"type":"campaign.close"}`)))
			}
			state := game.State()
			if state.Pending != nil {
				continue
			}
			for _, seat := range []projections.Seat{state.GM(), state.Seats[random.IntN(len(state.Seats))]} {
				for _, move := range offeredTo(t, game, seat, random) {
					input, err := formfill.Fill(move, random)
					if err == nil {
						_, err = engine.Decide(game, state, engine.Request{Seat: seat.ID, Input: input}, time.Unix(0, 0), source)
					}
					commandType := move.Command["type"].(string)
					if err != nil && !problem.Is(err, clashes[commandType]) {
						t.Fatalf("seed %d, event %d: %s (%s) was offered %q, and sent %s: %v", seed, state.Seq, seat.Name, seat.Role, move.Label, input, err)
					}
					accepted[commandType] = accepted[commandType] || err == nil
				}
			}
		}
	}
	for _, command := range engine.Commands() {
		if command.Ruleset != events.RulesetPantry && !accepted[command.Type] && !slices.Contains(unoffered, command.Type) {
			t.Errorf("no move led to %s; these did: %v", command.Type, slices.Sorted(maps.Keys(accepted)))
		}
	}
}

func TestTheTableIsAlwaysWaitingForSomeone(t *testing.T) {
	for seed := range uint64(4) {
		game, table := randomgame.NewDraft(chance.Seeded(seed, "key")), randomgame.NewTable(seed, events.RulesetThews)
		for range 300 {
			if err := table.Play(game, 1); err != nil {
				t.Fatal(err)
			}
			state := game.State()
			isWaitedFor := func(seat projections.Seat) bool {
				moves, err := engine.Moves(game, state, seat.ID, engine.Topic{})
				return err == nil && !seat.Revoked && slices.ContainsFunc(moves, func(move engine.Move) bool { return move.Urgent && (state.Closed || move.Group == "Conflict") })
			}
			if state.Conflict() != nil && !slices.ContainsFunc(state.Seats, isWaitedFor) {
				t.Fatalf("seed %d, event %d: a conflict is open, and no seat has an urgent move in it", seed, state.Seq)
			}
		}
	}
}
