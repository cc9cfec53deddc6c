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
		`<Halberd: Attack|2d20kh1|18|(d20:5) d20:13>`,
		`<Halberd: Attack|2d20kh1|18|>`,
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
