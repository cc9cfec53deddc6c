package web_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheAuditSaysWhoseDiceAreUnfair(t *testing.T) {
	r := newRoom(t)
	gm, ann := r.seatAnn()
	ben := gm.Invite("Ben", "player")
	for i := range 45 {
		ben.Send(fmt.Sprintf(`{"type":"roll","dice":"d8","faces":[%d]}`, 8-i%9/8))
		ann.Send(fmt.Sprintf(`{"type":"roll","dice":"d6","faces":[%d]}`, 1+i*5%6))
	}
	gm.Send(`{"type":"roll","dice":"3d20"}`)
	gm.Send(`{"type":"narrate","text":"The guide is a spy.","secret":true}`)

	p := r.arrive("ann", phone, r.link(ann.Token)).visit("Audit")
	p.seeIn("#dice .lead", "Your typed d6s look fair. The server's d20s are too few to judge. Ben's typed d8s do not look fair.")
	p.seeIn("#dice .owner:first-of-type", "Your typed d6s look fair.").seeIn("#dice .owner.biased", "8 came up 40 times in 45 rolls")
	value[bool](p, `document.getElementById('dice').scrollIntoView(), true`)
	p.look("whose-dice").tap("Streaks").seeIn(".findings li:first-child", "Ann's typed d6s: ordinary streaks").see("Ben's typed d8s: too streaky").look("streaks")
	p.seeIn("#report", "Events sealed from you (1)").mustNotHold("secret rolls that you can see (")
}

func TestADisputeCallsTheGMUntilItIsSettled(t *testing.T) {
	r := newRoom(t)
	gmSeat, annSeat := r.seatAnn()
	gmSeat.Send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk"],"stakes":"swim"}`)
	swim := annSeat.Send(`{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","faces":[1]}`).Last()
	dispute := func(seq uint64, text string) {
		annSeat.Send(fmt.Sprintf(`{"type":"dispute.open","roll":%d,"text":%q}`, seq, text))
	}
	gm, ann := r.arrive("gm", phone, r.link(gmSeat.Token)), r.arrive("ann", phone, r.link(annSeat.Token))
	const prompt = "Rule on Ann's dispute"
	isGone := func() bool { return !strings.Contains(gm.text("#urgent"), prompt) }

	dispute(swim.Seq, "That was an 11.")
	gm.seeIn("#urgent", prompt).seeIn("#urgent button:first-child", "Close").look("dispute-prompt")
	ann.see("That was an 11.").mustNotHold(prompt)
	gm.tapOn(".roll-card", "Hesk").tap("Correct the dice").fill("d12", "11", "Why", "A dropped digit.").send()
	gm.seeIn(".dispute", "settled").seeIn("dialog .caption", "won, 11 against 4").see("As first played, with d12 = 1").look("corrected-roll")
	gm.tapOn("dialog button", "Close").until("for the prompt to go", isGone)
	ann.seeIn(".roll-card", "won, 11 against 4").seeIn(".action-card", "Won, 11 against 4").look("corrected-journal")

	gmSeat.Send(`{"type":"conflict.close"}`)
	catch := annSeat.Send(`{"type":"roll","dice":"d6","faces":[2]}`).Last()
	dispute(catch.Seq, "I never meant to roll.")
	gm.seeIn("#urgent", "I never meant to roll.").look("dispute-alone")
	gmSeat.Send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"a slip"}`, catch.Seq))
	gm.until("for the prompt to go", isGone)

	dispute(swim.Seq, "And where are my degrees?")
	gm.tapOn("#urgent button", prompt).seeIn("dialog", "And where are my degrees?").fill("Your ruling", "Later play stands.").send().until("for the prompt to go", isGone)
	ann.visit("Audit").seeIn("#disputes", "Later play stands.").look("disputes")
	if tags := value[string](ann, `[...document.querySelectorAll('.dispute > p:first-child .tag')].map((tag) => tag.textContent).join()`); tags != "ruled,settled,settled" {
		t.Errorf("the disputes, newest first, are %s", tags)
	}
}
