package replay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

func TestMergesAndMarks(t *testing.T) {
	asked := transcript.Questions{"lines": askLines, "rollers": askRollers, "proof": askProof, "marks": askMarks}
	maps.Copy(asked, questions)
	transcript.RunAll(t, "testdata/merges*.txt", asked)
	transcript.RunAll(t, "testdata/marks.txt", asked)
}

func askLines(view *projections.View, character string) (out string, err error) {
	lines, err := replay.Lines(view, replay.Window{Character: view.State.FindCharacter(character).ID})
	for _, line := range lines {
		out += fmt.Sprintln(line.Seq, line.Text)
	}
	return out, err
}

// askRollers tells whose dice they are in the statistics, and then in the spreadsheet.
func askRollers(view *projections.View, _ string) (string, error) {
	statistics, err := replay.Dice(view)
	if err != nil {
		return "", err
	}
	var out, sheet strings.Builder
	for _, row := range statistics.ByCharacter {
		fmt.Fprintln(&out, row.Character, row.Counts)
	}
	err = replay.WriteRollsCSV(&sheet, view)
	for row := range strings.Lines(sheet.String()) {
		out.WriteString(strings.Split(row, ",")[4] + "; ")
	}
	return out.String(), err
}

func askProof(view *projections.View, roll string) (string, error) {
	proof, err := replay.Prove(view, roll, transcript.Signer.Sign(view.Checkpoint()), 0)
	if err != nil {
		return "", err
	}
	var seqs []uint64
	for _, e := range proof.Events {
		seqs = append(seqs, e.Seq)
	}
	file, err := json.Marshal(proof)
	return fmt.Sprintln("ok", replay.Verify(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), nil).OK, seqs), err
}

func askMarks(view *projections.View, _ string) (out string, _ error) {
	for entry, err := range view.Entries(projections.Query{}) {
		if err != nil {
			return "", err
		}
		if entry.Class() == events.Entry && entry.Type != "entries.marked" {
			out += fmt.Sprintln(replay.Describe(view.State, entry.Event) + prose.When(entry.OOC, " [table talk]") +
				prose.When(entry.MarkedAlone, " [alone]") + prose.When(entry.MarkedInBulk, " [in bulk]"))
		}
	}
	return out, nil
}

const twoGustavs = `{"type":"campaign.create","title":"T","ruleset":"freeform"}
{"type":"character.create","name":"Gus"}
{"type":"character.create","name":"Gustav"}`

func TestAMergeReachesTheTargetsOfActsAndLeavesWhatIsStored(t *testing.T) {
	campaign := playScript(t, twoGustavs)
	old, now := campaign.State().Characters[0].ID, campaign.State().Characters[1].ID
	act := &events.Act{Kind: events.ActAttack, Targets: []events.ActTarget{{Character: old, Name: "Gus"}, {Name: "gus"}, {Name: "a rat"}}}
	recorded := []*events.Event{{Data: &events.DiceRolled{Act: act}}, {Data: &events.Narrated{Act: act, Card: true}}}
	if err := campaign.Record(recorded...); err != nil {
		t.Fatal(err)
	}
	if _, err := campaign.Play([]byte(`{"type":"character.merge","character":"Gus","into":"Gustav"}`)); err != nil {
		t.Fatal(err)
	}
	for _, e := range recorded {
		entry, err := campaign.View(events.Viewer{}).Entry(e)
		read, _ := json.Marshal(entry.Data)
		if err != nil || strings.Count(string(read), now) != 2 || strings.Contains(string(read), old) {
			t.Errorf("%s reads as %s, %v", e.Type, read, err)
		}
		if original, _ := json.Marshal(entry.Original); !bytes.Equal(original, entry.Stored()) {
			t.Errorf("%s was stored as %s, and is now %s", e.Type, entry.Stored(), original)
		}
	}
}

func TestMarksInBulkLeaveCardsOut(t *testing.T) {
	campaign := playScript(t, twoGustavs)
	gus := events.Speaker{Character: campaign.State().Characters[0].ID}
	card, aside := &events.Event{Data: &events.Narrated{Speaker: gus, OOC: true, Card: true}}, &events.Event{Data: &events.Narrated{Speaker: gus, OOC: true}}
	if err := campaign.Record(card, aside); err != nil {
		t.Fatal(err)
	}
	if _, err := campaign.Play([]byte(`{"type":"entries.mark","character":"Gus","ooc":false}`)); err != nil {
		t.Fatal(err)
	}
	for e, want := range map[*events.Event]bool{card: true, aside: false} {
		if entry, err := campaign.View(events.Viewer{}).Entry(e); err != nil || entry.OOC != want {
			t.Errorf("%s is table talk: %v, %v", e.Stored(), entry.OOC, err)
		}
	}
}
