package web_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

const (
	noRecord = "no record of your earlier play"
	offer    = "Take a link to keep?"
)

func (p *person) keepsake() string {
	p.t.Helper()
	link := value[string](p.tap("Menu", "Keep my seat").see("holds your seat"), `document.getElementById('keepsake').value`)
	p.tap("Close", "Close")
	return link
}

// forget clears the site's storage, as Safari does, from a page that stores nothing more.
func (p *person) forget(r *room) *person {
	p.t.Helper()
	value[bool](p.open(r.address), `localStorage.clear(), sessionStorage.clear(), true`)
	return p
}

func (p *person) pickSeatFile(contents []byte) *person {
	p.t.Helper()
	value[bool](p, `{ const chosen = new DataTransfer(), input = document.getElementById('seat-file');
		chosen.items.add(new File([%s], 'seat.json'));
		input.files = chosen.files;
		input.dispatchEvent(new Event('change')) }`, string(contents))
	return p
}

func TestAKeptLinkOrFileOutlastsClearedStorage(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token)).tapOn(".modes button", "Roll").fill("Dice", "d20").press("Enter").seeIn(".roll-card", "d20")
	size := narrateTo(gm, ann, "The evening ends.")
	link := ann.keepsake()
	file := ann.visit("Audit").see("It does not check sheets").look("audit-checked").tap("Keep my seat").look("keepsake").download("Save as a file")
	if saved := value[uint64](ann, `Number(localStorage[%s])`, "skald/saved/"+seat.Campaign); saved != size {
		t.Errorf("the page noted a saved checkpoint of %d events, want %d", saved, size)
	}
	gm.Send(`{"type":"narrate","text":"A fortnight passes."}`)
	var held struct{ Warning string }
	if err := json.Unmarshal(file, &held); err != nil || !strings.Contains(held.Warning, "holds your seat") {
		t.Errorf("the file gives no warning: %s", file)
	}
	if report := replay.Verify(sectionOf(seat.Get("/archive").Body), sectionOf(file)); !report.OK {
		t.Errorf("verify does not take the file: %s", report.Plain())
	}

	vouched := fmt.Sprintf("still begins with the %d events", size)
	ann.forget(r).open(link).see(vouched).see("A fortnight passes.").mustNotHold(noRecord).mustNotHold(deviceQuestion).look("link-held").hasNoAlarm()
	ann.forget(r).open(r.address + "/c/" + seat.Campaign).see("no seat in this campaign").see("as Safari does").look("no-seat").
		pickSeatFile([]byte("{}")).see("not a Skald seat file").pickSeatFile(file).see(vouched)

	r.mutex.Lock()
	defer r.mutex.Unlock()
	if heard := strings.Join(r.overheard, " "); strings.Contains(heard, seat.Token) || strings.Contains(heard, "sum=") {
		t.Error("the link's fragment reached the server")
	}
}

func TestAKeptLinkAndAKeptCheckpointAreBothChecked(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	copied := r.copyFolder(&gm)
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	early := ann.keepsake()
	size := narrateTo(gm, ann, "The true history.")
	late := ann.keepsake()
	ann.leave()

	r.replaceServer(copied, nil, &gm)
	gm.Send(strings.Repeat(`{"type":"narrate","text":"A better history."}`+"\n", 3))
	r.comeBack()
	lost := fmt.Sprintf("a signature on %d events", size)
	// An older link that holds does not hide a newer checkpoint that does not.
	ann.open(early).seeIn(".alarm:not(.mild)", lost)
	// Nor does a newer checkpoint that holds hide a link that does not.
	r.arrive("tablet", phone, r.link(seat.Token)).open(late).seeIn(".alarm:not(.mild)", lost)

	// A new invitation does not rid the host of the old link's checkpoint.
	var renewed struct{ Token string }
	gm.Post("/seats/"+seat.Seat+"/token", "{}").Into(&renewed)
	ann.see("The gate is barred").see("Download your checkpoint")
	ann.forget(r).open(late).see("The gate is barred").open(r.link(renewed.Token)).seeIn(".alarm:not(.mild)", lost)
}

func TestAKeptLinkFromBeforeARestoreIsToldOfIt(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	backup := r.backup()
	gm.Send(`{"type":"narrate","text":"After the backup."}`)
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	link := ann.keepsake()
	ann.forget(r)
	r.replaceServer(t.TempDir(), backup)
	r.comeBack()
	ann.open(link).seeIn(".alarm.mild", "lost 1 later event").hasNoAlarm()
}

func TestADamagedLinkSaysSo(t *testing.T) {
	r := newRoom(t)
	_, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	link := ann.keepsake()
	token := strings.Index(link, seat.Token)
	for _, damaged := range []string{link[:token+5], link[:token+len(seat.Token)], link[:len(link)-1], strings.Replace(link, "&kept=W", "&kept=X", 1), link[:len(link)-100]} {
		ann.forget(r).open(damaged).see("cut short or damaged")
	}
	ann.look("damaged-link").tap("Take my seat without the check").see(noRecord).hasNoAlarm()
}

func TestABrowserWithNoRecordSaysSoOnce(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	rollElsewhere(seat, "d20")
	ann := r.arrive("Ann", phone, r.link(seat.Token)).see(noRecord).look("no-record").tap("Got it").reload()
	narrateTo(gm, ann, "Play goes on.")
	ann.mustNotHold(noRecord).mustNotHold(deviceQuestion).hasNoAlarm()
	r.arrive("Ben", phone, r.link(gm.Invite("Ben", "player").Token)).mustNotHold(noRecord)
}

func TestALinkIsOfferedAfterPlayAndWhenASessionEnds(t *testing.T) {
	r := newRoom(t)
	gm := r.Create("freeform")
	gm.Send(`{"type":"session.start"}`)
	ben := r.arrive("Ben", phone, r.link(gm.Invite("Ben", "player").Token))
	for i := range 10 {
		line := fmt.Sprint("Line ", i, ".")
		ben.mustNotHold(offer).fill("Narration", line).press("Enter").seeIn(".journal", line)
	}
	ben.see(offer).look("offer").tap("Not now").reload().mustNotHold(offer)
	gm.Send(`{"type":"session.end"}`)
	ben.see(offer).tap("Keep my seat").see("holds your seat").mustNotHold(offer)

	r.arrive("owner", phone, r.link(apitest.OwnerToken)).open(r.address + "/c/" + gm.Campaign).tap("Menu").see("Sign out").mustNotHold("Keep my seat")
}
