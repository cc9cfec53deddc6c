package replay_test

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/replay"
)

func playScript(t testing.TB, script string) *draft.Draft {
	t.Helper()
	campaign := draft.New(nil, chance.Seeded(1, "key"))
	if err := campaign.Script([]byte(script)); err != nil {
		t.Fatal(err)
	}
	return campaign
}

func whatIf(t testing.TB, campaign *draft.Draft, viewer events.Viewer, question string) *replay.Comparison {
	t.Helper()
	var q engine.WhatIfQuestion
	if err := engine.Read([]byte(question), &q); err != nil {
		t.Fatal(err)
	}
	comparison, err := replay.WhatIf(t.Context(), campaign.View(viewer), "", q)
	if err != nil {
		t.Fatal(err)
	}
	return comparison
}

var asGM = events.Viewer{Role: events.GM}

// duel is a fight in which any hit kills, so its odds can be worked out on paper.
func duel(ogreHP int) string {
	return fmt.Sprintf(`{"type":"campaign.create","title":"Duel","ruleset":"pantry","preset":"base"}
{"type":"rules.set","adopt":{"dead-at-zero":{}}}
{"type":"adventurer.create","name":"Ash","class":"fighter","hp":1,"gear":["sword","mail"]}
{"type":"monster.create","name":"ogre","hp":%d}
{"type":"fight.start","foes":["ogre"]}
{"type":"fight.end"}
{"type":"rules.set","adopt":{"no-attack-roll":{}}}`, ogreHP)
}

func TestWhatIfAgreesWithArithmetic(t *testing.T) {
	// Ash hits 11 times in 20 and strikes first. The ogre hits 7 times in 20.
	const ash, ogre = 11.0 / 20, 7.0 / 20
	const neither = (1 - ash) * (1 - ogre)
	first, second := ash/(1-neither), (1-ogre)*ash/(1-neither)
	got := whatIf(t, playScript(t, duel(1)), asGM, `{"adopt":{"side-initiative":{}},"seed":3}`)
	for name, c := range map[string]struct{ low, high, want float64 }{
		"victory as played": {got.Played.Victory.Low, got.Played.Victory.High, first},
		"deaths as played":  {got.Played.Deaths.Low, got.Played.Deaths.High, 1 - first},
		"rounds as played":  {got.Played.Rounds.Low, got.Played.Rounds.High, 1 / (1 - neither)},
		"victory proposed":  {got.Proposed.Victory.Low, got.Proposed.Victory.High, (first + second) / 2},
		"its difference":    {got.Difference.Victory.Low, got.Difference.Victory.High, (second - first) / 2},
	} {
		if c.want < c.low || c.want > c.high || c.high-c.low > 0.04 {
			t.Errorf("%s: the interval is %.4f to %.4f, and the truth is %.4f", name, c.low, c.high, c.want)
		}
	}
}

func TestWhatIfFindsNoDifferenceInARuleThatNoFightUses(t *testing.T) {
	got := whatIf(t, playScript(t, duel(9)), asGM, `{"adopt":{"die-of-fate":{}},"runs":500}`)
	if *got.Difference != (engine.WhatIfFigures{}) || got.Played != *got.Proposed {
		t.Errorf("the difference is %+v", *got.Difference)
	}
}

func TestWhatIfFollowsItsSeed(t *testing.T) {
	campaign := playScript(t, duel(9))
	one, again, other := whatIf(t, campaign, asGM, `{"runs":500,"seed":1}`), whatIf(t, campaign, asGM, `{"runs":500,"seed":1}`), whatIf(t, campaign, asGM, `{"runs":500,"seed":2}`)
	if one.Played != again.Played || one.Played == other.Played || one.Proposed != nil {
		t.Errorf("seed 1 gave %+v and %+v, and seed 2 %+v", one.Played, again.Played, other.Played)
	}
}

func TestWhatIfTellsAPlayerNothingOfHiddenHitPoints(t *testing.T) {
	const question = `{"adopt":{"banked-damage":{}},"runs":500}`
	weak, strong := playScript(t, duel(1)), playScript(t, duel(50))
	if a, b := whatIf(t, weak, events.Viewer{}, question), whatIf(t, strong, events.Viewer{}, question); !reflect.DeepEqual(a.WhatIfAnswer, b.WhatIfAnswer) || len(a.Guessed) != 1 {
		t.Errorf("a player is told %+v of a weak ogre, and %+v of a strong one", a, b)
	}
	if a, b := whatIf(t, weak, asGM, question), whatIf(t, strong, asGM, question); a.Played.Victory.Low < b.Played.Victory.High {
		t.Errorf("the GM is told %+v of a weak ogre, and %+v of a strong one", a.Played, b.Played)
	}
}

func TestWhatIfEndsAFightThatNobodyCanWin(t *testing.T) {
	script := strings.NewReplacer(`"hp":9`, `"hp":9,"armour_class":30`, `"gear":["sword","mail"]`, `"items":[{"name":"wall","armour":20}]`).Replace(duel(9))
	got := whatIf(t, playScript(t, script), asGM, `{"runs":100}`).Played
	if got.Victory.Value != 0 || got.Defeat.Value != 0 || got.Rounds.Value != 50 || got.Victory.High < 0.03 {
		t.Errorf("the figures are %+v", got)
	}
}

// BenchmarkWhatIf runs the example's last fight, four against six, 10,000 times as it was played, and then as often again under a change.
func BenchmarkWhatIf(b *testing.B) {
	script, err := os.ReadFile("../examples/pantry-salt-cellars.jsonl")
	if err != nil {
		b.Fatal(err)
	}
	campaign := playScript(b, string(script))
	for _, c := range [][2]string{{"played", `{}`}, {"critical-hits", `{"adopt":{"critical-hits":{}}}`}, {"thrifty", `{"preset":"thrifty"}`}, {"wargame", `{"preset":"wargame"}`}} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				if got := whatIf(b, campaign, asGM, c[1]); got.Runs != 10_000 || len(got.Party) != 4 || len(got.Foes) != 6 {
					b.Fatalf("it ran %+v", got)
				}
			}
		})
	}
}
