package web_test

import (
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

// tabTo presses Tab until a control with this name has the focus.
func (p *person) tabTo(name string) *person {
	p.t.Helper()
	return p.until("to reach "+name+" by keyboard", func() bool {
		for range 20 {
			if value[bool](p, `(document.activeElement.ariaLabel ?? (document.activeElement.labels?.[0] ?? document.activeElement).textContent).startsWith(%s)`, name) {
				return true
			}
			p.press("Tab")
		}
		return false
	})
}

func TestOneScribeKeepsAFreeformGameByKeyboard(t *testing.T) {
	r := newRoom(t)
	scribe := r.arrive("scribe", device{1280, 780, "dark"}, r.link(apitest.OwnerToken)).fill("Title", "Cold Orbit").tabTo("On Mighty Thews").press("ArrowRight").press("ArrowRight")
	scribe.see("with no rules applied").tabTo("Begin").press("Enter").see("yet to begin").ready()
	scribe.tabTo("Make a character").press("Enter").fill("Name", "Vasquez").press("Enter").seeIn("#sheets", "Vasquez")
	scribe.tabTo("Add a counter").press("Enter").fill("Name", "Oxygen", "It starts at", "10").press("Enter").seeIn("#sheets", "Oxygen 10")
	scribe.tabTo("Oxygen").press("Enter").tabTo("−3").press("Enter").seeIn("#sheets", "Oxygen 7")
	scribe.wait("for the focus to come back", `!document.querySelector('dialog') && document.activeElement.textContent === 'Oxygen 7'`)
	scribe.tabTo("Say").press(" ").fill("Who", "the ship", "Speech", "Hull breach.").press("Enter").tabTo("That is someone new").press("Enter").seeIn(".speech", "the ship Hull breach.")
	scribe.tabTo("Roll").press(" ").tabTo("More").press("Enter").fill("Who", "Vasquez", "Type in real dice", "6 5 1", "Dice", "3d6kh2").press("Enter").seeIn(".result", "11").look("freeform")
	scribe.tabTo("Close the campaign").press("Enter").tabTo("Close the campaign").press("Enter").see("This campaign is closed.")
	scribe.open(r.address).tap("Closed (1)", "Begin a sequel to Cold Orbit").see("Who comes along").fill("Title", "Colder Orbit").tap("Vasquez").look("sequel").tapOn(".send button", "Begin").seeIn("#sheets", "Oxygen 7")
}
