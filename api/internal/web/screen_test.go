package web_test

import (
	"strings"
	"testing"
)

func TestAFormIsLeftAloneWhileOthersChoose(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	gm.Send(strings.Replace(hesk, "Hesk", "Odo", 1) + "\n" + strings.Replace(hesk, "Hesk", "Imre", 1) + `
{"type":"foe.create","name":"the eel","rank":"minor","die":8}
{"type":"conflict.declare","kind":"fighting","heroes":["Hesk","Odo","Imre"],"foes":[{"name":"the eel"}]}`)
	ann := r.arrive("Ann", phone, r.link(seat.Token)).tap("Warrior").seeIn(".odds", "2 yet to choose").fill("Intent", "to hew")
	const inView = `(({left, top, width, height}) => document.elementFromPoint(left + width / 2, top + height / 2))(box.getBoundingClientRect()) === box`
	value[bool](ann, `window.box = document.activeElement, true`)
	ann.wait("for the box to be in view", inView)
	gm.Send(`{"type":"conflict.roll","hero":"Odo","attribute":"sorcerer","harm":true}`)
	if ann.seeIn(".odds", "1 yet to choose"); !value[bool](ann, `document.activeElement === box`) {
		t.Error("the box was replaced, which ends the word that a phone's keyboard is composing")
	}

	// A phone's keyboard takes half of the screen.
	ann.resize(360, 300).wait("for the box to be above the keyboard", `innerHeight === 300 && `+inView).look("keyboard")
	ann.resize(360, 560).tap("Roll for Hesk").seeIn("#action", "Hesk ready")
	gm.Send(`{"type":"conflict.roll","hero":"Imre","attribute":"sorcerer"}`)
	ann.wait("for the dice to be in view", `document.querySelector('.outcome') && (box = document.querySelector('.entry.roll .result')) && `+inView)
	ann.tapOn(".roll-card", "").seeIn("dialog", "Odo meant harm.").mustNotHold("“”")
}

func TestEachTextRunsItsOwnWay(t *testing.T) {
	r := newRoom(t)
	gm := r.Play(`{"type":"campaign.create","title":"Two Tongues","ruleset":"freeform"}
{"type":"character.create","name":"שרה"}
{"type":"scene.frame","title":"One","text":"שרה walks to the market and buys a fish."}
{"type":"scene.frame","title":"Two","text":"שלום עולם, מה נשמע?"}
{"type":"counter.set","character":"שרה","name":"Luck","value":3}`)
	p := r.arrive("gm", phone, r.link(gm.Token)).fill("Narration", "שלום")
	if got := value[string](p, `[document.activeElement.matches(':dir(rtl)'), getComputedStyle(document.querySelector('.entry:last-child p')).unicodeBidi].join()`); got == "true,plaintext" || !strings.HasPrefix(got, "true") {
		t.Errorf("the box should run leftward, and Skald's own sentence should not follow a name: %s", got)
	}
	p.visit("Story")
	for words, want := range map[string]string{"market": "ltr", "עולם": "rtl"} {
		p.wait("for “"+words+"” to run "+want, `[...document.querySelectorAll('.paragraph')].find((each) => each.textContent.includes(%s)).dir === %s`, words, want)
	}
}

func TestTheReplayStaysPutWhilePlayGoesOn(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	gm.Send(strings.Repeat(`{"type":"narrate","text":"The reeds hiss."}`+"\n", 101))
	ann := r.arrive("Ann", laptop, r.link(seat.Token)).visit("Replay").fill("Search the journal", "hiss").press("Enter").see("These are the latest 100")
	value[bool](ann, `document.getElementById('scroller').scrollTop = 500, true`)
	// The sheets are drawn again after the journal is.
	value[bool](ann, `window.drawn = document.querySelector('#sheets > *'), true`)
	gm.Send(`{"type":"narrate","text":"He waits."}`)
	if top := value[int](ann.wait("for the news", `!drawn.isConnected`), `document.getElementById('scroller').scrollTop`); top != 500 {
		t.Errorf("the journal was scrolled to 500, and is now at %d", top)
	}
}
