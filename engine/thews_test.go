package engine_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/formfill"
)

const ford = `{"type":"campaign.create","title":"The Ford","ruleset":"thews"}
	{"type":"hero.create","name":"Ketta","attributes":{"warrior":12,"sorcerer":4,"explorer":8},"abilities":{"Spear":10,"Tracker":6},"trait":"Proud"}
	{"type":"hero.create","name":"Rolf","attributes":{"warrior":4,"sorcerer":12,"explorer":8},"abilities":{"Runes":10,"Knife":6},"trait":"Timid"}
	{"type":"sheet.correct","character":"Ketta","reason":"earned","tokens":2}
	{"type":"foe.create","name":"wolves","rank":"minor","die":6,"count":2}
	{"type":"scene.frame","title":"Dusk"}`

func playing(t *testing.T, scripts ...string) *draft.Draft {
	t.Helper()
	game := draft.New(nil, chance.Seeded(1, "key"))
	for _, script := range scripts {
		if err := game.Script([]byte(script)); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func movesOfGM(game *draft.Draft) []engine.Move {
	return must(engine.Moves(game, game.State(), game.State().GM().ID, engine.Topic{}))
}

func TestAConflictsMovesNeverLandInTheNext(t *testing.T) {
	fight := []string{
		`{"type":"conflict.declare","kind":"fighting","heroes":["Ketta"],"foes":[{"name":"wolves"}],"foe_dice":"table"}`,
		`{"type":"conflict.roll","hero":"Ketta","attribute":"warrior","faces":[12]}`,
		`{"type":"conflict.oppose","faces":{"wolves":[1,2]}}`,
	}
	game, random := playing(t, ford), rand.New(rand.NewPCG(1, 1))
	var late []map[string]any
	for _, step := range fight {
		must(game.Play([]byte(step)))
		for _, move := range movesOfGM(game) {
			if move.Group == "Conflict" {
				command := map[string]any{"during": move.During}
				if err := json.Unmarshal(must(formfill.Fill(move, random)), &command); err != nil {
					t.Fatal(err)
				}
				late = append(late, command)
			}
		}
	}
	must(game.Play([]byte(`{"type":"conflict.close"}`)))
	named := map[string]bool{}
	for _, step := range fight {
		must(game.Play([]byte(step)))
		for _, command := range late {
			if _, err := game.PlayValue(command); !problem.Is(err, "moved_on") {
				t.Fatalf("after %s, %v gave %v", step, command, err)
			}
			if command["declaration"] == nil {
				continue
			}
			bare := maps.Clone(command)
			delete(bare, "during")
			if _, err := game.PlayValue(bare); !problem.Is(err, "stale_declaration") || problem.From(err).Kind != problem.Conflict {
				t.Fatalf("after %s, %v gave %v", step, bare, err)
			}
			named[command["type"].(string)] = true
		}
	}
	if got := slices.Sorted(maps.Keys(named)); !slices.Equal(got, []string{"conflict.close", "conflict.reroll", "conflict.roll", "conflict.spend"}) {
		t.Errorf("the moves that name their conflict are %v", got)
	}
}
