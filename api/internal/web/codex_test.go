package web_test

import (
	"os"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func (r *room) playGlassTooth() (gm, ann apitest.Client) {
	script, err := os.ReadFile("../../../replay/testdata/story/glass-tooth.jsonl")
	if err != nil {
		r.t.Fatal(err)
	}
	gm = r.Play(string(script))
	return gm, gm.Invite("Ann", "player")
}

func TestWhoWasThatAndWhatIsStillOpen(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.playGlassTooth()
	gm.Send(`{"type":"codex.note","name":"Odo","text":"He drowned his own son.","secret":true}`)
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	ann.takes(1, "who is this", func() {
		ann.tapOn(".entry a.name", "Odo").seeIn("dialog", "priest with one eye").seeIn("dialog dl", "Session 1, Wine shop in Karsh").seeIn("dialog", "hires them")
	})
	ann.mustNotHold("sister").mustNotHold("his own son").look("codex-entry").tap("Close")
	ann.takes(1, "what is still open", func() { ann.visit("Codex").seeIn("#leads", "Who was the child?") })
	ann.look("codex").tap("Keep: Who was the child?").seeIn("#threads", "Who was the child?").tap("Drop: Sarn's arm").wait("for it to go", `!document.getElementById('leads').textContent.includes('going black')`)
	ann.tap("Add the Glass Tooth").tapOn("#names section:last-child a", "Glass Tooth").seeIn("dialog", "milk tooth").seeIn("dialog", "took a boat").look("codex-thing")
	ann.tap("Add another name").fill("Also called", "<i>the Fang</i>").send().seeIn("dialog dl", "<i>the Fang</i>").tap("Close")
	ann.fill("Search the campaign", "promsie").press("Enter").seeIn("#results", "breaking the promise").seeIn("#results", "Session 1, Docks, dawn").look("codex-search")

	ann.visit("Table").tap("Moves").seeIn("#open-threads", "Who was the child?").look("open-threads").tap("Settle").fill("How it ended", "It was Odo's son.").send()
	ann.visit("Story").seeIn("#book", "“Who was the child?” It was Odo's son.").tapOn(".paragraph a.name", "Vael").seeIn("dialog h2", "High Priestess Vael")
	ann.tap("Show it as it stood then").seeIn("dialog", "As it stood at entry").hasNoAlarm()

	r.arrive("gm", laptop, r.link(gm.Token)).visit("Codex").look("codex-laptop").tapOn("#names a", "Brother Odo").seeIn("dialog", "He drowned his own son.").seeIn("dialog", "sister")
}

func TestBracketsMakeAnEntryAndAStarKeepsAMoment(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.playGlassTooth()
	gm.Send(`{"type":"narrate","text":"A gull follows the [[Grey Heron]] out."}`)
	ann := r.arrive("Ann", phone, r.link(seat.Token)).see("A gull follows the Grey Heron out.")
	gm.Send(`{"type":"narrate","text":"The grey heron leaks. Don't bail."}`)
	ann.tapOn(".entry:last-child a.name", "grey heron").seeIn("dialog", "A gull follows").tap("Close")
	ann.visit("Story").tapOn(".paragraph", "ash apes, who").tap("Star").visit("Table")

	gm.Send(`{"type":"session.start"}`)
	ann.tap("Previously…").seeIn(".recap", "hires them").seeIn(".recap", "breaking the promise").seeIn(".recap", "ash apes").look("recap")
	value[bool](ann, `(document.addEventListener('copy', () => { window.copied = document.activeElement.value }), true)`)
	ann.tap("Copy for a chat").wait("for the copy", `window.copied?.startsWith('Previously, in The Glass Tooth') && window.copied.includes('hires them')`)
	ann.tap("Other sessions").choose("Or since this one last played", "Mox").seeIn(".recap", "Mox has missed nothing").look("recap-since").hasNoAlarm()
}
