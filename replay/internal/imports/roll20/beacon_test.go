package roll20

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/replay/internal/imports/logtest"
)

func beaconCard(tooltip string) string {
	return `<rolltemplate class="dnd-2024 dnd-2024--roll"><div class="meta__character-name">Ida</div><div class="header__title">Halberd</div>` +
		`<span class="die__total die__total--preferred" data-result="18">18</span><div class="rt-formula"><div class="rt-formula__raw">2d20kh1</div>` +
		`<span class="rt-formula__evaluated-string" data-rollname="Base" data-rollsubcategory="Attack" title="` + tooltip + `">13</span></div>` +
		`<div class="rt-formula"><div class="rt-formula__raw">5</div><span class="rt-formula__evaluated-string">5</span></div></rolltemplate>`
}

func TestBeaconCardsOnThePage(t *testing.T) {
	tooltip := `Rolling 2d20kh1 = (<span class=&quot;basicdiceroll dropped&quot;>5</span>+<span class=&quot;basicdiceroll&quot;>13</span>)`
	log, err := read(message("a", "general", beaconCard(tooltip)) + message("b", "general", beaconCard("")) +
		message("c", "general", `<rolltemplate><div class="header__title">Light</div><p>A thing glows.</p></rolltemplate>`))
	logtest.Want(t, log, err,
		`Ida <Halberd: Attack|2d20kh1|18|(d20:5) d20:13>`,
		`Ida <Halberd: Attack|2d20kh1|18|>`,
		`shows "Light\nA thing glows."`)
	logtest.WantSkipped(t, log, "only by their sum", 1)
}

func TestBeaconCardsInEmbeddedData(t *testing.T) {
	log, err := ReadData(strings.NewReader(fmt.Sprintf(`[{"a":{".priority":1714759201000,"who":"Ida","type":"advancedroll","whisper":"gm","content":%q,
		"rolls":{"Base":{"results":{"total":13,"rolls":[{"type":"R","sides":20,"results":[{"v":5,"d":true},{"v":13}]}]}}}}}]`, beaconCard(""))))
	logtest.Want(t, log, err, `secret Ida <Halberd: Attack|2d20kh1|18|(d20:5) d20:13>`)
}

func TestMessagesThatLostTheirIDs(t *testing.T) {
	log, err := read(strings.Repeat(`<div class="message general"><span class="by">Ida:</span>Again.</div>`, 2))
	logtest.Want(t, log, err, `Ida says "Again."`, `Ida says "Again."`)
}

func TestBeaconActs(t *testing.T) {
	card := func(id, title, sort, face string) string {
		html := beaconCard(`Rolling 1d20 = (<span class=&quot;basicdiceroll&quot;>` + face + `</span>)`)
		return message(id, "general", strings.NewReplacer("Halberd", title, `"Attack"`, `"`+sort+`"`).Replace(html))
	}
	wantActs(t, readMessages(t,
		card("a", "Halberd", "Attack", "20"), card("b", "Halberd Damage", "Damage", "20"), card("c", "Wisdom Save", "Saving Throw", "1"), card("d", "Luck", "New", "4"),
		message("e", "general", `<rolltemplate><div class="header__title">Light</div><p>Casting Time: Action</p></rolltemplate>`)),
		"Ida: attack Halberd critical d20:20", "Ida: damage Halberd d20:20", "Ida: save Wisdom d20:1", `Ida: "Luck: New" d20:4`, ": use Light (spell)")
}
