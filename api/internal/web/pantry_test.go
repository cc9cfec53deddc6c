package web_test

import (
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestAPantryFight(t *testing.T) {
	r := newRoom(t)
	gm := r.arrive("gm", laptop, r.link(apitest.OwnerToken)).fill("Title", "The Salt Cellars").tap("The Home-brewer's Pantry").see("Roll 3d6 in order").look("pantry-create").tap("Begin")
	gm.tap("House rules").see("in force").look("rules").fill("Search the rules", "splinter").tap("Adopt: Shields shall be splintered").look("rule-form").send().see("Settings")
	gm.fill("Search the rules", "side-initiative").tap("Settings").look("rule-settings").send().tap("Close").tap("Invite players").fill("Who is joining?", "Ann").tapOn(".primary", "Invite")
	ann := r.arrive("Ann", phone, value[string](gm.wait("for the link", `document.getElementById('invitation')`), `document.getElementById('invitation').value`))
	gm.tap("Close", "Close")

	ann.fill("Name", "Brannoch").tap("Class/fighter").look("adventurer-form").tapOn(".send button", "")
	gm.seeIn("#sheets", "Brannoch").tap("Options for Brannoch", "Correct the sheet").fill("Why", "a sturdy start", "Hit points", "20", "Most hit points", "20").send()
	gm.seeIn("#sheets", "shield")
	gm.tap("Frame a scene").fill("Title", "The Brine Stair").send()
	gm.tap("Make monsters").fill("Name", "salt-miner", "Hit dice", "1", "Attack", "pick").look("monster-form").send().seeIn("[aria-label=salt-miner]", "HP")
	gm.tap("Options for salt-miner", "Correct the sheet").fill("Why", "a weak one", "Hit points", "3", "Most hit points", "3").send().seeIn("[aria-label=salt-miner]", "HP 3/3")
	gm.tap("Start a fight", "Foes/salt-miner").tapOn("dialog summary", "").fill("Your own dice: initiative", "1").look("fight-start").send()

	ann.seeIn(".turn-order .up", "salt-miner").mustNotHold("3/3").mustNotHold("Brannoch acts")
	gm.tap("salt-miner acts").tapOn("dialog summary", "").fill("Your own dice: attack", "20").send()
	ann.seeIn(".prompt", "Splinter the shield").look("pantry-choice").tap("Splinter the shield").tapOn("dialog summary", "").send()
	ann.seeIn(".turn-order .up", "Brannoch").seeIn(".turn-order", "20/20").look("pantry-turn").tapOn("#urgent summary", "").
		fill("Your own dice: attack", "19", "Your own dice: damage", "8").tapOn(".send button", "").see("The fight ended")
	gm.see("killed by Brannoch").look("pantry-gm")
	if sheet := gm.text("[aria-label=Brannoch]"); strings.Contains(sheet, "shield") || !strings.Contains(sheet, "XP") {
		t.Errorf("Brannoch should have lost his shield and gained experience: %s", sheet)
	}
	ann.tapOn(".roll-card", "attacks salt-miner").see("The working").look("pantry-explanation").hasNoAlarm()
}

func TestEachPresetIsPlayedOnAPhone(t *testing.T) {
	const experience = `{"type":"xp.award","points":2000,"for":"valour"}`
	// strike types dice into the deed that the form starts at.
	strike := func(gm *person, faces ...string) *person {
		return gm.tapOn("#urgent summary", "").fill(faces...).tapOn("#urgent .send button", "")
	}
	for _, preset := range []struct {
		name string
		// choose makes the choices that a new adventurer has, and start those of a fight.
		choose, start []string
		fight         func(gm *person)
		// afford types in whatever a purchase rolls, and earn is the command that earns a level.
		afford []string
		earn   string
		sheet  []string
	}{
		{name: "classic", choose: []string{"Gear/sword", "Gear/shield"}, earn: experience, sheet: []string{"Next level at 4000", "Prowess +2", "shield"},
			fight: func(gm *person) { strike(gm, "Your own dice: attack", "20", "Your own dice: damage", "8") }},
		{name: "swift", earn: `{"type":"party.return"}`, sheet: []string{"Armour stops 3", "Slots", "Next level at a milestone"},
			fight: func(gm *person) { strike(gm, "Your own dice: damage", "4") }},
		{name: "thrifty", choose: []string{"Pack/delver"}, start: []string{"Your own dice: initiative", "20"}, earn: experience, sheet: []string{"Damage d10", "usage d"},
			fight: func(gm *person) {
				gm.seeIn(".turn-order .foes", "near").tapOn("#urgent .send button", "").seeIn(".turn-order .foes", "close").seeIn("#urgent", "Target of the axe")
				strike(gm, "Your own dice: attack", "20", "Your own dice: damage", "8")
			}},
		{name: "wargame", afford: []string{"Your own dice: wealth", "6 6"}, earn: experience, sheet: []string{"Wealth", "Armour 7/7", "Pool 2d6"},
			fight: func(gm *person) {
				strike(gm, "d6", "5").seeIn("#urgent", "Resolve the round").tapOn("#urgent .send button", "").see("The pool of Ash: 5 gives 5")
			}},
		{name: "base", sheet: []string{"AC 16", "Gold 380"},
			fight: func(gm *person) { strike(gm, "Your own dice: attack", "20", "Your own dice: damage", "2") }},
	} {
		t.Run(preset.name, func(t *testing.T) {
			r := newRoom(t)
			seat := r.Play(`{"type":"campaign.create","title":"The Barrow","ruleset":"pantry","preset":"` + preset.name + `"}
{"type":"scene.frame","title":"The stair"}
{"type":"monster.create","name":"goblin","hp":1}`)
			gm := r.arrive("gm", phone, r.link(seat.Token))
			gm.tap("Moves", "Make an adventurer").fill("Name", "Ash").tap("Class/fighter").tap(preset.choose...).look(preset.name + "-adventurer").send()

			gm.tap("Moves", "Start a fight", "Foes/goblin", "Surprise/foes")
			if preset.start != nil {
				gm.tapOn("dialog summary", "").fill(preset.start...)
			}
			preset.fight(gm.send().seeIn(".turn-order .up", "Ash").look(preset.name + "-turn"))
			gm.see("won by the party").look(preset.name + "-won")

			seat.Send(`{"type":"treasure.find","gold":500}`)
			gm.tap("Sheets", "Options for Ash", "Buy").choose("Price list", "plate · 120 gold").seeIn("dialog", "Armour 6").look(preset.name + "-shop")
			if preset.afford != nil {
				gm.tapOn("dialog summary", "").fill(preset.afford...)
			}
			gm.send().seeIn("[aria-label=Ash]", "plate")

			if preset.earn != "" {
				seat.Send(preset.earn)
			}
			gm.tap("Options for Ash", "Go up a level")
			if preset.name != "wargame" && preset.name != "base" {
				gm.send() // The others roll nothing for a level, so they ask nothing.
			}
			gm.seeIn("[aria-label=Ash]", "level 2").look(preset.name + "-sheet")
			for _, fact := range preset.sheet {
				gm.seeIn("[aria-label=Ash]", fact)
			}
		})
	}
}

func TestPantryTablesAndWhatIfOnAPhone(t *testing.T) {
	r := newRoom(t)
	seat := r.Play(`{"type":"campaign.create","title":"The Barrow","ruleset":"pantry","preset":"classic"}
{"type":"rules.set","adopt":{"round-phases":{},"combat-scales":{}}}
{"type":"adventurer.create","name":"Ash","class":"fighter","hp":6,"gear":["sword"],"as_written":true}
{"type":"monster.create","name":"goblin","count":2,"hp":5}
{"type":"fight.start","foes":["goblin"]}
{"type":"fight.end"}
{"type":"fight.start","foes":["goblin 1"]}
{"type":"fight.end"}`)
	gm := r.arrive("gm", phone, r.link(seat.Token))
	gm.tapOn(".entry.conflict .entry-menu", "Options for entry "+value[string](gm.see("A fight began"), `document.querySelector('.entry.conflict').dataset.seq`))
	gm.tap("What if the rules").seeIn(".comparison", "Change a rule to compare").
		wait("for the first fight", `document.querySelector('dialog select').selectedOptions[0].text.startsWith('1. Ash against goblin 1 and goblin 2')`)
	gm.choose("Change a rule", "Fixed hit points").tap("Settings: Fixed hit points").fill("First", "100").send()
	gm.seeIn(".comparison", "would win 100% of the time").seeIn(".comparison", "Without “Rolled hit points”").look("what-if").tap("Close", "Close")

	gm.tap("Moves", "House rules").fill("Search the rules", "dead at zero").tap("What if: Dead at zero").
		seeIn(".comparison", "Without “Dead at zero”").seeIn(".comparison .moved", "0%").look("what-if-rule").tap("Close")

	open := func(rule string) *person { return gm.fill("Search the rules", rule).tap("Settings: " + rule) }
	open("Phases of a round").tap("Move missile up", "Move missile up").look("table-order").send().see("Phases: missile, movement, melee, magic")
	open("Starting equipment").tap("Basics").fill("Basics", "").tap("Packs").fill("A new name among the packs", "miner").tap("Add").
		fill("The list for miner", "pick\nlantern").look("table-lists").send().see("Basics: none").tap("Packs").see("miner: pick, lantern").look("table-read")
	open("Fixed chances").tap("Remove line 1", "Add a line").fill("Task", "swim", "Chance", "7", "Out of", "6").look("table-rows").
		tapOn(".send button", "").seeIn("dialog .fault", "The chance to swim is 7 in 6").fill("Chance", "3").send().
		tap("Table").see("Task: swim · Chance: 3 · Out of: 6")
	gm.mustNotHold("notice a secret door")
	open("Combat scales").tap("Duel", "Opposed combat").fill("Spite", "2").look("table-rules").send().tap("Duel").see("Spite: 2")
}
