package roll20

import (
	"strings"
	"testing"
)

func TestDamageFollowsItsAttack(t *testing.T) {
	const attack, damage = "{{name=Wolf}} {{rname=Bite}} {{r1=[[1d20=12]]}}", "{{dmg1=[[1d6=4]]}}"
	wantActs(t, readMessages(t,
		inData("Noor (GM)", "npcatk", attack), inData("Al", "dmg", damage), inData("Noor (GM)", "npcdmg", damage),
		with(inData("Noor (GM)", "npcatk", attack), "type", "whisper"), inData("Noor (GM)", "npcdmg", damage)),
		"Wolf foes by GM: attack Bite d20:12", "Al: damage d6:4", "Wolf foes by GM: damage Bite d6:4",
		"Wolf foes by GM: attack Bite d20:12", "Noor (GM) by GM: damage d6:4")
}

func TestWhoIsBehindAMessage(t *testing.T) {
	by := func(player, who, template, content string) any {
		return with(inData(who, template, content), "playerid", player)
	}
	wantActs(t, readMessages(t,
		by("g", "Hag", "", "Come in."),
		by("g", "Hag", "atk", "{{rname=Ray}} {{r1=[[1d20=5]]}} {{charname=Hag}}"),
		by("g", "Hag", "npcatk", "{{rname=Claw}} {{r1=[[1d20=5]]}} {{charname=The Queen In Disguise}}"),
		by("p", "Al", "npcatk", "{{name=Owl}} {{rname=Talons}} {{r1=[[1d20=5]]}}"),
		by("g", "Noor (GM)", "", "Roll.")),
		"Hag by GM: speech", "Hag by GM: attack Ray d20:5", "Hag foes by GM: attack Claw d20:5", "Owl: attack Talons d20:5", "Noor (GM) by GM: speech")

	own := func(who string) string { return strings.Replace(onPage(who, "", "Hm."), "general", "general you", 1) }
	wantActs(t, readMessages(t, own("Hag"), onPage("Al", "", "Hm."), own("Noor (GM)")), "Hag by GM: speech", "Al: speech", "Noor (GM) by GM: speech")
}

func TestInterfaceIsNotSpeech(t *testing.T) {
	script := func(who, kind, content string) any {
		return with(with(inData(who, "", content), "playerid", "API"), "type", kind)
	}
	wantActs(t, readMessages(t,
		inData("Bo", "", "!!! Run, {all} of you! It is #1."), script("Bo", "emote", "is up."), script("Turns", "general", "Round 2"), script("", "desc", "Bo's turn"),
		inData("Bo", "", " !heal 4"), inData("Bo", "", "#long-rest"), inData("Bo", "", "I have @{selected|hp} left"), inData("Bo", "", "[Open](!door 2)"),
		with(inData("Bo", "", "is: Prone, Exhausted (Level 2)"), "type", "emote"), with(inData("Bo", "", "is: Prone to sulk"), "type", "emote"),
		with(inData("error", "", "No such ability"), "type", "error")),
		"Bo: speech", "Bo: card", "Turns: notice", ": card", "Bo: card", "Bo: card", "Bo: card", "Bo: card", "Bo: card", "Bo: emote", "error: notice")

	const banner = `<div style="color:red">Bo's turn</div>`
	wantActs(t, readMessages(t,
		message("a", "general", `<span class="by">Turns:</span>`+banner), message("b", "general", "Round 2"),
		onPage("Bo", "", "Mine?"), onPage("Bo", "", banner), onPage("Bo", "", `<a href="!door">Open</a>`),
		message("c", "desc", banner), message("d", "desc", `<a href="#" style="color:red">Night falls.</a>`)),
		"Turns: notice", "Turns: notice", "Bo: speech", "Bo: card", "Bo: card", ": card", ": description")
}

func TestAScriptsDiceInEmbeddedData(t *testing.T) {
	content := "<div>Ghoul " + inline("1d20", "(#7)", "7") + "</div>"
	wantActs(t, readMessages(t, with(inData("Order", "", content), "playerid", "API")), `Order: "Ghoul" d20:7`)
}

func TestUnreadDiceAreReported(t *testing.T) {
	for name, test := range map[string]struct {
		message any
		want    int
	}{
		"a lost tooltip":           {onPage("Al", "", "") + message("a", "general", `<span class="inlinerollresult">7</span>`), 1},
		"a script's own dice":      {onPage("Al", "", `<span title="Roll: 1d20+2 Result: (5)+2">7</span>`), 1},
		"a lost inline roll":       {with(inData("Al", "", ""), "content", "I hit for $[[0]]"), 1},
		"Beyond20 hiding a roll":   {inData("Al", "simple", "{{rname=???}} {{r1=[[17]]}}"), 1},
		"Beyond20 cut short":       {inData("Al", "", "[[9 [1d6 + 1d8] = (4)]]"), 1},
		"a total labelled as dice": {onPage("Al", "", "[[9 [1d20] ]]"), 1},
		"a rule":                   {onPage("Al", "", `Take 1d6 for each <a title="2d6 at night">fall</a> of [[10]] feet.`), 0},
		"a bonus named for a die":  {inData("Al", "", "[[2 [1d8 average] + 1]]"), 0},
	} {
		if got := unreadIn(readMessages(t, test.message)); got != test.want {
			t.Errorf("%s: %d reported, want %d", name, got, test.want)
		}
	}
}
