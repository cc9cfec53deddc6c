package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay"
)

const odo = `{"type":"hero.create","name":"Odo","attributes":{"warrior":4,"sorcerer":8,"explorer":12},"abilities":{"Lies":10,"Locks":6},"trait":"Greedy"}`

// twoHeroes opens a conflict for Ann's Hesk and the GM's Odo, and returns the seq that Ann then saw.
func twoHeroes(t *testing.T) (*host, uint64) {
	h := playEvening(t).host
	h.send("GM", odo)
	h.send("GM", `{"type":"foe.create","name":"eel","rank":"minor","die":6}`)
	h.send("GM", `{"type":"foe.create","name":"crab","rank":"minor","die":6}`)
	return h, h.send("GM", `{"type":"conflict.declare","kind":"fighting","heroes":["Hesk","Odo"],"foes":[{"name":"eel"}]}`).Seq
}

const odoChooses = `{"type":"conflict.roll","hero":"Odo","attribute":"warrior","nonce":"ground out"}`

func heskChooses(saw uint64) string {
	return fmt.Sprintf(`{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","nonce":"gull","saw":%d}`, saw)
}

func (h *host) lastRoll() *events.Event {
	for _, e := range slices.Backward(h.Added()) {
		if e.Roll() != nil {
			return e
		}
	}
	return nil
}

func (h *host) withPageOpen(seat, command string) *events.Event {
	return h.request(engine.Request{Seat: h.seat(seat).ID, Witness: h.seat(seat).ID, Input: []byte(command)})
}

func (h *host) listed(section string) (texts []string) {
	sections := must(replay.Audit(h.View(h.seat("Ann").Viewer()))).Sections
	for _, each := range sections {
		for _, item := range each.Items {
			if each.ID == section {
				texts = append(texts, item.Text)
			}
		}
	}
	return texts
}

func warning(report *replay.Verification, code string) []uint64 {
	return gap(&replay.Verification{Unchecked: report.Warnings}, code)
}

// calledWitnessed is the lie that a roll's last nonce was a witness, told under a version of the rules and with the given input.
func (h *host) calledWitnessed(roll *events.Event, saw uint64, rules int, input string) *host {
	return h.rewritten(func(all []*events.Event) []*events.Event {
		used, command := all[roll.Seq-1].Roll().Draw, all[roll.Last-1].Command
		grade(all[roll.Seq-1], events.GradeWitnessed)
		used.Witness, used.Unwitnessed, used.Saw, command.Rules, command.Input = used.Seat, "", saw, rules, []byte(input)
		return all
	})
}

func TestOnlyAnUnmovedGameLeavesARollWitnessed(t *testing.T) {
	for between, want := range map[string]events.Grade{
		`{"type":"narrate","text":"Spray."}`:                events.GradeWitnessed,
		`{"type":"narrate","text":"A trap.","secret":true}`: events.GradeWitnessed,
		`{"type":"roll","dice":"d6"}`:                       events.GradeWitnessed,
		`{"type":"seat.add","name":"Ben","role":"player"}`:  events.GradeWitnessed,
		odoChooses: events.GradeHost,
		`{"type":"conflict.join","character":"crab"}`:                  events.GradeHost,
		`{"type":"rename","character":"eel","to":"snake"}`:             events.GradeHost,
		`{"type":"campaign.configure","foe_dice":"table"}`:             events.GradeHost,
		`{"type":"amend","seq":12,"field":"stakes","text":"go under"}`: events.GradeHost,
	} {
		h, _ := twoHeroes(t)
		saw := h.send("GM", odoChooses).Seq
		h.send("GM", between)
		roll := h.send("Ann", heskChooses(saw))
		if got := roll.Roll().Grade; got != want {
			t.Errorf("after %s the roll is graded %s, want %s", between, got, want)
		}
		wantAllVerifies(t, h, nil)
	}
}

func TestAMovedGameAsksForAFreshNonce(t *testing.T) {
	h, saw := twoHeroes(t)
	h.send("GM", odoChooses)
	declared := h.withPageOpen("Ann", heskChooses(saw))
	late := h.rewritten(slices.Clone)
	roll := h.send("Ann", fmt.Sprintf(`{"type":"roll.witness","declaration":%q,"nonce":"fresh","saw":%d}`, declared.ID, declared.Seq))
	var nonces []string
	for _, nonce := range roll.Roll().Draw.Nonces {
		nonces = append(nonces, nonce.Value)
	}
	if roll.Roll().Grade != events.GradeWitnessed || !slices.Equal(nonces, []string{"ground out", "gull", "fresh"}) || roll.Roll().Dice[0].Sides != 12 {
		t.Errorf("the choice should be kept, and a fresh nonce come last: %s", roll.Stored())
	}
	if got := h.listed("second_askings"); len(got) != 1 || !strings.Contains(got[0], "since Ann rolled") {
		t.Errorf("the audit lists these second askings: %q", got)
	}
	wantAllVerifies(t, h, nil)

	timedOut := must(engine.Decide(late, late.State(), engine.Request{Input: []byte(`{"type":"roll.timeout"}`)}, declared.At.Add(engine.WitnessWait), late.Chance))
	must(0, late.Add(timedOut...))
	if why := must(replay.Explain(late.View(events.Viewer{}), late.lastRoll().ID)); why.Grade != events.GradeHost || !strings.Contains(why.Trust.Text, "the game moved after that") {
		t.Errorf("with no answer the roll is %s: %s", why.Grade, why.Trust.Text)
	}
	wantAllVerifies(t, late, nil)
}

func TestANonceThatNamesNoJournal(t *testing.T) {
	const blind = `{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","nonce":"gull"}`
	h, _ := twoHeroes(t)
	own := h.rewritten(slices.Clone)
	own.send("GM", `{"type":"character.assign","character":"Odo","seat":"Ann"}`)
	own.send("Ann", odoChooses)
	if got := own.send("Ann", blind).Roll().Grade; got != events.GradeWitnessed {
		t.Errorf("with no other seat's choice the roll is graded %s", got)
	}
	h.send("GM", odoChooses)
	if got := h.send("Ann", `{"type":"roll","dice":"d6","nonce":"aside"}`).Roll().Grade; got != events.GradeWitnessed {
		t.Errorf("a free roll beside a conflict is graded %s", got)
	}
	roll := h.withPageOpen("Ann", blind)
	if roll.Roll().Grade != events.GradeHost {
		t.Fatalf("with another seat's choice: %s", roll.Stored())
	}
	wantFault(t, verify(h.calledWitnessed(roll, 0, 2, blind).archive("Ann"), nil), "wrong_grade", roll.Seq, "")

	// That is how version 1 stored it.
	stored := h.calledWitnessed(roll, 0, 1, blind)
	view := stored.View(events.Viewer{})
	why, line := must(replay.Explain(view, roll.ID)), must(replay.Lines(view, replay.Window{After: roll.Seq - 1, Limit: 1}))[0]
	if why.Grade != events.GradeHost || why.Dice[1].Grade != events.GradeHost || line.Grade != events.GradeHost || !strings.Contains(why.Trust.Text, "stored as witnessed") {
		t.Errorf("a stored roll is shown as %s and %s: %s", why.Grade, line.Grade, why.Trust.Text)
	}
	if got, want := must(replay.Audit(view)).Grades, must(replay.Audit(h.View(events.Viewer{}))).Grades; !slices.Equal(got, want) || len(stored.listed("unwitnessed_rolls")) != 1 {
		t.Errorf("the audit counts %v, want %v", got, want)
	}
	for _, file := range [][]byte{stored.archive("Ann"), stored.proof("Ann", roll.ID, 0)} {
		if report := wantOK(t, verify(file, nil)); !slices.Equal(warning(report, "overgraded_rolls"), []uint64{roll.Seq}) || strings.Contains(report.Plain(), "graded witnessed") {
			t.Errorf("verify takes the grade on trust:\n%s", report.Plain())
		}
	}
}

func TestASteeredRollCannotBeCalledWitnessed(t *testing.T) {
	h, saw := twoHeroes(t)
	chose := h.send("GM", odoChooses)
	roll := h.send("Ann", heskChooses(saw))
	for _, claimed := range []uint64{0, saw, chose.Seq, roll.Seq} {
		forger := h.calledWitnessed(roll, claimed, 2, heskChooses(saw))
		wantFault(t, verify(forger.archive("Ann"), nil), "wrong_grade", roll.Seq, "")
		wantFault(t, verify(forger.proof("Ann", roll.ID, 0), nil), "wrong_grade", roll.Seq, "")
	}
	wantFault(t, verify(h.calledWitnessed(roll, 0, 1, heskChooses(saw)).archive("Ann"), nil), "against_rules", roll.First, `no field "saw"`)
}

func TestASecretChosenAfterTheNonceIsNoWitness(t *testing.T) {
	h := playEvening(t)
	saw := h.State().Seq
	h.send("Ann", `{"type":"roll","dice":"d4"}`)
	stale := fmt.Sprintf(`{"type":"roll","dice":"d20","nonce":"n","saw":%d`, saw)
	if got := h.send("Ann", stale+"}").Roll().Grade; got != events.GradeHost {
		t.Errorf("a nonce older than its commitment gives %s", got)
	}
	if got := h.send("Ann", fmt.Sprintf(`%s,"commitment":%q}`, stale, h.seat("Ann").Open.Hash)).Roll().Grade; got != events.GradeWitnessed {
		t.Errorf("a nonce that names its commitment gives %s", got)
	}
	_, err := h.Send(engine.Request{Seat: h.seat("Ann").ID, Input: []byte(`{"type":"roll","dice":"d20","nonce":"n","saw":9999}`)})
	if engine.ErrorCode(err) != "ahead_of_journal" {
		t.Errorf("a nonce from the future gives %v", err)
	}
}

func TestANonceServesOnlyTheSecretThatItWasMadeFor(t *testing.T) {
	h := playEvening(t)
	promised := h.seat("Ann").Open.Hash
	h.send("Ann", `{"type":"roll","dice":"d4"}`)
	roll := h.send("Ann", `{"type":"roll","dice":"d20","nonce":"n"}`)
	forger := h.edited(roll.Seq, func(e *events.Event) {
		e.Command.Input = fmt.Appendf(nil, `{"type":"roll","dice":"d20","nonce":"n","commitment":%q}`, promised)
	})
	wantFault(t, verify(forger.archive("Ann"), nil), "against_rules", roll.Seq, "commitment has moved on")
	wantFault(t, verify(forger.proof("Ann", roll.ID, 0), nil), "bad_commitment", roll.Seq, "made for")

	// The host keeps an answer, and declares again with a secret of its choosing.
	saw := h.State().Seq
	h.send("GM", `{"type":"roll","dice":"d4"}`)
	again := h.request(engine.Request{Seat: h.seat("GM").ID, Witness: h.seat("Ann").ID, Input: []byte(`{"type":"roll","dice":"d20"}`)})
	if got := h.send("Ann", fmt.Sprintf(`{"type":"roll.witness","declaration":%q,"nonce":"old","saw":%d}`, again.ID, saw)).Roll().Grade; got != events.GradeHost {
		t.Errorf("an answer that is older than the secret gives %s", got)
	}
}

func TestOlderRulesAreNoExcuse(t *testing.T) {
	honest := playEvening(t)
	older := func(e *events.Event) { e.Command.Rules = 1 }
	forger := honest.edited(honest.free.Seq, func(e *events.Event) { older(e); e.Data.(*events.DiceRolled).Total = new(99.0) })
	wantFault(t, verify(forger.archive("Ann"), nil), "wrong_outcome", honest.free.Seq, "total is 99")

	fell := honest.edited(honest.free.Seq, older)
	for _, file := range [][]byte{fell.archive("Ann"), fell.proof("Ann", honest.free.ID, 0)} {
		if report := wantOK(t, verify(file, nil)); !slices.Equal(warning(report, "older_rules"), []uint64{honest.free.Seq}) || !strings.Contains(report.Plain(), "rules falls") {
			t.Errorf("verify does not say that the version falls:\n%s", report.Plain())
		}
	}
	if got := fell.listed("rules_versions"); len(got) != 2 || !strings.Contains(got[0], fmt.Sprint("fall from version ", engine.RulesVersion)) {
		t.Errorf("the audit lists %q", got)
	}

	upgraded := honest.rewritten(func(all []*events.Event) []*events.Event {
		for _, e := range all[:honest.free.Seq] {
			if e.Command != nil {
				older(e)
			}
		}
		return all
	})
	report := wantOK(t, verify(upgraded.archive("GM"), nil))
	if want := fmt.Sprint("version 1 from event 1, then version ", engine.RulesVersion, " from event ", honest.second.Seq); report.Commands != 14 || report.Warnings != nil || !strings.Contains(report.Plain(), want) {
		t.Errorf("an upgraded campaign should be checked whole, and calmly:\n%s", report.Plain())
	}
}

func TestARestoreIsNamedInAFork(t *testing.T) {
	honest := playEvening(t)
	restored := honest.before(honest.gms)
	restored.send("", fmt.Sprintf(`{"type":"campaign.arrive","how":"restored","previous":%q}`, restored.checkpoint()))
	lost := honest.State().Seq - honest.gms.Seq + 1
	wantFault(t, verify(restored.archive("Ann"), []byte(honest.checkpoint())), "forked", 0, fmt.Sprintf("its last %d events were lost", lost))
	wantFault(t, verify(honest.before(honest.secret).archive("Ann"), []byte(honest.checkpoint())), "forked", honest.secret.Seq, "export a new archive")
}

func TestOtherSignaturesAreIgnored(t *testing.T) {
	h := playEvening(t)
	const other = "— witness.example/α AAAAAAECAwQ=\n"
	signed := h.checkpoint()
	body, ours, _ := strings.Cut(signed, "\n\n")
	for _, cosigned := range []string{signed + other, body + "\n\n" + other + ours} {
		escaped := strings.NewReplacer("\n", `\n`).Replace
		archive := []byte(strings.Replace(string(h.archive("GM")), escaped(signed), escaped(cosigned), 1))
		if report := wantOK(t, verify(archive, []byte(cosigned))); report.Checkpoint != signed || !strings.Contains(string(archive), "α") {
			t.Errorf("the checkpoint is read as %q", report.Checkpoint)
		}
		wantOK(t, verify(imported(t, archive, 2).archive("GM"), []byte(cosigned)))
	}
	wantFault(t, verify(h.archive("GM"), []byte(body+"\n\n"+other)), "forked", 0, "no key")
}
