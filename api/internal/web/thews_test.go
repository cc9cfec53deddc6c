package web_test

import (
	"fmt"
	"strings"
	"testing"
)

// keyIn waits for the page to put the focus in a box, and types there by key. It never moves the focus itself.
func (p *person) keyIn(label, text string) *person {
	p.t.Helper()
	p.wait("for the focus to come to the box "+label, `document.activeElement.labels?.[0]?.textContent.startsWith(%s) && !document.activeElement.value && !document.activeElement.closest('[inert]')`, label)
	for _, letter := range text {
		p.press(string(letter))
	}
	return p
}

// enter counts the Enter key as a tap.
func (p *person) enter() *person {
	p.t.Helper()
	p.taps++
	return p.press("Enter")
}

func heroWith(name, best, next, least string) string {
	return fmt.Sprintf(`{"type":"hero.create","name":%q,"attributes":{%q:12,%q:8,%q:4},"abilities":{"%[1]s's blade":10,"%[1]s's wits":6},"trait":"Proud"}`, name, best, next, least)
}

func TestOneScribeKeepsAThreeHeroFightInTwentyTaps(t *testing.T) {
	r := newRoom(t)
	// Ann holds Hesk, and is not there.
	table, _ := r.seatAnn()
	table.Send(heroWith("Imre", "sorcerer", "warrior", "explorer") + "\n" + heroWith("Odo", "explorer", "warrior", "sorcerer") + `
		{"type":"foe.create","name":"wolves","rank":"minor","die":6,"count":3}
		{"type":"campaign.configure","real_dice":true,"foe_dice":"table"}`)
	gm := r.arrive("gm", phone, r.link(table.Token))
	gm.tap("Moves", "Declare a fight").keyIn("What the foes mean to do", "drag them down").look("scribe-declares").enter()
	gm.seeIn("#urgent", "Hesk's dice").look("scribe-rolls").tap("Axe").keyIn("d12", "9").keyIn("d10", "4").enter()
	gm.seeIn("#urgent", "Imre's dice").keyIn("d12", "11").enter()
	gm.seeIn("#urgent", "Odo's dice").tap("Warrior", "Odo's blade").keyIn("d8", "3").keyIn("d10", "7").enter()
	gm.keyIn("d6", "6").look("scribe-opposes").keyIn("d6", "1").keyIn("d6", "4").enter()
	gm.seeIn("#action", "Won, 11 against 6").seeIn("#action", "one pick is free").look("scribe-spends")
	gm.tap("Take out a minor").seeIn("dialog", "This is the free pick").look("free-pick").send().seeIn("#action", "has 2 to spend")
	gm.tap("Block their intent").send().seeIn("#action", "intent is blocked")
	gm.tap("State a fact").keyIn("What is now true", "The pack has a master.").send().see("has a master")
	gm.tap("Close the conflict").send().seeIn("#journal", "The conflict closed.")
	t.Logf("the fight took %d taps", gm.taps)
	if gm.taps > 20 {
		t.Errorf("the fight took %d taps", gm.taps)
	}
	for _, entry := range []string{"Hesk chose Warrior and Axe", "Imre chose Sorcerer,", "Odo chose Warrior and Odo's blade", "Hesk (9), Imre (11) and Odo (7)", "wolves (6)"} {
		if count(table, entry) != 1 {
			t.Errorf("the journal lacks %q: %s", entry, gm.text("#journal"))
		}
	}
}

func TestAConflictSaysWhatItsResultMeansAndIsDecidedAgain(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	gm.Send(heroWith("Imre", "sorcerer", "warrior", "explorer") + `
		{"type":"sheet.correct","character":"Hesk","reason":"earned","tokens":1}
		{"type":"foe.create","name":"the wolf","rank":"minor","die":6}
		{"type":"conflict.declare","kind":"fighting","heroes":["Hesk"],"foes":[{"name":"the wolf"}],"harm":true,"foe_dice":"table"}
		{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","harm":true,"faces":[1]}
		{"type":"conflict.oppose","faces":{"the wolf":[2]}}`)
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	ann.seeIn(".roll-card", "Lost by 1").seeIn("#action", "the heroes still get their intent").seeIn("#action", "Re-roll for Hesk").look("lost-by-one")
	if urgent := ann.text("#urgent"); strings.Contains(urgent, "Re-roll") {
		t.Errorf("a re-roll stands where the roll's button was: %s", urgent)
	}

	ann.tapOn(".roll-card", "for Hesk").tap("Correct the dice").seeIn("dialog", "it is decided again").fill("d12", "11").look("correct-again").send()
	ann.seeIn("dialog", "corrected to 11").tap("Close").seeIn("#action", "Won, 11 against 2").seeIn("#action", "has 5 to spend").look("decided-again")
	var latest struct{ Entries []struct{ Seq uint64 } }
	gm.Get("/entries?before=1000&limit=1").Into(&latest)
	gm.Send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"it was a one"}`, latest.Entries[0].Seq))
	ann.seeIn("#action", "Lost, 1 against 2").wait("for the typed face to come back", `!hands.text('.entry.roll').includes('11') && !hands.text('.entry.roll').toLowerCase().includes('corrected')`)

	gm.Send(`{"type":"conflict.close"}
		{"type":"conflict.declare","kind":"competing","heroes":["Hesk"],"rivals":["Imre"],"direct":"both","stakes":"the lamp"}
		{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","faces":[3]}
		{"type":"conflict.roll","hero":"Imre","attribute":"sorcerer","faces":[8]}`)
	ann.seeIn(".result.rival", "Imre won").seeIn("#action", "Imre won, 8 against 3").look("rival-won")
	gm.Send(`{"type":"conflict.close"}
		{"type":"scene.end"}`)
	ann.see("Take a token").look("token-offer").tap("No token for Hesk").see("Hesk turned down").wait("for the offer to go", `!hands.text('#urgent').includes('token')`).hasNoAlarm()
}

func TestAMissIsCorrectedToAHitWithDiceThatThePageChecks(t *testing.T) {
	r := newRoom(t)
	gm := r.Create("pantry")
	seat := gm.Invite("Ann", "player")
	gm.Send(`{"type":"rules.set","preset":"base"}
		{"type":"scene.frame","title":"The Bridge"}`)
	seat.Send(`{"type":"adventurer.create","name":"Ash","class":"fighter","gear":["sword"]}`)
	gm.Send(`{"type":"monster.create","name":"ogre","hp":30}
		{"type":"fight.start","foes":["ogre"]}`)
	seat.Send(`{"type":"fight.act","character":"Ash","target":"ogre","faces":{"attack":[1]}}`)
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	ann.tapOn(".roll-card", "a miss").tap("Correct the dice").fill("d20", "19").look("correct-miss").send().tap("Close")
	ann.seeIn(".roll-card", "Damage to ogre").seeIn(".entry:not(.retracted)", "Ogre took").look("miss-became-hit")
	ann.tapOn(".roll-card", "Damage to ogre").see("got the same faces. One of its nonces was made here.").tap("Close").hasNoAlarm()
}
