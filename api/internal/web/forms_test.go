package web_test

import "testing"

func TestAMoveThatIsPartlyHiddenIsNotShownAsASecret(t *testing.T) {
	r := newRoom(t)
	seat := r.Play(`{"type":"campaign.create","title":"The Barrow","ruleset":"pantry"}
{"type":"rules.set","adopt":{"doom-clock":{}}}
{"type":"monster.create","name":"goblin","hp":5}
{"type":"clock.create","name":"The flood","segments":["rain","ruin"]}`)
	gm := r.arrive("gm", phone, r.link(seat.Token))
	const open, secret = "dialog .audience:not(.hidden)", "dialog .audience.hidden"
	gm.tap("Moves", "Make monsters").seeIn(open, "Only the GM sees their hit points").tap("Close")
	gm.tap("Move, show or remove a clock").seeIn(open, "Everyone sees any other").tap("Close")
	gm.tap("Start a clock").seeIn(secret, "Only the GM sees this clock").tap("Close")
	gm.tap("Sheets", "Options for goblin", "Correct the sheet").seeIn(open, "but for the hit points")
}

// mistype types into the empty box with this label by key, since only then does a browser drop letters.
func (p *person) mistype(label, text string) *person {
	p.t.Helper()
	p.wait("for the box "+label, `(box = [...document.querySelectorAll('input[type=number]')].findLast((each) => each.labels[0]?.textContent.startsWith(%s))) && (box.focus(), true)`, label)
	return p.keyIn(label, text)
}

func TestATablesNumberBoxRefusesLetters(t *testing.T) {
	r := newRoom(t)
	seat := r.Play(`{"type":"campaign.create","title":"The Barrow","ruleset":"pantry","preset":"classic"}`)
	gm := r.arrive("gm", phone, r.link(seat.Token)).tap("Moves", "House rules").fill("Search the rules", "Fixed chances").tap("Settings: Fixed chances")
	gm.tap("Add a line").fill("Task", "swim", "Chance", "1").mistype("Out of", "2d6").tapOn(".send button", "")
	gm.wait("to be sent back to the box", `document.activeElement.validationMessage?.includes('plain number')`)
	if count(seat, "swim") != 0 {
		t.Error("2d6 was sent as a number")
	}
}

func TestAFaceBoxRefusesLetters(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	gm.Send(`{"type":"campaign.configure","real_dice":true}
		{"type":"foe.create","name":"the wolf","rank":"minor","die":6}
		{"type":"conflict.declare","kind":"fighting","heroes":["Hesk"],"foes":[{"name":"the wolf"}]}`)
	ann := r.arrive("Ann", phone, r.link(seat.Token)).tap("Warrior").mistype("d12", "1d2")
	ann.wait("for 1d2 not to pass as 12", `document.querySelector('.faces input').validationMessage.includes('plain number')`)
}
