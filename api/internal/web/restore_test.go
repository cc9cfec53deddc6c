package web_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

func TestAForkedHistoryRaisesTheAlarm(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	original, copied := r.Data, t.TempDir()
	r.Close()
	if err := os.CopyFS(copied, os.DirFS(original)); err != nil {
		t.Fatal(err)
	}
	r.serve(original)
	ann := r.arrive("Ann", phone, r.link(seat.Token)).tapOn(".modes button", "Roll").fill("Dice", "d20").press("Enter").seeIn(".roll-card", "d20")

	// An honest restart alarms nobody.
	r.Close()
	r.serve(original)
	gm.Server = r.Server
	gm.Send(`{"type":"narrate","text":"The true history."}`)
	ann.see("The true history.").hasNoAlarm()

	r.dropOut()
	r.Close()
	r.serve(copied)
	gm.Server = r.Server
	gm.Send(strings.Repeat(`{"type":"narrate","text":"A better history."}`+"\n", 4))
	r.down.Store(false)
	ann.seeIn(".alarm", "The history has been changed").see("A better history.").mustNotHold("The true history.").look("alarm")

	kept := ann.reload().seeIn(".alarm", "does not begin with those events").download("Your checkpoint")
	if report := replay.Verify(sectionOf(gm.Get("/archive").Body), sectionOf(kept)); report.OK {
		t.Errorf("the checkpoint that the page kept is no evidence against the fork: %s", report.Plain())
	}
	ann.tap("I have read this").visit("Audit").see("has seen something go wrong").see("The history has been changed")
}

// replaceServer serves another folder, with a backup restored into it if one is given. The Wi-Fi stays down until comeBack.
func (r *room) replaceServer(data string, backup []byte, clients ...*apitest.Client) {
	r.dropOut()
	r.Close()
	r.serve(data)
	if backup != nil {
		r.Owner().Post("/restore", backup, "Content-Type", "application/zip").Want(http.StatusOK)
	}
	for _, client := range clients {
		client.Server = r.Server
	}
}

func (r *room) comeBack() { r.down.Store(false) }

func (r *room) backup() []byte { return r.Owner().Get("/backup").Body }

// copyFolder copies the data folder as it stands, and serves the original again.
func (r *room) copyFolder(clients ...*apitest.Client) string {
	copied := r.t.TempDir()
	r.dropOut()
	r.Close()
	if err := os.CopyFS(copied, os.DirFS(r.Data)); err != nil {
		r.t.Fatal(err)
	}
	r.replaceServer(r.Data, nil, clients...)
	r.comeBack()
	return copied
}

// narrateTo has the GM say something, and waits until a page has kept the checkpoint of it.
func narrateTo(gm apitest.Client, p *person, text string) uint64 {
	p.t.Helper()
	seq := gm.Send(fmt.Sprintf(`{"type":"narrate","text":%q}`, text)).Seq
	p.see(text).wait("to keep the checkpoint", `JSON.parse(localStorage[%s]).size === %s`, "skald/checkpoint/"+gm.Campaign, seq)
	return seq
}

func TestARestoredBackupSaysWhatWasLost(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	backedUp := narrateTo(gm, ann, "Before the backup.")
	backup := r.backup()
	ann.tapOn(".modes button", "Roll").fill("Dice", "d20").press("Enter").seeIn(".roll-card", "d20")
	seen := narrateTo(gm, ann, "After the backup.")

	r.replaceServer(t.TempDir(), backup, &gm)
	// Her waiting entry is answered before her page has met the restored journal.
	ann.see("Out of touch").tapOn(".modes button", "Narrate").fill("Narration", "Typed in the dark.").press("Enter").see("1 waiting to send")
	stop := r.meddleWith("/frontier", func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) })
	r.comeBack()
	ann.wait("for the entry to go", `!document.querySelector('.waiting') && hands.text('.journal').includes('Typed in the dark.')`)
	stop()
	ann.seeIn(".alarm.mild", "restored from a backup").seeIn(".alarm", fmt.Sprint("going back to event ", backedUp)).
		seeIn(".alarm", fmt.Sprintf("lost %d later events that you had a checkpoint of, with 1 roll.", seen-backedUp)).seeIn(".alarm", "ask the GM").look("restored")
	kept := ann.tap("Details and evidence").see("exactly those that this page had seen").see(fmt.Sprintf("Lost roll #%d: d20 = ", backedUp+1)).
		see("The key was").look("restored-details").download("Your checkpoint")
	if report := replay.Verify(sectionOf(gm.Get("/archive").Body), sectionOf(kept)); report.OK || !strings.Contains(string(kept), fmt.Sprintf("\n%d\n", seen)) {
		t.Errorf("the checkpoint is no evidence of the loss: %s", kept)
	}
	narrateTo(gm, ann, "Play goes on.")
	ann.reload().tap("I have read this").visit("Audit").see("The journal lacks events").seeIn("#warnings", "restored from a backup").mustNotHold("more like this").hasNoAlarm()
}

func TestAnOldRestoreDoesNotExcuseAFork(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	backup := r.backup()
	// One page follows the restore's event, and the other first comes after it.
	follower := r.arrive("follower", phone, r.link(seat.Token))
	r.replaceServer(t.TempDir(), backup, &gm)
	copied := r.copyFolder(&gm)
	latecomer := r.arrive("latecomer", phone, r.link(seat.Token))
	narrateTo(gm, follower, "The true history.")
	narrateTo(gm, latecomer, "More of it.")
	follower.mustNotHold("restored from a backup").hasNoAlarm()

	r.replaceServer(copied, nil, &gm)
	gm.Send(`{"type":"narrate","text":"A better history."}`)
	r.comeBack()
	for _, p := range []*person{follower, latecomer} {
		p.seeIn(".alarm:not(.mild)", "The history has been changed").mustNotHold("restored from a backup")
	}
}

func TestARestoreDoesNotExcuseARewriteBeforeIt(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	copied := r.copyFolder(&gm)
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	narrateTo(gm, ann, "The true history.")
	narrateTo(gm, ann, "More of it.")

	r.replaceServer(copied, nil, &gm)
	gm.Send(`{"type":"narrate","text":"A better history."}`)
	r.replaceServer(t.TempDir(), r.backup())
	r.comeBack()
	ann.seeIn(".alarm:not(.mild)", "The history has been changed").mustNotHold("restored from a backup")
}

func TestARestoreMustBeInTheSignedJournal(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	backup := r.backup()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	narrateTo(gm, ann, "After the backup.")
	r.replaceServer(t.TempDir(), backup)
	r.meddleWith("/inclusion", rewriting(`\"at\":\"2`, `\"at\":\"3`))
	r.comeBack()
	ann.seeIn(".alarm:not(.mild)", "The history has been changed")
}

func TestARestoreToBeforeAPageCameSaysWhatItCannotTell(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	backup := r.backup()
	gm.Send(strings.Repeat(`{"type":"roll","dice":"d6"}`+"\n", 20))
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	r.replaceServer(t.TempDir(), backup)
	r.comeBack()
	ann.seeIn(".alarm.mild", "lost 20 later events").tap("Details and evidence").see("This page can confirm none").see("no record of what 20 of").hasNoAlarm()
}

func TestATrailIsBoundedAndStillGivesPastTrees(t *testing.T) {
	r := newRoom(t)
	got := inModule[string](r.arrive("anyone", phone, r.address), "trust/trail.js", `{
		const {append, leafHash, rootOf} = await load('trust/merkle.js');
		let tree = {size: 0, peaks: []}, past;
		const trail = m.trailFrom(tree);
		for (let seq = 1; seq <= 2500; seq++) {
			m.extendTrail(trail, {seq, data: {dice: [{sides: 6, face: 1}]}}, leafHash('' + seq));
			tree = append(tree, leafHash('' + seq));
			if (seq === 777) past = rootOf(tree);
		}
		return [trail.leaves.length, trail.rolls.length, trail.rolls.filter((roll) => roll.text).length, rootOf(m.treeNear(trail, 777)) === past,
			m.treeNear(trail, 3).size, m.leafAt(trail, 501) === leafHash('501'), !m.leafAt(trail, 500), JSON.stringify(trail).length < 130000].join(' ') }`)
	if want := "2000 2000 50 true 500 true true true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
