package web_test

import "testing"

func TestAMessyEveningIsKeptFromThePage(t *testing.T) {
	r := newRoom(t)
	api, _ := r.seatAnn()
	api.Invite("Ben", "player")
	api.Send(`{"type":"foe.create","name":"the eel","rank":"minor","die":8}
{"type":"narrate","text":"My door code is 1234."}
{"type":"conflict.declare","kind":"competing","heroes":["Hesk"],"stakes":"A race","foes":[{"name":"the eel"}],"foe_dice":"table"}`)
	gm := r.arrive("gm", laptop, r.link(api.Token))

	// Last week's game is on paper.
	gm.tap("Roll for Hesk", "Warrior").tapOn("dialog summary", "").fill("Or the result alone", "8").send()
	gm.tap("The result alone").fill("Result", "6").press("Enter").see("Won, 8 against 6")
	gm.tap("Close the conflict").send()
	gm.tapOn(".modes button", "Roll").tap("More").fill("Total alone", "11", "Dice", "2d6").press("Enter").seeIn(".result", "= 11")
	gm.wait("for the total to be used once", `hands.holds('Total alone', '')`)

	gm.entryMenu("door code").tap("Redact").seeIn("dialog:last-of-type", "door code").send().see("redacted").mustNotHold("door code")
	gm.entryMenu("conflict closed").tap("Break the scene after this").fill("Title", "The Far Bank").send().seeIn("#scene", "The Far Bank")
	gm.tap("Set the scene aside").seeIn("#scene", "Set aside").tap("Resume").seeIn(".entry.cut", "resumed")
	gm.tap("Options for Hesk", "Hand over", "To/Ben").send()
	if count(api, "Ben") != 2 {
		t.Errorf("Hesk was not handed to Ben: %s", gm.text("#journal"))
	}
}
