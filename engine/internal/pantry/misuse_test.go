package pantry_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/projections"
)

var garbled = regexp.MustCompile(`%!|\[\[`)

// Every transcript's commands are sent again at the wrong moments and with the wrong values.
// Each must be accepted or refused: never a panic, and never a refusal once dice are drawn.
func TestMisplacedCommandsAreRefusedCleanly(t *testing.T) {
	base, _ := filepath.Glob("testdata/*.txt")
	rules, _ := filepath.Glob("testdata/rules/*.txt")
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for _, path := range slices.Concat(base, rules) {
		campaign := transcript.Run(t, path, questions)
		commands := slices.DeleteFunc(slices.Clone(campaign.Added()), func(e *events.Event) bool { return e.Command == nil })[1:]
		texts := []any{"", " ", "nobody", "0", "d2-999", "40d100+999", "shield", "sword"}
		for _, c := range campaign.State().Characters {
			texts = append(texts, c.Name)
		}
		for range *games * 4 {
			var command map[string]any
			if err := json.Unmarshal(pick(random, commands).Command.Input, &command); err != nil {
				t.Fatal(err)
			}
			field := pick(random, slices.Sorted(maps.Keys(command)))
			switch command[field].(type) {
			case string:
				command[field] = game.Either(field == "type", command[field], pick(random, texts))
			case float64:
				command[field] = pick(random, []int{-20, 0, 1, 20, 30, 1e9})
			case []any:
				command[field] = []any{pick(random, texts), pick(random, texts)}[:random.IntN(3)]
			default:
				delete(command, field)
			}
			state, err := projections.At(campaign, pick(random, commands).Last)
			if err != nil {
				t.Fatal(err)
			}
			request := engine.Request{Seat: state.GM().ID, Input: []byte(asJSON(command))}
			if _, err := engine.Decide(campaign, state, request, state.At, campaign.Chance); problem.From(err) != nil {
				if refused++; garbled.MatchString(problem.From(err).Detail + problem.From(err).Plain) {
					t.Errorf("%s: the refusal is garbled: %+v", request.Input, *problem.From(err))
				}
			} else if err != nil {
				t.Errorf("%s, after event %d: %s: %v", path, state.Seq, request.Input, err)
			}
		}
	}
	if refused == 0 {
		t.Error("nothing was refused, so the commands were not wrong enough")
	}
}
