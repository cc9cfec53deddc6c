package engine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asJSON(value any) string { return string(must(json.Marshal(value))) }

// A game is a random game, with the live state after each of its commands.
type game struct {
	*projections.Memory
	commands [][]*events.Event
	states   []*projections.State
	live     []string
}

func playRandomly(t *testing.T, seed uint64, accepted int) game {
	ruleset := events.RulesetThews
	if seed%5 == 0 {
		ruleset = events.RulesetFreeform
	}
	campaign, table := randomgame.NewDraft(chance.Seeded(seed, "key")), randomgame.NewTable(seed, ruleset)
	g := game{Memory: campaign.Memory}
	for tries := 0; len(g.commands) < accepted; tries++ {
		r := table.Next(campaign.State())
		decided, err := campaign.Send(r)
		if err != nil && (problem.From(err) == nil || tries > 20*accepted) {
			t.Fatalf("%s: %v", r.Input, err)
		}
		if err == nil {
			g.commands, g.states, g.live = append(g.commands, decided), append(g.states, campaign.State()), append(g.live, asJSON(campaign.State()))
		}
	}
	return g
}

func TestRandomGames(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(20) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := playRandomly(t, seed, 300)
			checkEveryMoment(t, g)
			checkAgainstNaiveFold(t, g)
			for _, e := range g.Added() {
				seen[e.Type] = true
			}
		})
	}
	for _, wanted := range strings.Fields(`command.retracted text.amended secret.revealed text.redacted entry.marked roll.corrected
		dispute.ruled break.inserted scene.resumed name.changed character.assigned conflict.joined conflict.left conflict.opposed
		conflict.rerolled conflict.cancelled character.taken_out injury.shed bonus.used intent.blocked campaign.reopened counter.set
		character.merged character.unmerged entries.marked`) {
		if !seen[wanted] {
			t.Errorf("no game had a %s event, so the property was not tried on one", wanted)
		}
	}
}

// checkEveryMoment rebuilds the game from its stored bytes, a command at a time.
func checkEveryMoment(t *testing.T, g game) {
	rebuilt := projections.NewMemory(nil)
	for i, command := range g.commands {
		var snapshot *projections.State
		if err := json.Unmarshal([]byte(asJSON(rebuilt.Head().State)), &snapshot); err != nil {
			t.Fatal(err)
		}
		var decoded []*events.Event
		for _, e := range command {
			decoded = append(decoded, must(events.Decode(e.Stored())))
		}
		again, err := engine.Redecide(rebuilt, snapshot, decoded)
		if err != nil || !slices.EqualFunc(again, command, func(a, b *events.Event) bool { return bytes.Equal(a.Stored(), b.Stored()) }) {
			t.Fatalf("deciding %s again gives %s, %v", command[len(command)-1].Command.Input, asJSON(again), err)
		}
		for _, e := range decoded {
			snapshot = must(projections.Next(rebuilt, snapshot, e))
			if err := rebuilt.Add(e); err != nil {
				t.Fatal(err)
			}
		}
		for name, state := range map[string]*projections.State{
			"rebuilt from zero": rebuilt.Head().State,
			"from a snapshot":   snapshot,
			"read as the past":  must(projections.At(g, snapshot.Seq)),
			"kept since then":   g.states[i],
		} {
			if got := asJSON(state); got != g.live[i] {
				t.Fatalf("after event %d the state %s is\n%s\nand the live one was\n%s", snapshot.Seq, name, got, g.live[i])
			}
		}
		checkSheets(t, snapshot)
	}
}

// checkAgainstNaiveFold holds rewinding to its meaning: the game is the fold of the events that stand.
func checkAgainstNaiveFold(t *testing.T, g game) {
	naive := &projections.State{}
	for _, e := range g.Added() {
		if e.Class() != events.Change || g.Mark(e.Seq).Retracted == 0 {
			naive = naive.Apply(e)
		}
	}
	if got, want := asJSON(g.Head().State.Game), asJSON(naive.Game); got != want {
		t.Fatalf("the game is\n%s\nand its standing events give\n%s", got, want)
	}
}

func checkSheets(t *testing.T, state *projections.State) {
	for _, c := range state.Characters {
		if c.Tokens < 0 || len(c.Injuries) > 3 || c.Count < 0 || state.FindCharacter(c.Name) != c {
			t.Fatalf("after event %d a sheet breaks the rules: %s", state.Seq, asJSON(c))
		}
	}
	for _, merge := range state.Merges {
		if now := state.FindCharacter(merge.Character.ID); now == nil || !slices.Contains(state.MergesInto(now), merge) {
			t.Fatalf("after event %d nobody is %s", state.Seq, asJSON(merge))
		}
	}
	if conflict := state.Conflict(); conflict != nil && (conflict.Degrees < 0 || conflict.Free < 0 || !state.Scene.Open) {
		t.Fatalf("after event %d the conflict breaks the rules: %s", state.Seq, asJSON(conflict))
	}
}
