package web_test

import (
	"testing"

	"github.com/skald-journal/skald/internal/apitest"
)

func TestAPantryFight(t *testing.T) {
	r := newRoom(t)
	gm := r.arrive("gm", laptop, r.link(apitest.OwnerToken)).fill("Title", "The Salt Cellars").tap("The Home-brewer's Pantry").see("Roll 3d6 in order").look("pantry-create").tap("Begin")
	gm.tap("House rules").see("in force").look("rules").fill("Search the rules", "splinter").tap("Adopt: Shields shall be splintered").look("rule-form").send().see("Settings")
	gm.fill("Search the rules", "side init").tap("Settings").look("rule-settings").send().tap("Close").tap("Invite players").fill("Who is joining?", "Ann").tapOn(".primary", "Invite")
	ann := r.arrive("Ann", phone, value[string](gm.wait("for the link", `document.getElementById('invitation')`), `document.getElementById('invitation').value`))
	gm.tap("Close", "Close")

	ann.fill("Name", "Brannoch", "Class", "fighter").look("adventurer-form").tapOn(".send button", "")
	gm.seeIn("#sheets", "Brannoch").tap("Options for Brannoch", "Correct the sheet").fill("Reason", "a sturdy start", "Hit points", "20", "Most hit points", "20").send()
	gm.tap("Options for Brannoch", "Pick something up").fill("Name", "shield").send().seeIn("#sheets", "shield")
	gm.tap("Frame a scene").fill("Title", "The Brine Stair").send()
	gm.tap("Make monsters").fill("Name", "salt-miner", "Hit dice", "1", "Attack", "pick").look("monster-form").send().seeIn("[aria-label=salt-miner]", "HP")
	gm.tap("Start a fight", "salt-miner").tapOn("dialog summary", "").fill("initiative", "1").look("fight-start").send()
	ann.seeIn(".turn-order", "salt-miner").look("pantry-fight")
	gm.look("pantry-gm")
}
