package web_test

import (
	"fmt"
	"strings"
	"testing"
)

// saga is a script of numbered lines.
func saga(from, to int) string {
	return numbered(`{"type":"narrate","text":"Wave %d breaks."}`, from, to)
}

func numbered(command string, from, to int) string {
	var script strings.Builder
	for i := from; i <= to; i++ {
		fmt.Fprintf(&script, command+"\n", i)
	}
	return script.String()
}

const inSight = `((each) => each && each.getBoundingClientRect().height > 0 && each.contains(document.elementFromPoint(each.getBoundingClientRect().left + 30, each.getBoundingClientRect().top + 8)))
	([...document.querySelectorAll(%s)].find((each) => each.textContent.includes(%s)))`

func (p *person) hasInSight(selector, words string) *person {
	p.t.Helper()
	return p.wait("for “"+words+"” to be in sight", inSight, selector, words)
}

func (p *person) scrollTo(selector, words string) *person {
	p.t.Helper()
	return p.wait("to scroll to "+words, `[...document.querySelectorAll(%s)].find((each) => each.textContent.includes(%s)).scrollIntoView({block: 'center'}) || true`, selector, words)
}

// scrollJournal keeps pushing the replay's journal one way, until it has some words.
func (p *person) scrollJournal(by int, words string) *person {
	p.t.Helper()
	return p.wait("to scroll to "+words, `document.getElementById('entries').textContent.includes(%s) || (document.getElementById('scroller').scrollBy(0, %s), false)`, words, by)
}

const voyage = `{"type":"campaign.create","title":"The Voyage","ruleset":"freeform"}
{"type":"scene.frame","title":"Harbour"}
{"type":"say","character":"Vex","text":"Cast off."}
`

func TestTheReplayLeadsToWhatWasAskedFor(t *testing.T) {
	r := newRoom(t)
	gm := r.Play(voyage + saga(1, 40) + `{"type":"scene.frame","title":"Open sea"}` + "\n" + saga(41, 80))
	p := r.arrive("gm", phone, r.link(gm.Token)).visit("Replay").tap("Find").choose("Follow one character", "Vex")
	p.fill("Search the journal", "Wave 70").press("Enter").tapOn(".results button", "Wave 70").hasInSight("[aria-current=true]", "Wave 70 ").see("no longer following Vex")
	p.tap("Find").look("replay-find-phone").tapOn("#contents button", "Harbour").hasInSight("#entries [aria-current=true]", "Harbour")
	p.tap("Sheets", "Next scene").seeIn("#scene", "Open sea").tap("Journal").hasInSight("#entries [aria-current=true]", "Open sea")
}

func TestTheReplayScrollsFromEndToEnd(t *testing.T) {
	r := newRoom(t)
	gm := r.Play(voyage + saga(1, 800))
	p := r.arrive("gm", phone, r.link(gm.Token)).open(r.address + "/c/" + gm.Campaign + "/replay?at=200")
	p.scrollJournal(-5000, "Cast off.").scrollJournal(50_000, "Wave 800 ").scrollTo(".entry", "Wave 790 ")
	gm.Send(`{"type":"narrate","text":"Land."}`)
	p.seeIn("#entries", "Land.").hasInSight(".entry", "Wave 790 ")
	if held := value[int](p, `document.querySelectorAll('.entry').length`); held > 700 {
		t.Errorf("the page holds %d entries", held)
	}
}

func TestAPhoneCanSetTheReplaysSpeed(t *testing.T) {
	r := newRoom(t)
	gm := r.Play(voyage + saga(1, 2))
	p := r.arrive("gm", phone, r.link(gm.Token)).visit("Replay").choose("Speed", "5×").tap("Play")
	p.seeIn("[aria-current=true]", "Wave 2").look("replay-speed")
}

func TestALongStoryOpensWhereThereIsSomethingToRead(t *testing.T) {
	r := newRoom(t)
	gm := r.Play(voyage + `{"type":"session.start","title":"Second"}` + "\n" + saga(1, 1) +
		strings.Repeat(`{"type":"narrate","text":"Pizza?","ooc":true}`+"\n", 3000) + `{"type":"session.start","title":"Third"}`)
	p := r.arrive("gm", phone, r.link(gm.Token)).visit("Story").see("Wave 1 breaks").look("story-chapter")
	p.tap("Session 3").see("Nothing in this session").back().see("Wave 1 breaks").tap("Session 1").see("Cast off")
}

func (p *person) back() *person {
	p.t.Helper()
	value[bool](p, `setTimeout(() => history.back()), true`)
	return p
}

func TestTheStoryKeepsTheReadersPlace(t *testing.T) {
	r := newRoom(t)
	gm := r.Play(voyage + numbered(`{"type":"scene.cut","text":"Wave %d breaks."}`, 1, 650))
	p := r.arrive("gm", phone, r.link(gm.Token)).visit("Story").tap("Read on")
	p.tapOn(".paragraph", "Wave 630 ").tap("Rewrite").fill("In your own words", "The sea is still.").send().hasInSight(".paragraph", "The sea is still.")
	p.tapOn(".paragraph", "Wave 640 ").tap("See its moment").seeIn("#entries [aria-current=true]", "Wave 640 ").back().hasInSight(".paragraph", "Wave 640 ")
}
