package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

const eveningNotes = `The Drowned Bell, 9 May 2026
Ana = Hesk, she. W12 E8 S4, Axe d10, Oar d6. Vengeful

1. The reeds
3 wolves (d6) come out of the mist <b>howling</b>
fight: Hesk 10, wolves 4ish. kills 2, blocks
Hesk: "Go home."
(secret: the ferryman sent them)
Ana away next week
NEXT: who rang the bell?`

func TestNotesAreMendedInPlaceBeforeTheyAreStored(t *testing.T) {
	r := newRoom(t)
	owner := r.arrive("owner", phone, r.link(apitest.OwnerToken)).fill("Or paste the notes", eveningNotes).look("notes-paste").reload().tap("Read my notes")
	owner.see("3 doubts to look at").see("GM's plans").see("made the hero Hesk").see("one of the wolves was killed").look("notes-preview")
	owner.tap("What notes can say").see("A fight, and its spends").look("notes-help").tap("What notes can say", "Show only the 3 doubts").look("notes-doubts")
	owner.tap("It was 4", "It is table talk").see("1 doubt to look at").tap("Show only the")
	r.down.Store(true)
	owner.fill("Line 7", "Hesk: \"Go home.\"\nHesk hurt: a torn ear").see("Your changes are kept")
	r.down.Store(false)
	owner.tap("Try again").see("took an injury").look("notes-mended")
	if shelf := r.shelf(); len(shelf) != 0 {
		t.Fatalf("a look stored %v", shelf)
	}
	owner.confirm().look("notes-stored").tap("Read the story").see("torn ear").see("<b>howling</b>").mustNotHold("away next week").mustNotHold("ferryman")

	longer := owner.write(t.TempDir(), "evening.txt", eveningNotes+"\n\n2. The belfry\nThe rope is cut")
	owner.open(r.address).drop(longer...).choose("Add them to", "The Drowned Bell").see("Will add 2 lines").see("has this already").confirm()
	if shelf := r.shelf(); len(shelf) != 1 || value[string](owner, "document.querySelector('.field textarea').value") != "" {
		t.Errorf("the shelf holds %v, or the box still holds the notes", shelf)
	}
}

func TestNotesAreLaidOverALogSceneByScene(t *testing.T) {
	r := newRoom(t)
	owner := r.arrive("owner", laptop, r.link(apitest.OwnerToken))
	owner.drop(owner.write(t.TempDir(), "mill.db", chat(1, "a:Gustav")+chat(9, "a:Gustav"))...).confirm()
	owner.drop(owner.write(t.TempDir(), "mill.md", "## The ford\nRain all day.\n## The mill\nThe wheel turns backwards.")...).choose("Add them to", "mill")
	owner.choose("Where ## The ford", "Session 1: at its start").seeIn(".notes li:nth-child(2)", "after #")
	owner.choose("Where ## The mill", "Session 2: at its start").wait("for the second heading to be placed", `hands.text('.notes > li:nth-child(2) .tag') !== hands.text('.notes > li:nth-child(4) .tag')`)
	owner.look("notes-over").confirm().tap("Read the story").see("wheel turns backwards")
	story, last := owner.text("main"), -1
	for _, words := range []string{"Rain all day", "march on day 1", "The wheel turns", "march on day 9"} {
		at := strings.LastIndex(story, words)
		if at <= last {
			t.Errorf("%q is out of place in %s", words, story)
		}
		last = at
	}
}

func TestADroppedScriptHasAllItsErrorsListed(t *testing.T) {
	r := newRoom(t)
	owner, opening := r.arrive("owner", phone, r.link(apitest.OwnerToken)), `{"type":"campaign.create","title":"Played","ruleset":"thews"}`+"\n"
	owner.drop(owner.write(t.TempDir(), "bad.jsonl", opening+`{"type":"narate"}`+"\n"+hesk+"\n"+`{"type":"scene.end"}`)...).see("Line 2:").see("Line 4:").look("script-errors")
	owner.drop(owner.write(t.TempDir(), "good.jsonl", opening+hesk)...).tap("Play it").seeIn(".shelf", "Played")
}

func TestAScribeJotsAThreeHeroFightInThreeLines(t *testing.T) {
	r := newRoom(t)
	table, seat := r.seatAnn()
	table.Send(heroWith("Imre the Ashen", "sorcerer", "warrior", "explorer") + "\n" + heroWith("Odo", "explorer", "warrior", "sorcerer"))
	gm := r.arrive("gm", phone, r.link(table.Token)).tap("Jot", "Help").see("A fight, and its spends").look("jot-help").tap("Close")
	gm.fill("Shorthand", "3 wolves (d6) try to drag them down").seeIn(".jotter", "a minor foe with a d6").enter().seeIn("#journal", "drag them down")
	gm.fill("Shorthand", "fight: Hesk 9, Im").look("jot-names").press("Tab").wait("for the name", `hands.holds('Shorthand', 'fight: Hesk 9, Imre the Ashen ')`)
	gm.fill("Shorthand", "fight: Hesk 9, Imre 11, Odo 7, wolves 6").seeIn(".jotter", "11 against 6").look("jot-reading").enter().seeIn("#action", "Won, 11 against 6")

	stop := r.meddleWith("/notes", loseAnswer)
	gm.fill("Shorthand", "kills 1, blocks, the pack has a master").enter().seeIn("#journal", "has a master")
	stop()
	gm.wait("for the outbox to empty", `!hands.text('#unsent')`).tap("Secret").fill("Shorthand", "Hesk hurt: cursed").seeIn(".jotter", "no move is played").enter().seeIn("#journal", "cursed")
	for entry, want := range map[string]int{"Hesk (9), Imre the Ashen (11) and Odo (7)": 1, "was killed": 1, "intent was blocked": 1, "has a master": 1, "cursed": 0} {
		if got := count(seat, entry); got != want {
			t.Errorf("a player's journal has %q %d times", entry, got)
		}
	}
	// Given back as narration, its brackets would hide nothing.
	r.down.Store(true)
	gm.tap("Secret").fill("Shorthand", "blocks (secret: it is a ghost)").enter().seeIn("#unsent", "waiting").tap("Narrate")
	table.Send(`{"type":"conflict.close"}`)
	r.down.Store(false)
	gm.tap("Put the words in the box").seeIn(".jotter", "secret narration").wait("for the words", `hands.holds('Shorthand', 'blocks (secret: it is a ghost)')`)
	r.arrive("Ann", phone, r.link(seat.Token)).see("has a master").mustNotHold("Jot").hasNoAlarm()
}

func TestAHeroWithGapsCanBePlayedOn(t *testing.T) {
	r := newRoom(t)
	table := r.Create("thews")
	table.Post("/notes", `{"text":"Ana = Kira, she.\nKira climbs, dangerous, 3"}`).Want(http.StatusOK)
	table.Send(`{"type":"conflict.close"}
		{"type":"conflict.declare","kind":"dangerous","heroes":["Kira"],"stakes":"the fall"}`)
	gm := r.arrive("gm", phone, r.link(table.Token)).see("A new scene").seeIn("#urgent", "Roll for Kira").look("gaps-table").tap("Explorer").tapOn("#urgent .send button", "Roll").seeIn("#action", "against 4")
	for _, page := range []string{"Replay", "Story", "Audit"} {
		gm.visit(page).see("Kira").mustNotHold("undefined").look("gaps-" + page)
	}
	gm.visit("Table").tap("Sheets").see("Re-roll tokens").mustNotHold("undefined").look("gaps-sheet")
}
