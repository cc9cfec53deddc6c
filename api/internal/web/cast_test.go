package web_test

import (
	"fmt"
	"testing"
)

func TestALargeCastIsTidiedFromAPhone(t *testing.T) {
	r := newRoom(t)
	api := r.Create("freeform")
	api.Send(`{"type":"session.start"}
{"type":"say","character":"Gustav Roon","text":"The river is high."}`)
	for n := range 40 {
		api.Send(fmt.Sprintf(`{"type":"character.create","name":"Rat %d"}`, n))
	}
	api.Send(`{"type":"say","character":"Gus","text":"Who has the oars?"}
{"type":"counter.set","character":"Gus","name":"Gold","value":3}
{"type":"session.start"}
{"type":"say","character":"Dice Bot","text":"Type help for help."}
{"type":"narrate","text":"The ferry lands."}`)
	ann := r.arrive("ann", phone, r.link(api.Invite("Ann", "player").Token))
	gm := r.arrive("gm", phone, r.link(api.Token))

	gm.tap("Sheets", "Not in the scene", "Options for Gus").look("sheet-menu").tap("Merge into another").choose("Gus is really", "Gustav Roon").look("merge-form").send()
	ann.seeIn(".entry.speech", "Gustav Roon Who has the oars?")
	gm.see("12 from longer ago").tap("from longer ago", "Gustav Roon", "Options for Gustav Roon", "Choose a side", "The party").look("side-form").send()
	gm.seeIn("#sheets > .sheet:first-of-type", "party Gustav Roon Also Gus Gold 3 − +").look("party-first")
	gm.tap("Options for Gustav Roon", "Undo a merge").send()
	ann.seeIn(".entry.speech", "Gus Who has the oars?")

	gm.tap("Journal").entryMenu("Type help").tap("Mark Dice Bot's lines", "Table talk").look("mark-form").send()
	ann.seeIn(".entry.ooc", "Type help")
	gm.visit("Story").see("The ferry lands").mustNotHold("Type help")
	gm.tap("Mark a session's lines", "Session 2", "In the story").look("mark-session-form").send().see("Type help").look("story-marked")
	gm.visit("Table").tap("Moves", "Undo").send()
	ann.seeIn(".entry.ooc", "Type help").hasNoAlarm()
}
