package web_test

import "testing"

func TestTheGMPreparesFromAPhone(t *testing.T) {
	r := newRoom(t)
	api, seat := r.seatAnn()
	gm := r.arrive("gm", phone, r.link(api.Token)).tap("Moves", "Make a foe").seeIn("dialog", "Everyone sees this.")
	gm.fill("Name", "Vale", "For your eyes only", "betrays them at dawn").tap("Major", "Die/d10").fill("Chief ability", "Knife").tap("Keep it unseen").seeIn("dialog", "No player sees this").look("prep-form").send()
	gm.tap("Moves", "Frame a scene").fill("Title", "The Ambush").seeIn("dialog", "No player sees this").send()
	gm.tap("Moves", "Name a bystander").fill("Name", "Odo", "For your eyes only", "knows the way in").tap("Keep it unseen").send().seeIn("#journal", "Odo entered")
	gm.tap("Moves").look("prepared").tap("Options for The Ambush").look("prepared-menu").tap("Discard").send()
	gm.tap("Options for Vale").seeIn("dialog", "Major · d10").tap("Change").fill("Name", "Vael").send().wait("for the old one to go", `!hands.text('#moves').includes('Vale')`)
	if known := count(seat, "Vael") + count(seat, "Vale") + count(seat, "Ambush"); known != 0 {
		t.Errorf("Ann can read of %d things that were prepared", known)
	}

	gm.tap("Bring in Vael").tap("Sheets").seeIn("[aria-label=Vael]", "betrays them at dawn").seeIn("[aria-label=Vael]", "10 Knife").seeIn("[aria-label=Odo]", "knows the way in")
	gm.tap("Options for Vael", "Set a secret counter").seeIn("dialog", "No player sees this").fill("Name", "Malice", "To", "12").send()
	gm.tap("Malice").wait("for the keyboard", `document.activeElement.name === 'lose'`).fill("How much", "5").send().seeIn("[aria-label=Vael]", "Malice 7").look("gm-side")
	gm.tap("Moves").mustNotHold("Bring in")
	if known := count(seat, "dawn") + count(seat, "the way in") + count(seat, "Malice"); known != 0 || count(seat, "made Vael") != 1 {
		t.Errorf("Ann should know of Vael, and can read %d of the GM's notes", known)
	}
}

func TestTheBoxSaysHowItReadsDiceAndNames(t *testing.T) {
	r := newRoom(t)
	api := r.Create("freeform")
	api.Send(`{"type":"character.create","name":"Vasquez"}`)
	gm := r.arrive("gm", phone, r.link(api.Token)).tapOn(".modes button", "Roll")
	gm.fill("Dice", "1d6+2 vs 2d10").seeIn(".reading", "2d10").look("dice-misread").fill("Dice", "d20 − 2 adv to hit").seeIn(".reading", "minus 2 for “to hit”").look("dice-read")
	gm.fill("Who", "Vasqeuz").tapOn("#composer .primary", "").see("Nobody is called").look("who").tap("I meant Vasquez").seeIn(".roll-card", "Vasquez")
	gm.tap("Moves").see("Undo: Vasquez rolled").look("undo").mustNotHold("Vasqeuz")
}

func TestAResultStaysInViewAboveTheNextForm(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	gm.Send(`{"type":"bystander.create","name":"Odo"}
{"type":"foe.create","name":"eels","rank":"minor","die":6,"count":5}
{"type":"conflict.declare","kind":"fighting","heroes":["Hesk"],"foes":[{"name":"eels"}]}`)
	ann := r.arrive("Ann", device{360, 600, "light"}, r.link(seat.Token)).see("Roll for Hesk")
	gm.Send(`{"type":"character.kill","character":"Odo"}` + "\n" + `{"type":"narrate","text":"Oh no.","ooc":true}`)
	ann.see("Oh no.").wait("for the death to be in view", `(box = document.querySelector('.entry.consequence')) &&
		(({left, top}) => box.contains(document.elementFromPoint(left + 20, top + 8)))(box.getBoundingClientRect())`).look("death-in-view")
}
