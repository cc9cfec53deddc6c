package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAPageThatDropsOutCatchesUp(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	first := gm.Send(`{"type":"narrate","text":"Line nought."}`).Seq
	ann.see("Line nought.")

	r.dropOut()
	ann.see("Out of touch").fill("Narration", "Sent in the dark.").press("Enter").fill("Narration", "And another.").press("Enter").see("2 waiting to send").look("offline")
	want := "Line zero."
	gm.Send(fmt.Sprintf(`{"type":"amend","seq":%d,"text":%q}`, first, want))
	for i := 1; i <= 120; i++ {
		gm.Send(fmt.Sprintf(`{"type":"narrate","text":"Line %d."}`, i))
		want += fmt.Sprintf(" Line %d.", i)
	}
	r.down.Store(false)
	ann.seeIn(".entry", "And another.").seeIn(".entry", "Line zero.").hasNoAlarm()
	if got := strings.ReplaceAll(ann.text(".entry.narration p:not(.tags)"), "HESK ", ""); got != want+" Sent in the dark. And another." {
		t.Errorf("the journal has a gap or a repeat: %s", got)
	}
}

func TestAWaitingRollDoesNotOvertakeTheFeed(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	var tries atomic.Int64
	mend := r.meddleWith("/frontier", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		tries.Add(1)
		w.WriteHeader(http.StatusBadGateway)
	})
	r.wifi.CloseClientConnections()
	ann.see("Out of touch").tapOn(".modes button", "Roll").fill("Dice", "2d6").press("Enter")
	// The rests between so many tries are longer than a roll waits for a feed that alone is broken.
	ann.until("for the feed to keep trying", func() bool { return tries.Load() >= 6 })
	if count(gm, "rolled 2d6") != 0 {
		t.Error("the roll was sent while its page could not have answered for it")
	}
	mend()
	ann.seeIn(".roll-card", "2d6")
}

func TestAResendOrADoubleTapActsOnce(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))

	mend := r.meddleWith("/commands", loseAnswer)
	ann.tapOn(".modes button", "Roll").fill("Dice", "7d6").press("Enter").see("1 waiting to send").reload().see("1 waiting to send")
	mend()
	ann.wait("for the outbox to empty", `!hands.text('#banners, #trouble')`)

	gm.Send(`{"type":"scene.frame","title":"Second"}` + "\n" + `{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk"],"stakes":"A leap"}`)
	ann.tap("Warrior")
	value[bool](ann, `for (const form of document.querySelectorAll('#urgent form, #composer form')) { form.requestSubmit(); form.requestSubmit() }; true`)
	ann.tapOn("#composer summary", "").fill("What for", "to hit", "Dice", "5d8")
	value[bool](ann, `for (const _ of [1, 2]) document.querySelector('#composer .primary').click(); true`)
	if ann.seeIn(".roll-card", "5d8").tapOn("#composer summary", "").seeAllSent(); count(gm, "rolled 5d8") != 1 {
		t.Error("the second half of a double tap rolled too")
	}
	ann.fill("Dice", "9d4").press("Enter").seeIn(".roll-card", "9d4").hasNoAlarm()
	if rolls, choices := count(gm, "rolled 7d6"), count(gm, "Hesk chose"); rolls != 2 || choices != 1 {
		t.Errorf("two rolls and one choice were meant, and the journal has %d and %d", rolls, choices)
	}
}

func TestTypedTextSurvives(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	holds := func(label, text string) {
		ann.wait("for “"+text+"” to be kept", "hands.holds(%s, %s)", label, text)
	}

	gm.Send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk"],"stakes":"A leap"}`)
	ann.fill("Narration", "Half a thou").tapOn("#urgent summary", "").fill("Intent", "to land on my fe")
	gm.Send(`{"type":"sheet.correct","character":"Hesk","reason":"a gift","add_bonuses":[{"for":"leaping"}]}`)
	ann.seeIn("#urgent", "leaping").wait("to keep the caret", `document.activeElement.name === 'intent' && document.activeElement.selectionStart === 16`)
	holds("Intent", "to land on my fe")
	ann.reload()
	holds("Intent", "to land on my fe")
	holds("Narration", "Half a thou")

	ann.fill("Narration", "A bell\a").press("Enter").see("control character")
	holds("Narration", "A bell\a")

	ann.tap("Sheets", "Options for Hesk", "Rename").fill("New name", "the ferryman")
	gm.Send(`{"type":"bystander.create","name":"the ferryman"}`)
	ann.tapOn(".send button", "").seeIn("dialog .fault", "already a character called").look("refusal").reload().tap("Sheets", "Options for Hesk", "Rename")
	holds("New name", "the ferryman")
}

func TestALostPhoneIsMendedWithANewLink(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	lost := r.arrive("the lost phone", phone, r.link(seat.Token))
	host := r.arrive("gm", phone, r.link(gm.Token)).tap("Menu").look("menu").tap("Seats and invitations", "New link for Ann").wait("for the link", `document.getElementById('invitation')`)
	lost.see("ask your GM for the new one").look("shut-out").mustNotHold("The Reeds")
	r.arrive("Ann", phone, value[string](host, `document.getElementById('invitation').value`)).tap("Sheets").see("hero · yours").hasNoAlarm()
}
