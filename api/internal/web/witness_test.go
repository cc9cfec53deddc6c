package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

const odoChooses = `{"type":"conflict.roll","hero":"Odo","attribute":"warrior","nonce":"ground out"}`

// twoHeroes opens a conflict in which the GM's Odo has chosen, so that Ann's choice for Hesk is the last.
func (r *room) twoHeroes() (gm apitest.Client, ann *person) {
	gm, seat := r.seatAnn()
	gm.Send(strings.ReplaceAll(hesk, "Hesk", "Odo"))
	gm.Send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk","Odo"],"stakes":"cross the ford"}`)
	gm.Send(strings.ReplaceAll(odoChooses, "ground out", "first"))
	return gm, r.arrive("Ann", phone, r.link(seat.Token)).see("cross the ford")
}

func (p *person) rollWarrior() *person {
	p.t.Helper()
	return p.tap("Warrior").tapOn("#urgent .send button", "")
}

// relayChoices has a relay read each conflict.roll, and pass on whatever meddle leaves of it.
func (r *room) relayChoices(meddle func(w http.ResponseWriter, command map[string]any) (pass bool)) {
	r.meddleWith("/commands", func(w http.ResponseWriter, request *http.Request, pass http.Handler) {
		body, _ := io.ReadAll(request.Body)
		var command map[string]any
		if json.Unmarshal(body, &command) == nil && command["type"] == "conflict.roll" {
			sent := fmt.Sprint(command)
			if !meddle(w, command) {
				return
			} else if fmt.Sprint(command) != sent {
				body, _ = json.Marshal(command)
			}
		}
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		pass.ServeHTTP(w, request)
	})
}

func latestRoll(seat apitest.Client) (roll replay.Explanation) {
	var list struct{ Rolls []struct{ ID string } }
	seat.Get("/rolls?newest=true&limit=1").Into(&list)
	seat.Get("/rolls/" + list.Rolls[0].ID).Into(&roll)
	return roll
}

// wantSecondAsking requires that the nonce which the host saw before it moved the game did not settle the dice.
func wantSecondAsking(t *testing.T, gm apitest.Client, ann *person, seen string) {
	t.Helper()
	ann.seeIn(".roll-card", "The dice fell").hasNoAlarm()
	roll := latestRoll(gm)
	nonces := roll.Trust.Draw.Nonces
	// On a busy machine the page may be late.
	if roll.Grade == events.GradeWitnessed && (len(nonces) != 3 || nonces[1].Value != seen || nonces[2].Value == seen) ||
		roll.Grade != events.GradeWitnessed && !strings.Contains(roll.Trust.Text, "recorded no nonce") {
		t.Errorf("the roll is %s, with the nonces %v: %s", roll.Grade, nonces, roll.Trust.Text)
	}
	ann.visit("Audit").tap("Second askings (1)").see("the game had moved since Ann rolled").look("second-asking")
}

func TestAHostThatHoldsARollBackGetsAFreshNonce(t *testing.T) {
	r := newRoom(t)
	gm, ann := r.twoHeroes()
	seen := make(chan string, 1)
	r.relayChoices(func(_ http.ResponseWriter, command map[string]any) bool {
		seen <- command["nonce"].(string)
		gm.Send(odoChooses)
		return true
	})
	ann.rollWarrior()
	wantSecondAsking(t, gm, ann, <-seen)
}

func TestAHostThatRefusesARollAndMovesTheGameGetsAFreshNonce(t *testing.T) {
	r := newRoom(t)
	gm, ann := r.twoHeroes()
	seen := make(chan string, 2)
	r.relayChoices(func(w http.ResponseWriter, command map[string]any) bool {
		if seen <- command["nonce"].(string); len(seen) == 1 {
			w.WriteHeader(http.StatusUnprocessableEntity)
			fmt.Fprint(w, `{"code":"vetoed","detail":"Try that again."}`)
		}
		return len(seen) > 1
	})
	ann.rollWarrior().see("Try that again.")
	gm.Send(odoChooses + "\n" + `{"type":"narrate","text":"The water rises."}`)
	ann.see("The water rises.").tapOn("#urgent .send button", "").seeIn(".roll-card", "The dice fell")
	wantSecondAsking(t, gm, ann, <-seen)
}

func TestAHostThatChangesWhatANonceSawIsCaught(t *testing.T) {
	for name, want := range map[string]events.Grade{"raised": events.GradeWitnessed, "left out": events.GradeHost} {
		t.Run(name, func(t *testing.T) {
			r := newRoom(t)
			gm, ann := r.twoHeroes()
			r.relayChoices(func(_ http.ResponseWriter, command map[string]any) bool {
				if command["saw"] = gm.Send(odoChooses).Seq; want == events.GradeHost {
					delete(command, "saw")
				}
				return true
			})
			ann.rollWarrior().seeIn(".alarm:not(.mild)", "A roll does not check out").look("steered")
			if got := latestRoll(gm).Grade; got != want {
				t.Errorf("the server graded it %s, want %s", got, want)
			}
		})
	}
}

func TestAHostThatPadsANonceToAlterItsCommandIsCaught(t *testing.T) {
	for name, padding := range map[string]string{"space": " ", "white space only to the server": "\u0085"} {
		t.Run(name, func(t *testing.T) {
			r := newRoom(t)
			_, ann := r.twoHeroes()
			r.relayChoices(func(_ http.ResponseWriter, command map[string]any) bool {
				command["nonce"], command["attribute"] = command["nonce"].(string)+padding, "explorer"
				return true
			})
			ann.rollWarrior().seeIn(".alarm:not(.mild)", "A roll does not check out")
		})
	}
}

func TestANonceNamesNoEventThatIsUnsigned(t *testing.T) {
	r := newRoom(t)
	gm, ann := r.twoHeroes()
	signed := gm.Send(`{"type":"narrate","text":"Signed."}`).Seq
	ann.see("Signed.")
	r.meddleWith("/live", rewriting("event: checkpoint\ndata:", ":"))
	ann.reload()
	gm.Send(`{"type":"narrate","text":"The host could yet replace this."}`)
	ann.see("could yet replace").tapOn(".modes button", "Roll").fill("Dice", "d20").press("Enter").seeIn(".roll-card", "d20")
	if saw := latestRoll(gm).Trust.Draw.Saw; saw != signed {
		t.Errorf("the nonce says that it saw event %d, and the last that was signed is %d", saw, signed)
	}
}

// sealing gives each free roll on a feed as a sealed event with the right hash.
type sealing struct{ http.ResponseWriter }

func sealRolls(w http.ResponseWriter, r *http.Request, pass http.Handler) {
	pass.ServeHTTP(sealing{w}, r)
}

func (w sealing) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w sealing) Write(data []byte) (int, error) {
	lines := strings.Split(string(data), "\n")
	for i, line := range lines {
		var served struct{ Type, Stored string }
		if json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &served) == nil && served.Type == "dice.rolled" {
			e, _ := events.Decode([]byte(served.Stored))
			lines[i] = "data: " + string(e.Sealed().Stored())
		}
	}
	_, err := io.WriteString(w.ResponseWriter, strings.Join(lines, "\n"))
	return len(data), err
}

func TestARollThatTheFeedSealsIsNotShownAsWitnessed(t *testing.T) {
	r := newRoom(t)
	_, seat := r.seatAnn()
	r.meddleWith("/live", sealRolls)
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	seat.Send(`{"type":"roll","dice":"d20","nonce":"chosen by the host"}`)
	ann.seeIn(".alarm:not(.mild)", "kept it from being checked").reload().seeIn(".roll-card", "bad draw")
}

func TestAFalseReceiptGetsTheHostNoOtherNonce(t *testing.T) {
	r := newRoom(t)
	_, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token)).tapOn(".modes button", "Roll")
	var head struct{ Checkpoint string }
	seat.Get("/checkpoint").Into(&head)
	nonces := make(chan string, 2)
	r.meddleWith("/commands", func(w http.ResponseWriter, request *http.Request, _ http.Handler) {
		var command struct{ Nonce string }
		_ = json.NewDecoder(request.Body).Decode(&command)
		nonces <- command.Nonce
		_ = json.NewEncoder(w).Encode(object{"events": []any{}, "checkpoint": head.Checkpoint})
	})
	for sent, dice := range []string{"d20", "1d20"} {
		ann.fill("Dice", dice).press("Enter").until("for the roll to go", func() bool { return len(nonces) > sent })
	}
	if first, second := <-nonces, <-nonces; first != second {
		t.Errorf("the host has the nonces %q and %q to pick from", first, second)
	}
}

func TestASecretThatIsReplacedUnseenIsNoticed(t *testing.T) {
	r := newRoom(t)
	got := inModule[string](r.arrive("anyone", phone, r.address), "trust/dice-watch.js", `{
		const {Nonces} = await load('trust/nonces.js');
		const [nonces, raised, pledges] = [new Nonces('test'), [], {promised: {'ann/open': {number: 1, hash: 'old'}}, given: {}}];
		const {commitment} = nonces.addTo({type: 'roll'}, {hash: 'old', seq: 11}, 10, {label: 'd20', dice: [20]});
		const watch = new m.DiceWatch('origin', {id: 'ann'}, nonces, {raise: (alarm) => raised.push(alarm.title)}, {});
		watch.check({seq: 12, first: 11, type: 'commitment.made', data: {seat: 'ann', chain: 'open', number: 2, hash: 'new'}}, pledges);
		const unsigned = nonces.unanswered('old').length;
		watch.signed(pledges);
		return [commitment ?? 'none', raised, unsigned, nonces.unanswered('old').length].join('; ') }`)
	if want := "none; Your roll was passed over; 1; 0"; got != want {
		t.Errorf("commitment sent, alarms, nonces waiting before and after the checkpoint: %s, want %s", got, want)
	}
}

func TestAnHonestEveningRaisesNoAlarm(t *testing.T) {
	r := newRoom(t)
	gm, data := r.Create("thews"), r.Data
	gm.Send(`{"type":"scene.frame","title":"The Reeds"}`)
	var players []*person
	var heroes, links []string
	for _, name := range []string{"Ann", "Ben", "Cy", "Di", "Ed"} {
		seat := gm.Invite(name, "player")
		heroes, links = append(heroes, name+"'s hero"), append(links, r.link(seat.Token))
		seat.Send(strings.ReplaceAll(hesk, "Hesk", name+"'s hero"))
		players = append(players, r.arrive(name, phone, r.link(seat.Token)))
	}
	tablet := r.arrive("Ann's tablet", laptop, links[0])
	listed, _ := json.Marshal(heroes)
	// The relay holds the five choices until it has them all, so that none has seen another.
	rollAtOnce := func(stakes string, rollers []*person, whileHeld func()) {
		gm.Send(fmt.Sprintf(`{"type":"conflict.declare","kind":"dangerous","heroes":%s,"stakes":%q}`, listed, stakes))
		var held sync.Map
		release := make(chan struct{})
		r.relayChoices(func(_ http.ResponseWriter, command map[string]any) bool {
			held.Store(command["hero"], true)
			<-release
			return true
		})
		for _, p := range rollers {
			p.seeIn("#action", stakes).rollWarrior()
		}
		tablet.until("for all five choices", func() bool {
			return len(slices.Collect(func(yield func(any) bool) { held.Range(func(hero, _ any) bool { return yield(hero) }) })) == len(heroes)
		})
		whileHeld()
		close(release)
		tablet.seeIn("#action .outcome", "against")
		gm.Send(`{"type":"conflict.close"}`)
	}
	rollAtOnce("cross the ford", players, func() {})
	tablet.see("Was that you").tap("Yes")
	players[1].reload()
	rollAtOnce("climb the bank", append([]*person{tablet}, players[1:]...), func() {
		r.dropOut()
		r.Close()
		r.serve(data)
		gm.Server = r.Server
		r.relayChoices(func(http.ResponseWriter, map[string]any) bool { return true })
		// A browser resends at once when a connection breaks, and no real restart is over by then.
		for _, p := range append(players[1:], tablet) {
			p.see("1 waiting to send")
		}
		r.down.Store(false)
	})
	players[0].see("Was that you").tap("Yes")
	gm.Send(`{"type":"roll","dice":"d20"}`)
	gm.Send(`{"type":"narrate","text":"Good night."}`)

	var audit replay.AuditReport
	gm.Get("/audit").Into(&audit)
	counts := map[string]int{}
	for _, section := range audit.Sections {
		counts[section.ID] = len(section.Items)
	}
	// On a busy machine a page may be late, which is journalled and gives a mild notice.
	if late := counts["witness_timeouts"]; audit.Rolls != 3 || audit.Grades[0].Rolls != 3-late || counts["second_askings"] != 2 {
		t.Errorf("of %d rolls %d are witnessed, with %d second askings and %d timeouts", audit.Rolls, audit.Grades[0].Rolls, counts["second_askings"], late)
	}
	for _, p := range append(players, tablet) {
		p.see("Good night.").hasNoAlarm()
		if notice := p.text(".alarm"); notice != "" && counts["witness_timeouts"] == 0 {
			t.Errorf("%s was told: %s", p.name, notice)
		}
	}
	if report := replay.Verify(sectionOf(gm.Get("/archive").Body), nil); !report.OK || report.Warnings != nil {
		t.Error(report.Plain())
	}
}

func TestThePagesKnowWhatBearsOnRolls(t *testing.T) {
	r := newRoom(t)
	want := slices.DeleteFunc(events.Types(), func(name string) bool {
		return (&events.Event{Type: name, Data: events.NewPayload(name)}).BearsOnRolls()
	})
	if got := inModule[[]string](r.arrive("anyone", phone, r.address), "trust/movement.js", "m.quietTypes().sort()"); !slices.Equal(got, want) {
		t.Errorf("the pages' quiet types are\n%v\nwant\n%v", got, want)
	}
}
