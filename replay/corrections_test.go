package replay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
	"github.com/skald-journal/skald/replay/internal/audit"
)

func TestWhatWasPutRight(t *testing.T) {
	asked := transcript.Questions{"entries": askEntries, "ledger": askLedger, "csv": askCSV, "roll": askRoll, "disputes": askDisputes, "section": askSection, "form": askForm}
	maps.Copy(asked, questions)
	transcript.RunAll(t, "testdata/corrections/*.txt", asked)
}

// askEntries lists a command's entries, with the data of its roll.
func askEntries(view *projections.View, seq string) (string, error) {
	number, _ := strconv.ParseUint(seq, 10, 64)
	e, err := view.Event(number)
	if err != nil {
		return "", err
	}
	lines, err := replay.Lines(view, replay.Window{After: e.First - 1, Before: e.Last + 1})
	var out string
	for _, line := range lines {
		if out += fmt.Sprintln(line.Seq, line.Text); line.Grade != "" {
			data, _ := json.Marshal(line.Data)
			out += string(data) + "\n"
		}
	}
	return out, err
}

func askLedger(view *projections.View, _ string) (out string, err error) {
	rolls, err := replay.Rolls(view, replay.RollFilter{})
	for _, roll := range rolls {
		var faces []int
		for _, die := range roll.Dice {
			faces = append(faces, die.Face)
		}
		out += fmt.Sprintln(roll.Seq, faces, roll.Text)
	}
	return out, err
}

func askCSV(view *projections.View, _ string) (string, error) {
	var out bytes.Buffer
	err := audit.WriteCSV(&out, view)
	_, rows, _ := strings.Cut(strings.ReplaceAll(out.String(), "\r", ""), "\n")
	return rows, err
}

// askRoll explains the latest roll up to a seq.
func askRoll(view *projections.View, seq string) (string, error) {
	number, _ := strconv.ParseUint(seq, 10, 64)
	rolls, err := replay.Rolls(view, replay.RollFilter{Before: number + 1, Newest: true, Limit: 1})
	if err != nil {
		return "", err
	}
	explained, err := replay.Explain(view, rolls[0].ID)
	if err != nil {
		return "", err
	}
	result, err := json.Marshal(map[string]any{"total": explained.Total, "outcome": explained.Outcome})
	return explained.Plain() + string(result), err
}

// askDisputes also checks that the audit, each roll's explanation and the GM's prompt agree.
func askDisputes(view *projections.View, _ string) (out string, err error) {
	report, err := replay.Audit(view)
	if err != nil {
		return "", err
	}
	for _, dispute := range report.Disputes {
		explained, err := replay.Explain(view, dispute.Roll)
		if err != nil {
			return "", err
		}
		for _, other := range explained.Disputes {
			if other.ID == dispute.ID && !reflect.DeepEqual(other, dispute) {
				return "", fmt.Errorf("the audit has %+v, and the explanation %+v", dispute, other)
			}
		}
		out += fmt.Sprintf("%d %s, with %d remedies\n", dispute.Seq, dispute.Status, len(dispute.Remedies))
	}
	moves, err := movesIn(view, engine.Topic{})
	for _, move := range moves {
		if move.Command["type"] == "dispute.rule" {
			out += fmt.Sprintf("prompt, urgent %v: %s. %s\n", move.Urgent, move.Label, move.Hint)
		}
	}
	return out, err
}

func movesIn(view *projections.View, topic engine.Topic) ([]engine.Move, error) {
	past := projections.NewMemory(nil)
	for e, err := range view.As(asGM).Events(0) {
		if err != nil {
			return nil, err
		}
		if err := past.Add(e); err != nil {
			return nil, err
		}
	}
	return engine.Moves(past, view.State, view.Viewer.Seat, topic)
}

// askForm gives what "Correct the dice" says and asks, for the latest roll up to a seq.
func askForm(view *projections.View, seq string) (out string, err error) {
	number, _ := strconv.ParseUint(seq, 10, 64)
	rolls, err := replay.Rolls(view, replay.RollFilter{Before: number + 1, Newest: true, Limit: 1})
	if err != nil {
		return "", err
	}
	moves, err := movesIn(view, engine.Topic{Entry: rolls[0].Seq})
	for _, move := range moves {
		if move.Command["type"] == "roll.correct" {
			out += move.Hint + "\n"
			for _, field := range move.Fields {
				out += fmt.Sprintln(field.Label+":", field.Default)
			}
		}
	}
	return out, err
}

func askSection(view *projections.View, id string) (out string, err error) {
	report, err := replay.Audit(view)
	if err != nil {
		return "", err
	}
	for _, section := range report.Sections {
		if section.ID == id {
			out = fmt.Sprintf("%s (%d), of %d rolls\n", section.Title, len(section.Items), report.Rolls)
			for _, item := range section.Items {
				out += item.String() + "\n"
			}
		}
	}
	return out, nil
}

// The engine is the oracle: a conflict that is corrected to some faces must read as one that was played with them.
func TestCorrectedConflictsAgreeWithTheEngine(t *testing.T) {
	const table = `{"type":"campaign.create","title":"Twice","ruleset":"thews"}
{"type":"hero.create","name":"Hesk","attributes":{"warrior":12,"sorcerer":4,"explorer":8},"abilities":{"Axe":10,"Oar":6},"trait":"Vengeful"}
{"type":"hero.create","name":"Odo","attributes":{"warrior":8,"sorcerer":4,"explorer":12},"abilities":{"Lies":10,"Locks":6},"trait":"Greedy"}
{"type":"sheet.correct","character":"Hesk","reason":"to stake","tokens":1,"add_bonuses":[{"for":"all","amount":2}]}
{"type":"scene.frame","title":"Here"}
{"type":"foe.create","name":"wolves","rank":"minor","die":8,"count":2}
{"type":"ally.create","name":"the guide","rank":"minor","die":8}
`
	const together, apart = `"heroes":["Hesk","Odo"],`, `"heroes":["Hesk"],"rivals":["Odo"],`
	const foes = `"foes":[{"name":"wolves"}],"allies":[{"name":"the guide"}],"foe_dice":"table",`
	declarations := []string{
		together + `"kind":"dangerous"`, `"heroes":["Hesk"],"kind":"lore","subject":"wolves"`, together + foes + `"kind":"competing"`, together + foes + `"kind":"fighting"`,
		apart + `"kind":"competing","direct":"both"`, apart + `"kind":"fighting","direct":"heroes"`, apart + `"kind":"fighting","direct":"rivals"`,
	}
	random := rand.New(rand.NewPCG(5, 6))
	faces := func() (all [6]int) {
		for i := range all {
			all[i] = 1 + random.IntN(4)*(1+i%2)
		}
		return all
	}
	for trial := range 40 * len(declarations) {
		declared := declarations[trial%len(declarations)]
		isLore, stakes, choice := strings.Contains(declared, "lore"), `"stakes":"all",`, `"attribute":"warrior"`
		typed, right := faces(), faces()
		if isLore {
			stakes, choice, typed[5], right[5] = "", `"attribute":"sorcerer"`, typed[2], right[2]
		} else if strings.Contains(declared, "fighting") {
			choice += fmt.Sprintf(`,"intent":"win","harm":%v`, random.IntN(2) == 0)
		}
		script := func(f [6]int) string {
			text := table + `{"type":"conflict.declare",` + stakes + declared + "}\n" +
				fmt.Sprintf(`{"type":"conflict.roll","hero":"Hesk",%s,"bonuses":["all"],"faces":[%d]}`+"\n", choice, f[0])
			if !isLore {
				text += fmt.Sprintf(`{"type":"conflict.roll","hero":"Odo",%s,"faces":[%d]}`+"\n", choice, f[1])
			}
			if strings.Contains(declared, "foes") {
				text += fmt.Sprintf(`{"type":"conflict.oppose","faces":{"the guide":[%d],"wolves":[%d,%d]}}`+"\n", f[2], f[3], f[4])
			}
			return text + fmt.Sprintf(`{"type":"conflict.reroll","hero":"Hesk","faces":[%d]}`, f[5])
		}
		played, corrected := playScript(t, script(right)), playScript(t, script(typed))
		var throws []*events.Event
		for _, e := range played.Added() {
			if e.Throw() == nil {
				continue
			}
			var faces []int
			for _, die := range e.Roll().Dice {
				faces = append(faces, die.Face)
			}
			if _, err := corrected.PlayValue(map[string]any{"type": "roll.correct", "roll": e.Seq, "faces": faces, "reason": "misread"}); err != nil {
				t.Fatal(err)
			}
			throws = append(throws, e)
		}
		if got, want := named(corrected.State(), spendable(corrected.State())), named(played.State(), spendable(played.State())); got != want {
			t.Fatalf("%s, corrected from %v to %v, leaves in force:\n got %s\nwant %s", declared, typed, right, got, want)
		}
		view := corrected.View(asGM)
		for _, want := range throws {
			e, _ := view.Event(want.Seq)
			entry, err := view.Entry(e)
			// A re-roll's odds are withdrawn if they rested on wrong dice.
			if _, again := entry.Data.(*events.ConflictRerolled); again && entry.Throw().Odds == nil {
				want.Throw().Odds = nil
			}
			if got, want := named(view.State, entry.Data), named(played.State(), want.Data); err != nil || got != want {
				t.Fatalf("%s, corrected from %v to %v (%v):\n got %s\nwant %s", declared, typed, right, err, got, want)
			}
		}
	}
}

func spendable(state *projections.State) []any {
	c := state.Conflict()
	return []any{c.Results, c.Outcome, c.Degrees, c.Free}
}

// named gives a throw as JSON with names for ids, which differ between campaigns.
func named(state *projections.State, throw any) string {
	encoded, _ := json.Marshal(throw)
	text := strings.ReplaceAll(string(encoded), state.Conflict().ID, "the conflict")
	for _, character := range state.Characters {
		text = strings.ReplaceAll(text, character.ID, character.Name)
	}
	return text
}
