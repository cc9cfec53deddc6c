package web_test

import (
	"net/http"
	"strings"
	"testing"
)

// takes fails unless something is done in so many taps.
func (p *person) takes(taps int, what string, do func()) {
	p.t.Helper()
	before := p.taps
	if do(); p.taps-before != taps {
		p.t.Errorf("%s took %s %d taps, not %d", what, p.name, p.taps-before, taps)
	}
}

func TestAFreeformFightIsPlayedByThumb(t *testing.T) {
	r := newRoom(t)
	gmSeat := r.Create("freeform")
	annSeat := gmSeat.Invite("Ann", "player")
	annSeat.Send(`{"type":"character.create","name":"Ash","hit_points":24}`)
	annSeat.Send(`{"type":"roll.keep","character":"Ash","name":"Longsword","dice":"d20+5"}`)
	annSeat.Send(`{"type":"roll.keep","character":"Ash","name":"Initiative","dice":"d20+40"}`)
	for _, name := range []string{"Bryn", "Cole", "Dara"} {
		gmSeat.Send(`{"type":"character.create","name":"` + name + `","hit_points":18}`)
	}
	gmSeat.Send(`{"type":"scene.frame","title":"The Ford","cast":["Ash","Bryn","Cole","Dara"]}`)
	gm, ann := r.arrive("gm", phone, r.link(gmSeat.Token)), r.arrive("ann", darkPhone, r.link(annSeat.Token))

	ann.tap("Sheets", "Add a roll").fill("Name", "Damage", "Dice", "d8+3").look("freeform-add-roll").send()
	ann.tap("Add a counter").fill("Name", "hp", "It starts at", "20").tapOn(".send button", "").see("already has a counter called HP").look("freeform-counter-taken")
	ann.tap("Set HP to 20 of 24 instead").seeIn("#sheets", "HP 20/24")

	gm.takes(5, "an order of four heroes, a chief and his goblins", func() {
		gm.tap("Moves", "Start a turn order").look("freeform-start").tap("A foe").fill("Name", "Grask", "Hit points", "27")
		gm.tap("A group").fill("They are", "goblins", "How many", "4", "Hit points each", "7").look("freeform-start-foes").send()
	})
	gm.seeIn(".order-card", "Round 1 Ash, then").seeIn(".roll-card", "goblins (d20:").seeIn(".roll-card", "witnessed").look("freeform-order")

	ann.seeIn(".turn-bar", "your turn").takes(2, "an attack and its damage", func() {
		ann.tap("Longsword").seeIn(".results", "Longsword").tap("Damage").seeIn(".results p:last-child", "Damage")
	})
	ann.seeIn(".results", "Longsword").look("freeform-sheet").takes(2, "losing 7 hit points", func() {
		ann.tapOn(".reading", "HP").look("freeform-pad").tap("−7").seeIn("#sheets", "HP 13/24")
	})
	ann.tap("Ash: HP: one less", "Ash: HP: one less", "Ash: HP: one less").seeIn("#sheets", "HP 10/24")
	ann.tap("Journal", "Advantage: Longsword").see("Ash rolled 2d20kh1+5 for “Longsword”").look("freeform-turn")

	// The GM's tap is held up until Ann has ended the same turn.
	held, release := make(chan bool), make(chan bool)
	stop := r.meddleWith("/commands", func(w http.ResponseWriter, request *http.Request, pass http.Handler) {
		if strings.Contains(request.Header.Get("Authorization"), gmSeat.Token) {
			held <- true
			<-release
		}
		pass.ServeHTTP(w, request)
	})
	gm.tap("Next turn")
	<-held
	stop()
	ann.tap("End my turn").wait("for her turn to end", `!document.querySelector('.yours')`)
	close(release)
	gm.see("Play moved on")
	if turns := count(gmSeat, "Round 1:"); turns != 2 {
		t.Errorf("two taps on one turn made %d turns in all, not 2", turns)
	}

	gmSeat.Send(`{"type":"campaign.configure","real_dice":true}`)
	ann.see("changed the settings").tap("Sheets", "Longsword")
	ann.fill("d20", "12").look("freeform-faces").send().seeIn(".results", "= 17").hasNoAlarm()
	gmSeat.Send(`{"type":"order.end"}
		{"type":"order.start","who":[{"character":"Ash"},{"character":"goblins","initiative":"11"}]}`)
	ann.seeIn(".turn-bar", "Waiting for Ash").tap("Journal").fill("Initiative", "14").look("freeform-own-initiative").tap("Give initiative").seeIn(".order-card", "Ash 14 goblins 11")
	gm.tap("Sheets").tapOn(".reading", "HP 4").tap("−9").seeIn("#sheets", "HP 4 0/7").look("freeform-goblins")
	gm.tap("Journal").tapOn(".roll-card", "Initiative").see("Rolled for initiative").look("freeform-initiative").press("Escape")
	gm.visit("Replay").press("End").tap("Sheets").seeIn(".order-card", "Round 1").look("freeform-replay").hasNoAlarm()
}

func TestAFreeformScoreIsPlayedByThumb(t *testing.T) {
	r := newRoom(t)
	gmSeat := r.Create("freeform")
	gmSeat.Send(`{"type":"scene.frame","title":"The Counting House"}`)
	gmSeat.Send(`{"type":"clock.draw","name":"The vault door gives","segments":8,"filled":3}`)
	gmSeat.Send(`{"type":"character.create","name":"Vey"}`)
	gmSeat.Send(`{"type":"counter.create","character":"Vey","name":"Stress","value":8,"max":9}`)
	gmSeat.Send(`{"type":"roll.keep","character":"Vey","name":"Prowl","dice":"2d6kh1"}`)
	gmSeat.Send(`{"type":"roll.keep","character":"Vey","name":"Sway","dice":"2d6kl1"}`)
	gm := r.arrive("gm", phone, r.link(gmSeat.Token))
	gm.tap("Sheets", "+1d: Prowl").seeIn(".results", "Prowl").tapOn(".reading", "Stress").tap("Gain", "+2").seeIn("#sheets", "Stress 9/9")
	gm.tapOn(".reading", "Stress").tap("Set").fill("To", "0").look("freeform-set").send().seeIn("#sheets", "Stress 0/9").look("freeform-scoundrel")
	gm.tap("Journal").see("Vey rolled 3d6kh1").see("with 1 left over")
	gm.tap("Moves", "Draw a clock").fill("Name", "Alarm").tap("Segments/6").send()
	gm.takes(2, "filling three segments", func() { gm.tap("Alarm, 0 of 6").look("freeform-clock").tap("+3").see("went from 0 to 3 of 6") })
	gm.look("freeform-clock-strip").tap("Moves", "Alarm: one more").seeIn("#scene", "Alarm 4/6").tap("The vault door gives: one less").seeIn("#scene", "2/8").look("freeform-clocks")
	if filled := value[int](gm, `document.querySelectorAll('#scene .clock-face .filled').length`); filled != 6 {
		t.Errorf("%d segments are drawn filled, not 6", filled)
	}
	gm.tapOn(".reading", "The vault door").tap("Remove the clock").send().wait("for the clock to go", `!document.body.textContent.includes("2/8")`).see("Alarm")
}
