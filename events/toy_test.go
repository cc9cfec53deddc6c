package events_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/engine/testdata/toy"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
	toyreplay "github.com/skald-journal/skald/replay/testdata/toy"
)

// These tests add a whole game from outside every shared package. They are here because only this package's tests can add an event.
func init() {
	events.Register[toy.Cast]("bones.cast", events.Change)
	toy.Install()
	toyreplay.Install()
}

func want(t *testing.T, answer apitest.Answer, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(answer.Want(http.StatusOK).String(), text) {
			t.Errorf("%q is not in %.3000s", text, answer)
		}
	}
}

func verify(file []byte) *replay.Verification {
	return replay.Verify(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), nil)
}

func verified(t *testing.T, file apitest.Answer) *replay.Verification {
	t.Helper()
	report := verify(file.Want(http.StatusOK).Body)
	if !report.OK {
		t.Fatal(report.Fault)
	}
	return report
}

func TestANewGameNeedsNoEditToASharedPackage(t *testing.T) {
	server := apitest.Start(t)
	want(t, server.Owner().Get("/rulesets"), `"title":"Knucklebones"`)
	gm := server.Create(toy.Name)
	gm.Send(`{"type":"scene.frame","title":"The ferry"}`)
	player := gm.Invite("Ana", "player")
	player.Send(`{"type":"say","character":"Ilse","text":"Room for one more?"}`)
	receipt := player.Send(`{"type":"bones.cast","character":"Ilse","for":"the last seat","nonce":"fresh"}`)
	cast := receipt.Events[slices.IndexFunc(receipt.Events, func(e apitest.Event) bool { return e.Type == "bones.cast" })]
	player.Send(`{"type":"bones.cast","character":"Ilse","for":"a dry blanket","nonce":"fresher"}`)

	want(t, player.Get("/characters/Ilse"), `"casts":2`)
	want(t, player.Get(fmt.Sprint("/characters/Ilse?at=", cast.Seq)), `"casts":1`)
	want(t, player.Get("/entries"), "Ilse cast the bones: “the last seat”")
	want(t, player.Get("/outline"), `"kind":"cast","title":"the last seat"`)

	want(t, player.Get("/rolls/"+cast.ID), "and 5 is enough.", `"characters":["Ilse"]`, `"grade":"witnessed"`, "counters casts: none → 1")
	want(t, player.Get("/audit"), `"rolls":2`)
	want(t, player.Get("/dice"), `"sides":4`)

	for _, gap := range verified(t, player.Get("/rolls/"+cast.ID+"/proof")).Unchecked {
		if gap.Code == "working" {
			t.Error("the proof's result went unchecked")
		}
	}
	if whole := verified(t, player.Get("/archive")); whole.Draws != 2 || whole.ReadOnly {
		t.Errorf("the archive gives %+v", whole)
	}

	told := map[bool]string{true: "The bones smile on Ilse, who gets the last seat.", false: "The bones deny Ilse the last seat."}[cast.Data["won"] == true]
	want(t, player.Get("/story"), "A tale of the bones", told)

	gm.Send(`{"type":"bones.cast","character":"Ilse","for":"the ferryman's favour","secret":true}`)
	if !verified(t, player.Get("/archive")).ReadOnly || verified(t, gm.Get("/archive")).ReadOnly {
		t.Error("only the archive that lacks a secret which changed the game should be read-only")
	}
	want(t, gm.Get("/story?edition=gm"), "favour")
	if story := player.Get("/story").String(); strings.Contains(story, "favour") {
		t.Errorf("a secret is in the players' story: %s", story)
	}
}

func TestAGameThatForgetsToSayItsSecretsMatterCanKeepNone(t *testing.T) {
	campaign := replay.NewDraft(nil, engine.NewChance([32]byte{}, "key"))
	err := campaign.Script([]byte(`{"type":"campaign.create","title":"T","ruleset":"` + toy.Forgetful + `"}
		{"type":"bones.cast","character":"Ilse","for":"a seat"}
		{"type":"bones.cast","character":"Ilse","for":"a favour","secret":true}`))
	if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), "does not state that its secrets matter") {
		t.Errorf("got %v", err)
	}
}

func TestANewGamesForgedResultIsCaught(t *testing.T) {
	signer := merkle.NewSigner([32]byte{})
	campaign := replay.NewDraft(nil, engine.NewChance([32]byte{}, signer.Key()))
	err := campaign.Script([]byte(`{"type":"campaign.create","title":"T","ruleset":"` + toy.Name + `"}
		{"type":"say","character":"Ilse","text":"Now."}`))
	if err != nil {
		t.Fatal(err)
	}
	request := engine.Request{Seat: campaign.State().GM().ID, Input: []byte(`{"type":"bones.cast","character":"Ilse","for":"a seat"}`)}
	decided, err := engine.Decide(campaign, campaign.State(), request, time.Now(), campaign.Chance)
	if err != nil {
		t.Fatal(err)
	}
	forged := decided[0].Data.(*toy.Cast)
	forged.Won = !forged.Won
	if err := errors.Join(decided[0].Encode(), campaign.Add(decided...)); err != nil {
		t.Fatal(err)
	}

	view, checkpoint := campaign.View(events.Viewer{}), signer.Sign(campaign.Head().Checkpoint())
	var archive, proof bytes.Buffer
	proven, err := replay.Prove(view, decided[0].ID, checkpoint, 0)
	if err := errors.Join(err, json.NewEncoder(&proof).Encode(proven), replay.Export(&archive, view, checkpoint)); err != nil {
		t.Fatal(err)
	}
	for _, file := range [][]byte{archive.Bytes(), proof.Bytes()} {
		if report := verify(file); report.OK || report.Fault.Code != "wrong_outcome" || report.Fault.Seq != decided[0].Seq {
			t.Errorf("the %s gives %+v", report.Kind, report.Fault)
		}
	}
}
