package verify_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/testkit/keeping"
	"github.com/skald-journal/skald/replay"
)

// A brawl is a Pantry fight whose attacks are typed in, and whose other dice are drawn with Ann as witness.
type brawl struct{ *host }

const begin = `{"type":"fight.start","foes":["goblin 1","goblin 2","goblin 3"]`

func newBrawl(t *testing.T, seed uint64, preset, opening string) brawl {
	b := brawl{newHost(t, seed)}
	if err := b.Script(fmt.Appendf(nil, `{"type":"campaign.create","title":"Slips","ruleset":"pantry","preset":%q}
		{"type":"seat.add","name":"Ann","role":"player"}
		{"type":"scene.frame","title":"The Bridge"}
		{"type":"adventurer.create","name":"Ash","class":"fighter","hp":14,"gear":["sword"],"as_written":true}
		{"type":"monster.create","name":"goblin","count":3,"hp":4}
		%s`, preset, opening)); err != nil {
		t.Fatal(err)
	}
	return b
}

// play returns the roll that the GM's command made, if it was accepted and made one.
func (b brawl) play(command map[string]any) (roll *events.Event, err error) {
	decided, err := b.Send(engine.Request{Seat: b.State().GM().ID, Witness: b.seat("Ann").ID, Input: must(json.Marshal(command))})
	if pending := b.State().Pending; pending != nil {
		decided, err = b.Send(engine.Request{Seat: b.seat("Ann").ID, Input: fmt.Appendf(nil, `{"type":"roll.witness","declaration":%q,"nonce":"n"}`, pending.ID)})
	}
	if at := slices.IndexFunc(decided, func(e *events.Event) bool { return e.Roll() != nil }); at >= 0 {
		roll = decided[at]
	}
	return roll, err
}

func (b brawl) step(face int) *events.Event {
	action, faces := b.State().Pantry.Action, map[string][]int{"attack": {face}, "defence": {face}, "pool": {1 + face%5}, "damage": {1}}
	if face%2 == 0 {
		delete(faces, "damage")
	}
	var tries []map[string]any
	if action.Prompt != nil {
		tries = append(tries, map[string]any{"type": "choice.make", "answer": action.Prompt.Answers[0].Value})
	}
	for _, up := range action.Fight.Up {
		if action.Prompt != nil {
			break
		}
		for _, other := range action.Fight.Fighters {
			if other.Character != up && (b.State().Name(up) == "Ash") != (b.State().Name(other.Character) == "Ash") {
				tries = append(tries, map[string]any{"type": "fight.act", "character": up, "target": other.Character, "faces": faces, "during": b.during()},
					map[string]any{"type": "fight.act", "character": up, "do": "move", "target": other.Character})
			}
		}
	}
	for _, command := range append(tries, map[string]any{"type": "fight.next", "skip": true}) {
		if roll, err := b.play(command); err == nil {
			return roll
		}
	}
	b.t.Fatal("the fight is stuck")
	return nil
}

// during is what a page would send with a deed.
func (b brawl) during() string {
	moves := must(engine.Moves(b, b.State(), b.State().GM().ID, engine.Topic{}))
	return moves[slices.IndexFunc(moves, func(move engine.Move) bool { return move.Command["type"] == "fight.act" })].During
}

var seqsInState = regexp.MustCompile(`"(seq|after)":\d+`)

func (b brawl) game() string {
	return seqsInState.ReplaceAllString(string(must(json.Marshal(b.State().Game))), "")
}

func (b brawl) correct(roll *events.Event, faces []int) *events.Event {
	b.t.Helper()
	next, err := b.play(map[string]any{"type": "roll.correct", "roll": roll.Seq, "faces": faces, "reason": "misread", "again": true})
	if err != nil || next == nil {
		b.t.Fatalf("correcting %s to %v gave %v, %v", replay.Describe(b.State(), roll), faces, next, err)
	}
	return next
}

func typedFaces(roll *events.Event) (faces []int, turned []int) {
	for _, die := range roll.Roll().Dice {
		if !die.Grade.Drawn() {
			faces, turned = append(faces, die.Face), append(turned, die.Sides+1-die.Face)
		}
	}
	return faces, turned
}

// Correcting a roll to and fro must give the same two games each time, and draw nothing after the first.
func TestAPantryRollIsDecidedAgainAndNeverRerolled(t *testing.T) {
	for seed, table := range []struct{ preset, opening string }{
		{"classic", begin + "}"}, {"swift", begin + "}"}, {"thrifty", begin + `,"distance":"close"}`}, {"wargame", begin + "}"},
		// Here faces wait with each intent, and fall in a later command.
		{"base", `{"type":"rules.set","adopt":{"simultaneous":{}}}` + "\n" + begin + "}"},
	} {
		t.Run(table.preset, func(t *testing.T) {
			b, kept, changed := newBrawl(t, uint64(seed), table.preset, table.opening), keeping.NewCopy(t), 0
			for turn := 0; turn < 16 && b.State().Pantry.Action.Fight != nil; turn++ {
				roll := b.step([]int{2, 18, 3, 4, 19}[turn%5])
				if roll == nil || roll.Roll().Grade != events.GradeEntered {
					continue
				}
				typed, turned := typedFaces(roll)
				asTyped := b.game()
				b.send("Ann", `{"type":"narrate","text":"Was that not the other way up?"}`)
				first := b.correct(roll, turned)
				asTurned := b.game()
				if asTurned != asTyped {
					changed++
				}
				if still, _ := typedFaces(first); len(still) == len(typed) {
					back := b.correct(first, typed)
					if b.game() != asTyped || back.Roll().Draw != nil {
						t.Fatalf("corrected back, %s became %s", replay.Describe(b.State(), roll), replay.Describe(b.State(), back))
					}
					b.send("GM", fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"no"}`, back.Seq))
				}
				b.send("GM", fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"no"}`, first.Seq))
				if b.game() != asTyped {
					t.Fatalf("retracting the correction of event %d left another game", roll.Seq)
				}
				if again := b.correct(roll, turned); b.game() != asTurned || again.Roll().Draw != nil {
					t.Fatalf("corrected once more, %s became %s", replay.Describe(b.State(), first), replay.Describe(b.State(), again))
				}
			}
			if changed == 0 {
				t.Error("no correction changed the game")
			}
			kept.Check(b.Memory, seed)
			wantAllVerifies(t, b.host, nil)
		})
	}
}

func TestACorrectionAfterSecretPlayVerifiesForAPlayer(t *testing.T) {
	b := newBrawl(t, 1, "base", begin+"}")
	roll := b.step(3)
	b.send("GM", `{"type":"task.check","character":"Ash","stakes":"notice the trap","secret":true}`)
	if fix := b.send("GM", fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[19],"reason":"misread"}`, roll.Seq)); fix.First != fix.Last {
		t.Error("the roll was decided again after a secret one")
	}
	wantAllVerifies(t, b.host, nil)
}

// misread returns a Thews fight in which the hero has typed in a 1.
func misread(t *testing.T) (*host, *events.Event) {
	h := newHost(t, 1)
	if err := h.Script([]byte(`{"type":"campaign.create","title":"Slips","ruleset":"thews"}
		{"type":"seat.add","name":"Ann","role":"player"}
		{"type":"hero.create","name":"Hesk","attributes":{"warrior":12,"sorcerer":4,"explorer":8},"abilities":{"Axe":10,"Oar":6},"trait":"Vengeful"}
		{"type":"foe.create","name":"wolf","rank":"minor","die":6}
		{"type":"scene.frame","title":"The Ford"}
		{"type":"conflict.declare","kind":"fighting","heroes":["Hesk"],"foes":[{"name":"wolf"}],"foe_dice":"table"}`)); err != nil {
		t.Fatal(err)
	}
	return h, h.send("GM", `{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","faces":[1]}`)
}

func TestOnlyVersion1LeavesAnOpenConflictAsTyped(t *testing.T) {
	h, roll := misread(t)
	input := fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[11],"reason":"a dropped digit"`, roll.Seq)
	fix := h.send("GM", input+`,"again":false}`)
	under := func(rules int) *replay.Verification {
		return verify(h.edited(fix.Seq, func(e *events.Event) { e.Command = &events.Command{Input: []byte(input + "}"), Rules: rules} }).archive("Ann"), nil)
	}
	wantOK(t, under(1))
	wantFault(t, under(2), "wrong_outcome", fix.Seq, "conflict.recounted")
}

func TestAThrowAfterARecountHasAProof(t *testing.T) {
	h, roll := misread(t)
	h.send("GM", fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[11],"reason":"a dropped digit"}`, roll.Seq))
	opposed := h.send("GM", `{"type":"conflict.oppose","faces":{"wolf":[5]}}`)
	if outcome := opposed.Throw().Outcome; outcome.Winner != events.Heroes || outcome.Degrees != 3 {
		t.Errorf("the outcome is %+v", outcome)
	}
	wantOK(t, verify(h.proof("Ann", opposed.ID, 0), nil))
	wantAllVerifies(t, h, nil)
}
