package web_test

import (
	"os"
	"testing"
)

func (p *person) openEntry(words string) *person {
	p.t.Helper()
	seq := value[string](p, `[...document.querySelectorAll('.entry')].find((each) => each.textContent.includes(%s)).dataset.seq`, words)
	return p.tapOn(`.entry[data-seq="`+seq+`"] .entry-menu`, "")
}

// readsInOrder waits for some words to come one after another.
func (p *person) readsInOrder(selector string, words ...string) *person {
	p.t.Helper()
	return p.wait("for the words to be in order", `%s.map((each) => document.querySelector(%s).textContent.indexOf(each)).every((at, i, all) => at > (all[i - 1] ?? -1))`, words, selector)
}

func TestTheTableAddsToAnImportedEvening(t *testing.T) {
	r := newRoom(t)
	log, err := os.ReadFile("../../../examples/foundry-black-fen.db")
	if err != nil {
		t.Fatal(err)
	}
	gm := r.GM(r.Owner().Post("/imports", string(log)))
	p := r.arrive("gm", phone, r.link(gm.Token)).visit("Replay").seeIn("#entries", "Survival")
	p.openEntry("Survival").see("Add speech").look("late-menu").tap("Add a scene title")
	p.fill("Title", "Into the Reeds", "Opening", "Mist lies on the water.").look("late-title").send().seeIn("#entries", "added later")
	p.openEntry("Into the Reeds").tap("Add speech").fill("Speech", "Keep <b>close</b>.", "Who", "Borin").look("late-speech").send()
	p.readsInOrder("#entries", "Survival", "Into the Reeds", "Keep <b>close</b>.").hasInSight(".entry", "Keep <b>close").look("late-replay")
	p.tap("Find").seeIn("#contents", "Into the Reeds").look("late-contents")

	p.visit("Story").tapOn(".paragraph", "Mist lies").see("Add narration").look("late-paragraph")
	p.tap("Add narration").fill("Narration", "A heron lifts.").send()
	p.tap("Sum up a session").fill("Summary", "We went into the fen, and came out.").look("late-summary").send()
	p.readsInOrder("#book", "We went into the fen", "Into the Reeds", "Mist lies", "A heron lifts.", "Keep <b>close</b>", "ghouls").look("late-story")
	p.tapOn(".paragraph", "A heron lifts.").tap("See its moment").hasInSight("#entries [aria-current=true]", "A heron lifts.")
	p.tap("Step on").hasInSight("#entries [aria-current=true]", "Keep <b>close")

	p.visit("Table").see("See its place").look("late-table").visit("Audit").see("Added later").hasNoAlarm()
}

func TestTheReplayGoesThroughManyLateEntriesAtOnePlace(t *testing.T) {
	r := newRoom(t)
	notes := numbered(`{"type":"narrate","text":"Note %d stands.","after":20}`, 1, 400)
	gm := r.Play(voyage + saga(1, 200) + notes + `{"type":"scene.frame","title":"Afterwards","after":20}`)
	p := r.arrive("gm", phone, r.link(gm.Token)).visit("Replay").tap("Next scene", "Next scene").hasInSight("[aria-current=true]", "Afterwards")
	p.tap("Step back").hasInSight("[aria-current=true]", "Note 400 ").wait("for the address", `location.search.includes(document.getElementById("link").textContent.slice(1))`).reload().hasInSight("[aria-current=true]", "Note 400 ")
	p.scrollJournal(-5000, "Cast off.").readsInOrder("#entries", "Cast off.", "Note 1 ", "Note 2 ").scrollJournal(50_000, "Wave 200 ")
}
