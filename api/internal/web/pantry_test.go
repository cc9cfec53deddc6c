package web_test

import (
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestAPantryFight(t *testing.T) {
	r := newRoom(t)
	gm := r.arrive("gm", laptop, r.link(apitest.OwnerToken)).fill("Title", "The Salt Cellars").tap("The Home-brewer's Pantry").see("Roll 3d6 in order").look("pantry-create").tap("Begin")
	gm.tap("House rules").see("in force").look("rules").fill("Search the rules", "splinter").tap("Adopt: Shields shall be splintered").look("rule-form").send().see("Settings")
	gm.fill("Search the rules", "side-initiative").tap("Settings").look("rule-settings").send().tap("Close").tap("Invite players").fill("Who is joining?", "Ann").tapOn(".primary", "Invite")
	ann := r.arrive("Ann", phone, value[string](gm.wait("for the link", `document.getElementById('invitation')`), `document.getElementById('invitation').value`))
	gm.tap("Close", "Close")

	ann.fill("Name", "Brannoch", "Class", "fighter").look("adventurer-form").tapOn(".send button", "")
	gm.seeIn("#sheets", "Brannoch").tap("Options for Brannoch", "Correct the sheet").fill("Why", "a sturdy start", "Hit points", "20", "Most hit points", "20").send()
	gm.seeIn("#sheets", "shield")
	gm.tap("Frame a scene").fill("Title", "The Brine Stair").send()
	gm.tap("Make monsters").fill("Name", "salt-miner", "Hit dice", "1", "Attack", "pick").look("monster-form").send().seeIn("[aria-label=salt-miner]", "HP")
	gm.tap("Options for salt-miner", "Correct the sheet").fill("Why", "a weak one", "Hit points", "3", "Most hit points", "3").send().seeIn("[aria-label=salt-miner]", "HP 3/3")
	gm.tap("Start a fight", "Foes/salt-miner").tapOn("dialog summary", "").fill("Your own dice: initiative", "1").look("fight-start").send()

	ann.seeIn(".turn-order .up", "salt-miner").mustNotHold("3/3").mustNotHold("Brannoch acts")
	gm.tap("salt-miner acts").tapOn("dialog summary", "").fill("Your own dice: attack", "20").send()
	ann.seeIn(".prompt", "Splinter the shield").look("pantry-choice").tap("Splinter the shield").tapOn("dialog summary", "").send()
	ann.seeIn(".turn-order .up", "Brannoch").seeIn(".turn-order", "20/20").look("pantry-turn").tapOn("#urgent summary", "").
		fill("Your own dice: attack", "19", "Your own dice: damage", "8").tapOn(".send button", "").see("The fight ended")
	gm.see("killed by Brannoch").look("pantry-gm")
	if sheet := gm.text("[aria-label=Brannoch]"); strings.Contains(sheet, "shield") || !strings.Contains(sheet, "XP") {
		t.Errorf("Brannoch should have lost his shield and gained experience: %s", sheet)
	}
	ann.tapOn(".roll-card", "attacks salt-miner").see("The working").look("pantry-explanation").hasNoAlarm()
}
