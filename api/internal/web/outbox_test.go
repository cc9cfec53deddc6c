package web_test

import (
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

const fightTheEels = `{"type":"conflict.declare","kind":"fighting","heroes":["Hesk"],"foes":[{"name":"eels","count":2}],"foe_dice":"table"}
{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","harm":true,"faces":[12]}
{"type":"conflict.oppose","results":{"eels":1}}`

// annWins seats Ann on a phone, with five degrees and a free pick to spend.
func (r *room) annWins() (gm apitest.Client, ann *person) {
	gm, seat := r.seatAnn()
	gm.Send(`{"type":"foe.create","name":"eels","rank":"minor","die":6,"count":5}` + "\n" + fightTheEels)
	return gm, r.arrive("Ann", phone, r.link(seat.Token)).see("has 6 to spend")
}

func (p *person) seeAllSent() *person {
	p.t.Helper()
	return p.wait("for the outbox to empty", `!hands.text('#banners, #trouble, #unsent')`)
}

func TestMovesThatWaitedDoNotLandInTheNextConflict(t *testing.T) {
	r := newRoom(t)
	gm, ann := r.annWins()
	r.dropOut()
	ann.tap("State a fact").fill("What is now true", "The stair is paved with oars.").send().tap("Close the conflict").send()
	ann.seeIn("#unsent", "paved with oars").see("2 waiting to send").look("waiting")
	gm.Send(`{"type":"conflict.close"}` + "\n" + fightTheEels)
	r.down.Store(false)

	ann.see("2 not sent").seeIn(".returned", "paved with oars").seeIn("#action", "has 6 to spend").look("returned").reload()
	ann.tap("State a fact").wait("for an empty form", `hands.holds('What is now true', '')`).tap("Close")
	ann.tap("Put the words in the box", "Discard").seeAllSent().wait("for the words", `hands.holds('Narration', 'The stair is paved with oars.')`)
	if facts, closings := count(gm, "oars"), count(gm, "conflict closed"); facts != 0 || closings != 1 {
		t.Errorf("the journal has %d facts and %d closings, and should have only the GM's closing", facts, closings)
	}
}

func TestWhatWaitsIsSentAsItIsShown(t *testing.T) {
	r := newRoom(t)
	gm, ann := r.annWins()
	r.dropOut()
	ann.tap("State a fact").fill("What is now true", "The stair is pvaed.\a").send()
	ann.tap("State a fact").wait("for an empty form", `hands.holds('What is now true', '')`).fill("What is now true", "Never mind.").send()
	ann.tap("Take out a minor").send().tap("Take out a minor").send().tap("Close the conflict").send().see("5 waiting to send")
	ann.tapOn(".unsent:nth-child(2) button", "Withdraw").see("4 waiting to send")
	r.down.Store(false)

	// The closing would have thrown away the degree of the fact that was refused.
	ann.seeIn(".returned", "What is now true: This holds a control character").see("4 not sent").seeIn("#action", "has 6 to spend")
	ann.tap("Edit: State a fact").fill("What is now true", "The stair is paved.").send().seeIn("#action", "has 5 to spend")
	ann.tap("Send it now").seeIn("#action", "has 4 to spend").tap("Send it now").seeIn("#action", "has 3 to spend").tap("Send it now").seeAllSent()
	if facts, unwanted, takeOuts := count(gm, "is paved."), count(gm, "Never mind"), count(gm, "taken out"); facts != 1 || unwanted != 0 || takeOuts != 2 {
		t.Errorf("the journal has %d of the fact, %d of the one withdrawn and %d take-outs", facts, unwanted, takeOuts)
	}
}

func TestALetterThatHadArrivedIsNeitherDoubledNorSilentlyWithdrawn(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	mend := r.meddleWith("/commands", loseAnswer)
	ann.fill("Narration", "I run.").press("Enter").tap("Edit: Narrate").fill("Narration", "I walk.").send()
	ann.seeIn(".returned, .unsent", "I walk.")
	mend()
	ann.seeIn(".returned", "before you edited it").tap("Discard")

	mend = r.meddleWith("/commands", loseAnswer)
	ann.fill("Narration", "I hide.").press("Enter").seeIn(".entry", "I hide.").tap("Withdraw")
	mend()
	ann.seeIn(".returned", "before you withdrew it")
	if first, second := count(gm, "I run."), count(gm, "I walk."); first != 1 || second != 0 {
		t.Errorf("the journal has %d of the first wording, and %d of the second", first, second)
	}
}

func TestOnlySkaldRefuses(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	var tries atomic.Int64
	r.meddleWith("/commands", func(w http.ResponseWriter, request *http.Request, pass http.Handler) {
		if statuses, try := []int{500, 522, 403, 200}, int(tries.Add(1)); try <= len(statuses) {
			http.Error(w, "<h1>Sign in to the hotel's Wi-Fi</h1>", statuses[try-1])
		} else {
			pass.ServeHTTP(w, request)
		}
	})
	ann.fill("Narration", "Still here.").press("Enter").seeIn(".entry", "Still here.").seeAllSent()
	if n := count(gm, "Still here."); n != 1 {
		t.Errorf("the journal has it %d times", n)
	}
}

func TestSecretHoldsForEveryKindOfEntry(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ben := gm.Invite("Ben", "player")
	ann := r.arrive("Ann", phone, r.link(seat.Token)).seeIn("#composer", "Everyone sees this").look("composer")
	isSecret := func() { ann.seeIn("#composer", "only you and the GM").seeIn("#composer .primary", "in secret") }

	ann.tap("Secret", "Say").fill("Speech", "I lied.").look("composer-secret").press("Enter").seeIn(".entry.secret", "I lied.")
	ann.tapOn(".modes button", "Roll").fill("Dice", "3d8").press("Enter").seeIn(".entry.secret", "3d8").reload()
	isSecret()
	// Words that were left as a secret are one still, though an open roll came between.
	ann.tap("Narrate").fill("Narration", "My plot\a").tapOn(".modes button", "Roll").tap("Secret").seeIn("#composer", "Everyone sees this").tap("Narrate")
	isSecret()

	mend := r.meddleWith("/commands", loseAnswer)
	ann.tap("Send").seeIn("#unsent", "secret").tap("Secret").open(r.address + "/c/" + seat.Campaign + "/audit")
	mend()
	ann.see("1 not sent").visit("Table").see("control character").tap("Put the words in the box").wait("for the words", `hands.holds('Narration', %s)`, "My plot\a")
	isSecret()
	if heard := count(ben, "I lied") + count(ben, "3d8"); heard != 0 {
		t.Errorf("Ben read %d secrets", heard)
	}
}

func TestRealDiceAreNeverRolledByAccident(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	gm.Send(`{"type":"campaign.configure","real_dice":true}
{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk"],"stakes":"A leap"}`)
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	ann.tap("Explorer", "Oar").press("Enter").see("Type in the faces").fill("d6", "5", "d8", "7").tap("Axe", "Warrior").look("faces")
	ann.wait("for each face to stay with its die", `hands.holds('d6', '5') && hands.holds('d10', '') && hands.holds('d12', '')`)
	ann.tap("Axe", "Explorer").wait("for the d8 to come back", `hands.holds('d8', '7')`).tap("Roll for Hesk").seeIn(".roll-card", "7 against 4")

	ann.tapOn(".modes button", "Roll").fill("Dice", "2d4").press("Enter").press("Enter").see("Type in the faces")
	if count(gm, "2d4") != 0 {
		t.Error("Enter had Skald roll")
	}
	ann.tap("Let Skald roll").seeIn(".roll-card", "2d4")
}

func TestBeginningAgainAfterALostAnswerMakesOneCampaign(t *testing.T) {
	r := newRoom(t)
	owner := r.arrive("owner", phone, r.link(apitest.OwnerToken))
	mend := r.meddleWith("/campaigns", loseAnswer)
	owner.fill("Title", "Once").tap("Begin").see("cannot be reached")
	mend()
	owner.reload().tap("Begin").see("Frame a scene").open(r.address).see("Once")
	if made := value[int](owner, `document.querySelectorAll('.shelf li').length`); made != 1 {
		t.Errorf("there are %d campaigns", made)
	}
}

// delayCommands holds commands on the wire until the function returned is called.
func (r *room) delayCommands() (release func()) {
	released := make(chan struct{})
	release = sync.OnceFunc(func() { close(released) })
	r.t.Cleanup(release)
	r.meddleWith("/commands", func(w http.ResponseWriter, request *http.Request, pass http.Handler) {
		<-released
		pass.ServeHTTP(w, request)
	})
	return release
}

func TestOnASlowLinkARefusalHoldsBackTheClosing(t *testing.T) {
	r := newRoom(t)
	gm, ann := r.annWins()
	release := r.delayCommands()
	ann.tap("State a fact").fill("What is now true", "It is pvaed.\a").tapOn(".send button", "").tap("Close", "Close the conflict").tapOn(".send button", "")
	release()
	if ann.see("2 not sent").seeIn(".returned", "pvaed"); count(gm, "conflict closed") != 0 {
		t.Error("the closing threw away the fact's degree")
	}
}

func TestAFoeThatIsEditedToBeUnseenStaysSo(t *testing.T) {
	r := newRoom(t)
	api, seat := r.seatAnn()
	gm := r.arrive("gm", phone, r.link(api.Token))
	release := r.delayCommands()
	gm.tap("Moves", "Make a foe").fill("Name", "Vael", "For your eyes only", "betrays").send().tap("Edit: Make a foe")
	release()
	if gm.seeIn("#journal", "prepared").tap("Keep it unseen").send().seeAllSent(); count(seat, "Vael") != 0 || count(api, "Vael") != 1 {
		t.Error("Vael should be prepared once, and not be in")
	}
}

func TestASheetIsPlayedWithoutSurprisesOnBadWiFi(t *testing.T) {
	r := newRoom(t)
	gm := r.Create("freeform")
	seat, ben := gm.Invite("Ann", "player"), gm.Invite("Ben", "player")
	seat.Send(`{"type":"character.create","name":"Ash","hit_points":24}` + "\n" + `{"type":"roll.keep","character":"Ash","name":"Longsword","dice":"d20+5"}`)
	ann := r.arrive("Ann", phone, r.link(seat.Token)).tap("Secret", "Sheets", "Add a counter").fill("Name", "Gold")
	if ann.wait("for the box", `hands.focus('It starts at')`).press("2").press("d").press("6"); value[bool](ann, `document.querySelector('dialog form').checkValidity()`) {
		t.Error("2d6 passes for a number")
	}
	const place = `document.querySelector('.stepper').getBoundingClientRect().top`
	before := value[float64](ann.tap("Close"), place)

	r.dropOut()
	ann.tap("Longsword").see("1 waiting to send").tap("Ash: HP: one less").see("2 waiting to send").tap("Longsword").seeIn(".stepper", "−1").look("sheet-offline")
	if now := value[float64](ann, place); now != before {
		t.Errorf("the warning moved the counter from %v to %v", before, now)
	}
	r.down.Store(false)
	ann.seeAllSent().seeIn(".stepper", "23/24")
	if rolls, overheard := count(gm, "rolled d20+5"), count(ben, "rolled d20+5"); rolls != 1 || overheard != 0 {
		t.Errorf("one secret roll was meant: there are %d, and Ben saw %d", rolls, overheard)
	}
}

func TestAFormWhoseConflictIsOverGivesItsWordsBack(t *testing.T) {
	r := newRoom(t)
	gm, ann := r.annWins()
	ann.tap("State a fact").fill("What is now true", "The stair is paved with oars.")
	gm.Send(`{"type":"conflict.close"}` + "\n" + fightTheEels)
	ann.send().seeIn(".returned", "paved with oars").seeIn("#action", "has 6 to spend")
}
