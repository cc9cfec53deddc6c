package verify_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/replay"
)

// playPantry plays the example with drawn dice in place of its typed ones, each witnessed
// by Ann. Other dice make another game, so some of its commands are refused.
func playPantry(t *testing.T, seed uint64) *host {
	h := newHost(t, seed)
	for line := range bytes.Lines(must(os.ReadFile("../../../examples/pantry-salt-cellars.jsonl"))) {
		var command map[string]any
		if json.Unmarshal(line, &command) != nil {
			continue
		}
		delete(command, "faces")
		_, err := h.Send(engine.Request{Seat: h.State().GM().ID, Witness: h.seat("Ann").ID, Input: must(json.Marshal(command))})
		switch state := h.State(); {
		case err != nil && problem.From(err) == nil:
			t.Fatal(err)
		case len(state.Seats) == 1:
			h.send("GM", `{"type":"seat.add","name":"Ann","role":"player"}`)
		case state.Pending != nil:
			h.send("Ann", fmt.Sprintf(`{"type":"roll.witness","declaration":%q,"nonce":"n"}`, state.Pending.ID))
		}
	}
	return h
}

func TestPantrySecretsAreListedAndImportReadOnly(t *testing.T) {
	for seed := range max(*games/3, 1) {
		h := playPantry(t, seed)
		wantAllVerifies(t, h, nil)
		if whole := verify(h.archive("GM"), nil); len(whole.Unchecked) != 1 || whole.Draws < 10 || whole.ReadOnly {
			t.Errorf("the GM's archive should be checked whole:\n%s", whole.Plain())
		}
		if part := verify(h.archive("Ann"), nil); gap(part, "partly_sealed_commands") == nil || !part.ReadOnly {
			t.Errorf("a player's archive should list what it could not check:\n%s", part.Plain())
		}
		const narration = `{"type":"narrate","text":"Later."}`
		imported(t, h.archive("GM"), 200).send("GM", narration)
		readOnly := imported(t, h.archive("Ann"), 200)
		if _, err := readOnly.Play([]byte(narration)); !problem.Is(err, "read_only") {
			t.Errorf("playing on from a player's archive gave %v", err)
		}
		wantOK(t, verify(readOnly.archive("GM"), []byte(h.checkpoint())))
	}
}

// ambush begins a fight between Ann's Ash and an ogre whose hit points are sealed from her.
func ambush(t *testing.T) *host {
	h := newHost(t, 1)
	h.send("", `{"type":"campaign.create","title":"Cellars","ruleset":"pantry"}`)
	h.send("GM", `{"type":"seat.add","name":"Ann","role":"player"}`)
	h.send("Ann", `{"type":"adventurer.create","name":"Ash","class":"fighter","gear":["sword"],"faces":{"hit_points":[8]}}`)
	h.send("GM", `{"type":"monster.create","name":"ogre","hp":200}`)
	h.send("GM", `{"type":"fight.start","foes":["ogre"]}`)
	return h
}

func ashAttacks(saw uint64) string {
	return fmt.Sprintf(`{"type":"fight.act","character":"Ash","do":"attack","targets":["ogre"],"faces":{"attack":[20]},"nonce":"gull","saw":%d}`, saw)
}

// redrawn swaps a roll's last nonce for one that gives the same faces, so that only the nonce is a lie.
func (h *host) redrawn(roll *events.Event) *host {
	return h.edited(roll.Seq, func(e *events.Event) {
		used := e.Roll().Draw
		for i := 0; ; i++ {
			used.Nonces[len(used.Nonces)-1].Value = fmt.Sprint("ground ", i)
			faces := draw.NewStream(h.State().Origin, used)
			if !slices.ContainsFunc(e.Roll().Dice, func(die events.Die) bool { return die.Grade.Drawn() && faces.Face(die.Sides) != die.Face }) {
				return
			}
		}
	})
}

// withSealedEnd gives the last command one more event, a secret one, which takes its input.
func (h *host) withSealedEnd() *host {
	return h.rewritten(func(all []*events.Event) []*events.Event {
		last := all[len(all)-1]
		end := &events.Event{Seq: last.Seq + 1, Type: "narration.added", First: last.First, Audience: events.Secret(""), Data: &events.Narrated{}}
		all, end.Command, last.Command = append(all, end), last.Command, nil
		for _, e := range all[last.First-1:] {
			e.Last = end.Seq
		}
		return all
	})
}

func TestPantrySecretsExcuseOnlyWhatFollowsFromThem(t *testing.T) {
	h := ambush(t)
	h.send("Ann", ashAttacks(h.State().Seq))
	blow := h.lastRoll()
	h.send("GM", `{"type":"fight.act","character":"ogre","do":"attack","targets":["Ash"],"faces":{"attack":[20]}}`)
	reply := h.lastRoll()
	free := h.send("Ann", `{"type":"roll","dice":"2d6","nonce":"eel"}`)
	if report := wantOK(t, verify(h.archive("Ann"), nil)); !slices.Contains(gap(report, "partly_sealed_commands"), blow.First) || gap(report, "sealed_input") != nil {
		t.Fatalf("the blow should have a sealed part, and an open input:\n%s", report.Plain())
	}
	edit := func(roll *events.Event, change func(*events.Event)) *host {
		return h.rewritten(func(all []*events.Event) []*events.Event {
			for _, e := range all[roll.First-1 : roll.Last] {
				change(e)
			}
			return all
		})
	}
	for name, lie := range map[string]struct {
		forger *host
		code   string
	}{
		"a free roll's nonce":        {h.redrawn(free), "wrong_nonce"},
		"a free roll's total":        {h.edited(free.Seq, func(e *events.Event) { e.Data.(*events.DiceRolled).Total = new(99.0) }), "wrong_outcome"},
		"a free roll's input sealed": {h.redrawn(free).withSealedEnd(), "wrongly_sealed"},
		"a blow's nonce":             {h.redrawn(blow), "wrong_nonce"},
		"a blow's face":              {h.edited(blow.Seq, func(e *events.Event) { die := &e.Roll().Dice[1]; die.Face = die.Face%die.Sides + 1 }), "wrong_face"},
		"a blow's sender":            {h.edited(blow.First, func(e *events.Event) { e.Seat = h.State().GM().ID }), "wrong_grade"},
		"a hit called a miss":        {h.edited(blow.Seq, func(e *events.Event) { e.Data.(*events.PantryRolled).Steps[0].Success = new(false) }), "wrong_outcome"},
		"a hit told as a miss": {edit(blow, func(e *events.Event) {
			if made, attacks := e.Data.(*events.AttackMade); attacks {
				made.Hit = false
			}
		}), "wrong_outcome"},
		"a monster's damage": {edit(reply, func(e *events.Event) {
			if taken, hurts := e.Data.(*events.DamageTaken); hurts {
				taken.Amount += 10
			}
		}), "wrong_outcome"},
	} {
		if report := verify(lie.forger.archive("Ann"), nil); report.OK || report.Fault.Code != lie.code {
			t.Errorf("%s: want %s, got\n%s", name, lie.code, report.Plain())
		}
	}
}

func TestASealedInputIsListed(t *testing.T) {
	h := ambush(t)
	h.send("Ann", ashAttacks(h.State().Seq))
	blow, hidden := h.lastRoll(), h.withSealedEnd()
	archive, proof := wantOK(t, verify(hidden.archive("Ann"), nil)), wantOK(t, verify(hidden.proof("Ann", blow.ID, 0), nil))
	if !slices.Equal(warning(archive, "sealed_input"), []uint64{blow.Seq}) || gap(proof, "sealed_input") == nil || gap(proof, "working") == nil {
		t.Errorf("they claim too much:\n%s%s", archive.Plain(), proof.Plain())
	}
	padded := hidden.edited(blow.Seq, func(e *events.Event) {
		used := e.Roll().Draw
		used.Nonces = append([]events.Nonce{{Seat: h.State().GM().ID}}, used.Nonces...)
	})
	wantFault(t, verify(padded.redrawn(blow).archive("Ann"), nil), "wrong_nonce", blow.Seq, "not those that were sent")
}

func TestAnySecretEventMovesAPantryGame(t *testing.T) {
	h := ambush(t)
	saw := h.State().Seq
	redacted := h.rewritten(slices.Clone)
	h.send("GM", `{"type":"narrate","text":"It has a friend.","secret":true}`)
	asked := h.rewritten(slices.Clone)
	h.send("Ann", ashAttacks(saw))
	roll := h.lastRoll()
	if roll.Roll().Draw.Unwitnessed != events.GameMoved {
		t.Fatalf("after a secret: %s", roll.Stored())
	}
	wantAllVerifies(t, h, nil)
	forger := h.edited(roll.Seq, func(e *events.Event) {
		used := e.Roll().Draw
		used.Witness, used.Unwitnessed, e.Roll().Dice[1].Grade = used.Seat, "", events.GradeWitnessed
	})
	for _, seat := range []string{"GM", "Ann"} {
		wantFault(t, verify(forger.archive(seat), nil), "wrong_grade", roll.Seq, "could have steered it")
	}

	declared := asked.withPageOpen("Ann", ashAttacks(saw))
	asked.send("Ann", fmt.Sprintf(`{"type":"roll.witness","declaration":%q,"nonce":"fresh"}`, declared.ID))
	wantAllVerifies(t, asked, nil)

	chat := redacted.send("GM", `{"type":"narrate","text":"Oops."}`)
	redacted.send("Ann", ashAttacks(saw))
	redacted.send("GM", fmt.Sprintf(`{"type":"redact","seq":%d}`, chat.Seq))
	wantAllVerifies(t, redacted, nil)
	if asked.lastRoll().Roll().Draw.Witness == "" || redacted.lastRoll().Roll().Draw.Witness == "" {
		t.Error("a fresh nonce, or one with only chat after it, should be a witness")
	}
}

func TestRedactionExcusesNoChangeInAPantryGame(t *testing.T) {
	h := newHost(t, 1)
	h.send("", `{"type":"campaign.create","title":"Cellars","ruleset":"pantry"}`)
	h.send("GM", fmt.Sprintf(`{"type":"redact","seq":%d}`, h.send("GM", `{"type":"narrate","text":"Oops."}`).Seq))
	scene := h.send("GM", `{"type":"scene.frame","title":"Down"}`)
	if wantOK(t, verify(h.archive("GM"), nil)).ReadOnly {
		t.Error("a redaction made the archive read-only")
	}
	forged := h.edited(scene.Seq, func(e *events.Event) { e.Data.(*events.SceneFramed).Title = "Up" }).archive("GM")
	wantFault(t, verify(forged, nil), "wrong_outcome", scene.Seq, "title")
}

func TestPantryRuleChangesShowInTheAudit(t *testing.T) {
	h := playPantry(t, 1)
	var want, got []uint64
	for _, e := range h.Added() {
		if _, changes := e.Data.(*events.RulesChanged); changes {
			want = append(want, e.Seq)
		}
	}
	for _, section := range must(replay.Audit(h.View(h.seat("Ann").Viewer()))).Sections {
		for _, item := range section.Items {
			if section.ID == "rule_changes" {
				got = append(got, item.Seq)
			}
		}
	}
	if len(want) < 2 || !slices.Equal(got, want) {
		t.Errorf("the audit lists %v, want %v", got, want)
	}
}

func TestAKeyWrittenTwiceIsRefused(t *testing.T) {
	h := ambush(t)
	h.send("Ann", ashAttacks(h.State().Seq))
	blow, forger, all := h.lastRoll(), newHost(t, 1), slices.Clone(h.Added())
	// A page takes the first, and Go the second.
	all[blow.Seq-1] = must(events.Decode(bytes.Replace(blow.Stored(), []byte(`"face":20`), []byte(`"face":1,"Face":20`), 1)))
	must(0, forger.Add(all...))
	wantFault(t, verify(forger.archive("Ann"), nil), "malformed", blow.Seq, `"Face" twice`)
	wantFault(t, verify(forger.proof("Ann", blow.ID, 0), nil), "malformed", blow.Seq, `"Face" twice`)
}

func TestASealedEventExcusesNoOtherForgery(t *testing.T) {
	h := ambush(t)
	sealed := h.Added()[slices.IndexFunc(h.Added(), func(e *events.Event) bool { return len(e.Audience) > 0 })].Seq
	h.send("Ann", ashAttacks(h.State().Seq))
	blow := h.lastRoll()
	save := h.send("Ann", `{"type":"save.roll","character":"Ash","against":"a curse","secret":true,"nonce":"n"}`)
	free := h.send("Ann", `{"type":"roll","dice":"d20","nonce":"eel"}`)
	chat := h.send("GM", `{"type":"narrate","text":"Hush."}`)
	become := func(e *events.Event, data any) { e.Type, e.Data = events.TypeOf(data), data }
	respelt := func(seq uint64, old, forged string) *host {
		forger, all := newHost(t, 1), slices.Clone(h.Added())
		all[seq-1] = must(events.Decode(bytes.Replace(all[seq-1].Stored(), []byte(old), []byte(forged), 1)))
		must(0, forger.Add(all...))
		return forger
	}
	wantOK(t, verify(h.archive("Ann"), nil))
	for name, forger := range map[string]*host{
		"her own secret roll": h.edited(save.Seq, func(e *events.Event) { e.Data.(*events.PantryRolled).Steps[0].Text = "Doomed." }),
		"a secret that she can see": h.withSealedEnd().edited(chat.Seq+1, func(e *events.Event) {
			become(e, &events.CharacterDied{Character: h.State().FindCharacter("Ash").ID})
			e.Audience = events.Secret(h.seat("Ann").ID)
		}),
		"a correction under a command that names a secret": h.edited(chat.Seq, func(e *events.Event) {
			become(e, &events.RollCorrected{About: events.About{Seq: free.Seq}, Roll: free.ID, Dice: []events.Die{{Sides: 20, Face: 20}}})
			e.Command.Input = fmt.Appendf(nil, `{"type":"reveal","seq":%d}`, sealed)
		}),
		"a setting after a secret":     h.edited(blow.Last, func(e *events.Event) { become(e, &events.CampaignConfigured{}) }),
		"a key that a page misses":     respelt(blow.Last, `"command":`, `"Command":`),
		"a key that only a page reads": respelt(blow.Seq, `"data":{`, `"data":{"total":99,`),
	} {
		if report := verify(forger.archive("Ann"), nil); report.OK {
			t.Errorf("%s can be forged:\n%s", name, report.Plain())
		}
	}
	padded := h.edited(blow.Seq, func(e *events.Event) {
		roll := e.Roll()
		faces := draw.NewStream(h.State().Origin, roll.Draw)
		faces.Face(roll.Dice[1].Sides)
		roll.Dice = append(roll.Dice, events.Die{Sides: 73, Face: faces.Face(73), Grade: events.GradeWitnessed})
	})
	if got := gap(wantOK(t, verify(padded.archive("Ann"), nil)), "dice_after_secret"); !slices.Equal(got, []uint64{blow.Seq}) {
		t.Errorf("the rolls listed for dice after a secret are %v", got)
	}
	wantFault(t, verify(padded.archive("GM"), nil), "wrong_outcome", blow.Seq, "dice")
}
