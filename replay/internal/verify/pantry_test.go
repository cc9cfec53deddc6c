package verify_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/replay"
)

// playPantry plays the example with drawn dice in place of its typed ones, each witnessed
// by Ann. Other dice make another game, so some of its commands are refused.
func playPantry(t *testing.T, seed uint64) *host {
	h := newHost(t, seed)
	for line := range bytes.Lines(must(os.ReadFile("../../../examples/pantry-salt-cellars.jsonl"))) {
		var command map[string]any
		if json.Unmarshal(line, &command) != nil {
			continue
		}
		delete(command, "faces")
		_, err := h.Send(engine.Request{Seat: h.State().GM().ID, Witness: h.seat("Ann").ID, Input: must(json.Marshal(command))})
		switch state := h.State(); {
		case err != nil && problem.From(err) == nil:
			t.Fatal(err)
		case len(state.Seats) == 1:
			h.send("GM", `{"type":"seat.add","name":"Ann","role":"player"}`)
		case state.Pending != nil:
			h.send("Ann", fmt.Sprintf(`{"type":"roll.witness","declaration":%q,"nonce":"n"}`, state.Pending.ID))
		}
	}
	return h
}

func TestPantrySecretsAreListedAndImportReadOnly(t *testing.T) {
	for seed := range max(*games/3, 1) {
		h := playPantry(t, seed)
		wantAllVerifies(t, h, nil)
		if whole := verify(h.archive("GM"), nil); len(whole.Unchecked) != 1 || whole.Draws < 10 || whole.ReadOnly {
			t.Errorf("the GM's archive should be checked whole:\n%s", whole.Plain())
		}
		if part := verify(h.archive("Ann"), nil); gap(part, "partly_sealed_commands") == nil || !part.ReadOnly {
			t.Errorf("a player's archive should list what it could not check:\n%s", part.Plain())
		}
		const narration = `{"type":"narrate","text":"Later."}`
		imported(t, h.archive("GM"), 200).send("GM", narration)
		readOnly := imported(t, h.archive("Ann"), 200)
		if _, err := readOnly.Play([]byte(narration)); !problem.Is(err, "read_only") {
			t.Errorf("playing on from a player's archive gave %v", err)
		}
		wantOK(t, verify(readOnly.archive("GM"), []byte(h.checkpoint())))
	}
}

func openRollWithSecretEffect(t *testing.T) (*host, *events.Event) {
	for seed := range uint64(10) {
		h := playPantry(t, seed)
		for _, e := range h.Added() {
			if e.Roll() != nil && e.Roll().Draw != nil && len(e.Audience) == 0 && len(h.Added()[e.Last-1].Audience) > 0 {
				return h, e
			}
		}
	}
	t.Fatal("no game has such a roll")
	return nil, nil
}

func TestPantrySecretsDoNotCoverForDice(t *testing.T) {
	h, roll := openRollWithSecretEffect(t)
	if report := wantOK(t, verify(h.proof("Ann", roll.ID, 0), nil)); gap(report, "sealed_input") == nil || gap(report, "working") == nil {
		t.Errorf("the proof claims too much:\n%s", report.Plain())
	}
	for code, forger := range map[string]*host{
		"wrong_face":  h.edited(roll.Seq, func(e *events.Event) { die := &e.Roll().Dice[0]; die.Face = die.Face%die.Sides + 1 }),
		"wrong_grade": h.edited(roll.First, func(e *events.Event) { e.Seat = h.State().GM().ID }),
	} {
		wantFault(t, verify(forger.archive("Ann"), nil), code, roll.Seq, "")
		wantFault(t, verify(forger.proof("Ann", roll.ID, 0), nil), code, roll.Seq, "")
	}
}

func TestRedactionExcusesNoChangeInAPantryGame(t *testing.T) {
	h := newHost(t, 1)
	h.send("", `{"type":"campaign.create","title":"Cellars","ruleset":"pantry"}`)
	h.send("GM", fmt.Sprintf(`{"type":"redact","seq":%d}`, h.send("GM", `{"type":"narrate","text":"Oops."}`).Seq))
	scene := h.send("GM", `{"type":"scene.frame","title":"Down"}`)
	if wantOK(t, verify(h.archive("GM"), nil)).ReadOnly {
		t.Error("a redaction made the archive read-only")
	}
	forged := h.edited(scene.Seq, func(e *events.Event) { e.Data.(*events.SceneFramed).Title = "Up" }).archive("GM")
	wantFault(t, verify(forged, nil), "wrong_outcome", scene.Seq, "title")
}

func TestPantryRuleChangesShowInTheAudit(t *testing.T) {
	h := playPantry(t, 1)
	var want, got []uint64
	for _, e := range h.Added() {
		if _, changes := e.Data.(*events.RulesChanged); changes {
			want = append(want, e.Seq)
		}
	}
	for _, section := range must(replay.Audit(h.View(h.seat("Ann").Viewer()))).Sections {
		for _, item := range section.Items {
			if section.ID == "rule_changes" {
				got = append(got, item.Seq)
			}
		}
	}
	if len(want) < 2 || !slices.Equal(got, want) {
		t.Errorf("the audit lists %v, want %v", got, want)
	}
}
