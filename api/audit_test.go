package api_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

func wantVerified(t *testing.T, download apitest.Answer, kept string) *replay.Verification {
	t.Helper()
	file := io.NewSectionReader(bytes.NewReader(download.Want(http.StatusOK).Body), 0, int64(len(download.Body)))
	report := replay.Verify(file, io.NewSectionReader(strings.NewReader(kept), 0, int64(len(kept))))
	if !report.OK {
		t.Fatal(report.Plain())
	}
	return report
}

func auditSection(c apitest.Client, id string) (seqs []uint64) {
	var report replay.AuditReport
	c.Get("/audit").Into(&report)
	for _, section := range report.Sections {
		for _, item := range section.Items {
			if section.ID == id {
				seqs = append(seqs, item.Seq)
			}
		}
	}
	return seqs
}

// witnessPage connects a player's page, which answers the first declared roll with the nonce and ignores the rest.
func witnessPage(t *testing.T, player apitest.Client, nonce string) {
	response, err := http.DefaultClient.Do(player.Request(http.MethodGet, "/live?witness=true", nil))
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	t.Cleanup(func() {
		response.Body.Close()
		<-done
	})
	go func() {
		defer close(done)
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			var e apitest.Event
			if json.Unmarshal(bytes.TrimPrefix(lines.Bytes(), []byte("data: ")), &e) == nil && e.Type == "roll.declared" {
				player.Post("/commands", map[string]string{"type": "roll.witness", "declaration": e.ID, "nonce": nonce})
				return
			}
		}
	}()
}

func TestGMsRollIsDeclaredThenWitnessed(t *testing.T) {
	t.Parallel()
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	roll := func(command, grade string, types ...string) (apitest.Receipt, replay.Explanation) {
		t.Helper()
		receipt := gm.Send(command)
		var explained replay.Explanation
		gm.Get("/rolls/" + receipt.Last().ID).Into(&explained)
		matches := slices.EqualFunc(receipt.Events, types, func(e apitest.Event, want string) bool { return e.Type == want })
		if !matches || string(explained.Grade) != grade {
			t.Fatalf("got a %s roll in %v, want a %s one in %v", explained.Grade, receipt.Events, grade, types)
		}
		wantVerified(t, gm.Get("/rolls/"+explained.ID+"/proof"), receipt.Checkpoint)
		return receipt, explained
	}
	const open = `{"type":"roll","dice":"1d20","nonce":"the GM's"}`
	roll(open, "host", "dice.rolled")

	witnessPage(t, ann, "Ann's")
	roll(`{"type":"roll","dice":"1d20","secret":true}`, "host", "dice.rolled")
	_, witnessed := roll(open, "witnessed", "roll.declared", "roll.witnessed", "dice.rolled")
	if nonces := witnessed.Trust.Draw.Nonces; witnessed.Trust.Witness != "Ann" || len(nonces) != 2 || nonces[1].Value != "Ann's" {
		t.Errorf("Ann's nonce did not go in last: %+v", witnessed.Trust)
	}

	missed, explained := roll(open, "host", "roll.declared", "witness.missed", "dice.rolled")
	ann.Post("/commands", map[string]string{"type": "roll.witness", "declaration": missed.Events[0].ID, "nonce": "late"}).Refused(http.StatusConflict, "not_pending")
	if got := auditSection(ann, "witness_timeouts"); !slices.Equal(got, []uint64{missed.Events[1].Seq}) || !strings.Contains(explained.Trust.Text, "no nonce from Ann") {
		t.Errorf("the audit lists the timeouts %v, and the roll says %q", got, explained.Trust.Text)
	}
	if report := wantVerified(t, ann.Get("/archive"), missed.Checkpoint); report.Draws != 3 {
		t.Errorf("Ann's archive has %d draws, want 3", report.Draws)
	}
}

// The checks are made with the Go project's own log library, as a watcher that is not Skald would.
func TestProofsLetAPageKeepWatch(t *testing.T) {
	t.Parallel()
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	kept, _ := merkle.Parse(ann.Send(`{"type":"roll","dice":"2d6","nonce":"n"}`).Checkpoint)
	gm.Send(`{"type":"narrate","text":"An ambush.","secret":true}` + "\n" + `{"type":"narrate","text":"<All> is quiet & still."}`)

	var head struct{ Checkpoint, Key string }
	ann.Get("/checkpoint").Into(&head)
	verifier, err := note.NewVerifier(head.Key)
	if err == nil {
		_, err = note.Open([]byte(head.Checkpoint), note.VerifierList(verifier))
	}
	if err != nil {
		t.Fatal(err)
	}
	now, _ := merkle.Parse(head.Checkpoint)
	var proof struct {
		Stored string
		Hashes []tlog.Hash
	}
	ann.Get(fmt.Sprint("/consistency?from=", kept.Size)).Into(&proof)
	if err := tlog.CheckTree(proof.Hashes, int64(now.Size), now.Root, int64(kept.Size), kept.Root); err != nil {
		t.Error("consistency:", err)
	}
	for _, signed := range []merkle.Checkpoint{kept, now} {
		for seq := uint64(1); seq <= signed.Size; seq++ {
			ann.Get(fmt.Sprintf("/inclusion?seq=%d&size=%d", seq, signed.Size)).Into(&proof)
			standIn := struct{ Leaf tlog.Hash }{tlog.RecordHash([]byte(proof.Stored))}
			_ = json.Unmarshal([]byte(proof.Stored), &standIn)
			if err := tlog.CheckRecord(proof.Hashes, int64(signed.Size), signed.Root, int64(seq-1), standIn.Leaf); err != nil {
				t.Errorf("event %d of %d: %v", seq, signed.Size, err)
			}
		}
	}
	ann.Get(fmt.Sprint("/consistency?from=", now.Size+1)).Refused(http.StatusNotFound, "no_such_event")
	ann.Get("/consistency?from=5&to=4").Refused(http.StatusBadRequest, "bad_range")
	ann.Get("/inclusion?seq=0").Refused(http.StatusBadRequest, "bad_parameter")
	ann.Get("/inclusion?seq=1&size=9223372036854775807").Refused(http.StatusNotFound, "no_such_event")
}

func TestAuditRoutesKeepSecrets(t *testing.T) {
	t.Parallel()
	gm := apitest.Start(t).Create("freeform")
	ann, bob, guest := gm.Invite("Ann", "player"), gm.Invite("Bob", "player"), gm.Invite("Guest", "spectator")
	open := bob.Send(`{"type":"roll","dice":"1d6","nonce":"n"}`).Last()
	secret := ann.Send(`{"type":"roll","dice":"1d977","for":"hush","character":"Hushmaster","secret":true,"nonce":"hush"}`).Last()
	dispute := ann.Send(fmt.Sprintf(`{"type":"dispute.open","roll":%q,"text":"hush"}`, secret.ID)).Last()
	gm.Send(fmt.Sprintf(`{"type":"dispute.rule","dispute":%q,"text":"hush"}`, dispute.ID))
	last := gm.Send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"hush"}`, secret.Seq))

	leaks := func(answer apitest.Answer) bool {
		text := answer.Want(http.StatusOK).String()
		return strings.Contains(strings.ToLower(text), "hush") || strings.Contains(text, secret.ID) || strings.Contains(text, `"sides":977`)
	}
	telling := []string{"/rolls", "/dice", "/audit", "/archive", fmt.Sprint("/inclusion?seq=", secret.Seq)}
	for _, path := range telling {
		if !leaks(ann.Get(path)) || !leaks(gm.Get(path)) {
			t.Errorf("%s hides the secret from those who may see it", path)
		}
	}
	passedRound := []string{"/archive?public=true", "/rolls/" + open.ID, fmt.Sprintf("/rolls/%s/proof?kept=%d", open.ID, secret.Seq)}
	for _, outsider := range []apitest.Client{bob, guest} {
		for _, path := range append(telling, passedRound...) {
			if leaks(outsider.Get(path)) {
				t.Errorf("%s shows the secret to another seat", path)
			}
		}
		for _, ref := range []string{secret.ID, fmt.Sprint(secret.Seq), secret.ID + "/proof", "01ARZ3NDEKTSV4RRFFQ69G5FAV", dispute.ID} {
			outsider.Get("/rolls/"+ref).Refused(http.StatusNotFound, "no_such_roll")
		}
		outsider.Get("/rolls?character=Hushmaster").Refused(http.StatusNotFound, "no_such_character")
		wantVerified(t, outsider.Get("/archive"), last.Checkpoint)
	}
	for _, path := range passedRound {
		if leaks(gm.Get(path)) {
			t.Errorf("the GM's %s holds the secret", path)
		}
	}
	revealed := ann.Send(fmt.Sprintf(`{"type":"reveal","seq":%d}`, secret.Seq))
	if report := wantVerified(t, bob.Get("/rolls/"+secret.ID+"/proof"), revealed.Checkpoint); !strings.Contains(report.Plain(), "retracted") {
		t.Errorf("the revealed roll's proof leaves out its retraction:\n%s", report.Plain())
	}
}

func TestArchiveMovesToAnotherServer(t *testing.T) {
	t.Parallel()
	gm, next := apitest.Start(t).Create("freeform"), apitest.Start(t)
	ann := gm.Invite("Ann", "player")
	gm.Send(`{"type":"roll","dice":"1d6","secret":true}`)
	kept := ann.Send(`{"type":"roll","dice":"3d6","character":"Hesk","nonce":"n"}`)
	archive := ann.Get("/archive")
	if bytes.Contains(archive.Body, []byte(ann.Token)) || !strings.Contains(archive.Header.Get("Content-Disposition"), "a-test.skald.jsonl") {
		t.Errorf("the archive holds a token, or has no name: %v", archive.Header)
	}
	next.Owner().Post("/imports", bytes.Replace(archive.Body, []byte("3d6"), []byte("4d6"), 1)).Refused(http.StatusBadRequest, "bad_archive")

	moved := next.GM(next.Owner().Post("/imports", archive.Body))
	if before, after := ann.Get("/rolls").String(), moved.Get("/rolls").String(); before != after {
		t.Errorf("the rolls were\n%s\nand are\n%s", before, after)
	}
	moved.Send(`{"type":"roll","dice":"1d6","secret":true}`)
	if report := wantVerified(t, moved.Get("/archive"), kept.Checkpoint); len(report.Keys) != 2 || report.Sealed != 1 {
		t.Errorf("want two keys, and the secret still sealed:\n%s", report.Plain())
	}
	wantVerified(t, moved.Get("/rolls/"+kept.Last().ID+"/proof"), kept.Checkpoint)
	if got := auditSection(moved, "fresh_commitments"); len(got) != 4 {
		t.Errorf("the audit lists the fresh commitments %v, want two for each seat", got)
	}
}
