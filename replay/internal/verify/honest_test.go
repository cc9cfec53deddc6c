package verify_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/replay"
)

var games = flag.Uint64("games", 3, "how many random games to verify")

// imported returns another server, which has imported the archive.
func imported(t *testing.T, archive []byte, seed uint64) *host {
	t.Helper()
	next := newHost(t, seed)
	opened, err := replay.ImportArchive(file(archive), next.Chance)
	if err != nil {
		t.Fatal(err)
	}
	next.Memory = opened.Journal
	return next
}

func wantAllVerifies(t *testing.T, h *host, kept []byte) {
	t.Helper()
	for _, seat := range h.State().Seats[:min(3, len(h.State().Seats))] {
		report := wantOK(t, verify(h.archive(seat.ID), kept))
		if report.Commands == 0 || report.Events != h.State().Seq {
			t.Fatalf("too little was checked:\n%s", report.Plain())
		}
		view := h.View(seat.Viewer())
		for i, roll := range must(replay.Rolls(view, replay.RollFilter{})) {
			if _, err := replay.Explain(view, roll.ID); err != nil {
				t.Fatalf("roll %d: %v", roll.Seq, err)
			}
			if seat.Role == events.GM || roll.Secret || i%4 == 0 {
				wantOK(t, verify(h.proof(seat.ID, roll.ID, 0), nil))
			}
		}
	}
}

// Each game moves to another server half way, in a player's archive or the GM's, and plays on.
func TestRandomGamesVerify(t *testing.T) {
	for seed := range *games {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			first := newHost(t, seed)
			table := randomgame.NewTable(seed, []string{"thews", "thews", "freeform"}[seed%3])
			must(0, table.Play(first.Draft, 250))
			wantAllVerifies(t, first, nil)
			second := imported(t, first.archive(first.State().Seats[seed%2].ID), seed+1_000_001)
			must(0, table.Play(second.Draft, 100))
			second.send("", fmt.Sprintf(`{"type":"campaign.arrive","how":"restored","previous":%q}`, second.checkpoint()))
			wantAllVerifies(t, second, []byte(first.checkpoint()))
		})
	}
}

func TestExamplesVerify(t *testing.T) {
	paths := must(filepath.Glob("../../../examples/*.jsonl"))
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			h := newHost(t, 1)
			must(0, h.Script(must(os.ReadFile(path))))
			h.send("GM", `{"type":"seat.add","name":"A Late Guest","role":"player"}`)
			wantAllVerifies(t, h, nil)
			if report := verify(h.archive("GM"), nil); gap(report, "commands_on_sealed_events") != nil || report.ReadOnly {
				t.Errorf("the GM's archive is not checked whole:\n%s", report.Plain())
			}
		})
	}
}

func TestImportedLogVerifiesAsUnchecked(t *testing.T) {
	h := newHost(t, 1)
	log := must(replay.ReadLog(t.Context(), file([]byte("character,die,face\nHesk,d20,7\nOdo,d6,2\n")), replay.ImportOptions{}, nil))
	must(log.Record(t.Context(), h.Draft, nil))
	wantAllVerifies(t, h, nil)
	if report := verify(h.archive("GM"), nil); len(gap(report, "imported_events")) < 2 {
		t.Errorf("the imported rolls are not listed:\n%s", report.Plain())
	}
}

func TestEveryOpenCommandIsDecidedAgain(t *testing.T) {
	honest := playEvening(t)
	for seat, want := range map[string][3]int{"GM": {14, 6, 0}, "Ann": {13, 5, 1}} {
		report := wantOK(t, verify(honest.archive(seat), nil))
		if got := [3]int{report.Commands, report.Draws, report.Sealed}; got != want {
			t.Errorf("%s's archive: got %v commands, draws and sealed events, want %v", seat, got, want)
		}
	}
}

func TestRedactedArchiveVerifies(t *testing.T) {
	h := playEvening(t)
	h.send("Ann", fmt.Sprintf(`{"type":"amend","seq":%d,"text":"The tide turns purple."}`, h.aside.Seq))
	cut := h.send("GM", `{"type":"scene.cut","text":"A purple week passes."}`)
	h.send("GM", fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"too soon"}`, cut.Seq))
	for _, seq := range []uint64{h.aside.Seq, cut.Seq} {
		h.send("GM", fmt.Sprintf(`{"type":"redact","seq":%d}`, seq))
	}
	archive := h.archive("GM")
	if bytes.Contains(archive, []byte("purple")) || bytes.Contains(archive, []byte("tide turns")) {
		t.Error("the archive holds redacted words")
	}
	if report := wantOK(t, verify(archive, nil)); len(gap(report, "sealed_events")) != 3 || report.ReadOnly {
		t.Errorf("want three sealed events, and a campaign that can be played on:\n%s", report.Plain())
	}
	next := imported(t, archive, 2)
	next.send("Ann", `{"type":"roll","dice":"1d6","nonce":"n"}`)
	if report := wantOK(t, verify(next.archive("GM"), []byte(h.checkpoint()))); len(report.Keys) != 2 {
		t.Errorf("want both servers' keys, got %v", report.Keys)
	}
}

func TestRewriteAroundASecretVerifies(t *testing.T) {
	h := playEvening(t)
	last := h.send("GM", `{"type":"narrate","text":"Night falls."}`)
	rewrite := h.send("Ann", fmt.Sprintf(`{"type":"story.rewrite","paragraph":"p%d-%d","text":"Dice, and then dark."}`, h.gms.Seq, last.Seq))
	if got := gap(wantOK(t, verify(h.archive("Ann"), nil)), "commands_on_sealed_events"); !slices.Equal(got, []uint64{rewrite.Seq}) {
		t.Errorf("the commands left unchecked are %v", got)
	}
	h.send("GM", fmt.Sprintf(`{"type":"redact","seq":%d}`, last.Seq))
	wantAllVerifies(t, h.host, nil)
}

func TestSecretRollBecomesProvable(t *testing.T) {
	h := playEvening(t)
	later := h.send("GM", `{"type":"roll","dice":"1d6","secret":true,"for":"the ambush"}`)
	if _, err := replay.Prove(h.View(h.seat("Ann").Viewer()), later.ID, h.checkpoint(), 0); !problem.Is(err, "no_such_roll") {
		t.Fatalf("a player asked for a secret roll's proof, and got %v", err)
	}
	h.send("GM", fmt.Sprintf(`{"type":"reveal","seq":%d}`, later.Seq))
	for _, text := range [][]byte{h.archive("Ann"), h.proof("Ann", later.ID, 0), h.proof("GM", later.ID, h.secret.Seq)} {
		if got := gap(wantOK(t, verify(text, nil)), "sealed_commitments"); !slices.Equal(got, []uint64{later.Seq}) {
			t.Errorf("the sealed commitment is listed for events %v", got)
		}
		if bytes.Contains(text, []byte(h.secret.ID)) {
			t.Error("the earlier secret roll leaks")
		}
	}
	h.send("GM", fmt.Sprintf(`{"type":"reveal","seq":%d}`, h.secret.Seq))
	if report := wantOK(t, verify(h.proof("Ann", later.ID, 0), nil)); gap(report, "sealed_commitments") != nil {
		t.Errorf("both are revealed, yet:\n%s", report.Plain())
	}
}

func TestProofOfARerollAfterARetractedOne(t *testing.T) {
	h := playEvening(t)
	h.send("Ann", `{"type":"hero.create","name":"Odo","attributes":{"warrior":4,"sorcerer":8,"explorer":12},"abilities":{"Lies":10,"Locks":6},"trait":"Greedy"}`)
	for _, hero := range []string{"Hesk", "Odo"} {
		h.send("GM", `{"type":"sheet.correct","character":"`+hero+`","tokens":1,"reason":"owed"}`)
	}
	h.send("GM", `{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk","Odo"],"stakes":"cross"}`)
	for _, hero := range []string{"Hesk", "Odo"} {
		h.send("Ann", `{"type":"conflict.roll","hero":"`+hero+`","attribute":"warrior","faces":[1]}`)
	}
	struck := h.send("Ann", `{"type":"conflict.reroll","hero":"Hesk","nonce":"a"}`)
	h.send("GM", fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"wrong hero"}`, struck.Seq))
	stands := h.send("Ann", `{"type":"conflict.reroll","hero":"Odo","nonce":"b"}`)
	if struck.Throw().Outcome.Total <= stands.Throw().Outcome.Total {
		t.Fatal("choose other nonces: the retracted re-roll must be the higher")
	}
	wantOK(t, verify(h.proof("Ann", stands.ID, 0), nil))
}

func TestProofJoinsEveryKeptCheckpoint(t *testing.T) {
	h := playEvening(t)
	for _, e := range h.Added()[1:] {
		if e.Seq == e.First {
			then := h.before(e)
			if report := wantOK(t, verify(h.proof("Ann", h.free.ID, e.Seq-1), []byte(then.checkpoint()))); report.Against != e.Seq-1 {
				t.Errorf("checked against %d events, not %d", report.Against, e.Seq-1)
			}
		}
	}
	wantOK(t, verify(h.proof("Ann", h.free.ID, 0), []byte(h.before(h.second).checkpoint())))
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	h := playEvening(t)
	windows := func(text string) []byte { return []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n") }
	archive, signed := string(h.archive("Ann")), h.checkpoint()
	for _, kept := range []string{signed, strings.TrimSpace(signed), "```\n" + strings.ReplaceAll(signed, "\n", "  \n") + "```", fmt.Sprintf("%q", signed), fmt.Sprintf(`{"seq":1,"checkpoint":%q}`, signed), archive} {
		if report := wantOK(t, verify(windows(archive), windows(kept))); report.Against != h.State().Seq {
			t.Errorf("not checked against %.60q", kept)
		}
	}
	proof := windows(string(h.proof("Ann", h.free.ID, 0)))
	wantOK(t, verify(proof, nil))
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder()
	wantOK(t, verify(must(utf16.Bytes(proof)), must(utf16.Bytes(windows(signed)))))
	wantFault(t, verify(must(utf16.Bytes(windows(archive))), nil), "malformed", 0, "UTF-16")
	wantFault(t, verify([]byte(strings.ReplaceAll(archive, `":`, `": `)), nil), "malformed", 0, "reformatted")
}

func TestImportRefusesWhatFailsButItCanBeRead(t *testing.T) {
	honest := playEvening(t)
	forged := honest.edited(honest.conflict.Seq, func(e *events.Event) { e.Throw().Outcome.Degrees++ }).archive("GM")
	if _, err := replay.ImportArchive(file(forged), honest.Chance); !problem.Is(err, "bad_archive") || !strings.Contains(err.Error(), "degrees") {
		t.Errorf("importing a forgery gave %v", err)
	}
	if opened, err := replay.OpenArchive(file(forged)); err != nil || opened.Verification.OK {
		t.Errorf("a signed forgery should open, with its fault: %v", err)
	}
	for _, damaged := range [][]byte{bytes.Replace(forged, []byte("tide"), []byte("time"), 2), honest.proof("GM", honest.free.ID, 0), {}} {
		if _, err := replay.OpenArchive(file(damaged)); !problem.Is(err, "bad_archive") {
			t.Errorf("opening %.40q gave %v", damaged, err)
		}
	}
}
