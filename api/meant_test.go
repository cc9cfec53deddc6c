package api_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

func TestAMoveForOneSceneIsRefusedInTheNext(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	for _, change := range []string{`{"type":"scene.frame","title":"One"}`, `{"type":"scene.frame","title":"Two"}`, `{"type":"scene.end"}`} {
		moves := presentOf(gm).Moves
		during := moves[slices.IndexFunc(moves, func(move engine.Move) bool { return move.Label == "Narrate" })].During
		late := fmt.Sprintf(`{"type":"narrate","text":"I wait.","during":%q}`, during)
		gm.Send(late + "\n" + change)
		gm.Post("/commands", late).Refused(409, "moved_on")
	}
}

func TestASlipInANameMakesNoCharacter(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	gm.Send(`{"type":"character.create","name":"Alaric the Bold"}` + "\n" + `{"type":"character.create","name":"Vasquez"}`)
	for typed, want := range map[string]string{"Vasqeuz": "I meant Vasquez", "bold": "I meant Alaric the Bold", "the ship": "That is someone new"} {
		for _, rest := range []string{`"type":"say","text":"Go."`, `"type":"roll","dice":"d6","secret":true`} {
			var refusal struct{ Remedies []problem.Remedy }
			answer := gm.Post("/commands", fmt.Sprintf(`{%s,"character":%q,"known_names":true}`, rest, typed)).Want(422)
			if err := json.Unmarshal(answer.Body, &refusal); err != nil {
				t.Fatal(err)
			}
			if got := refusal.Remedies[0].Label; got != want {
				t.Errorf("%s is offered %q, want %q", typed, got, want)
			}
		}
	}
	gm.Send(`{"type":"say","character":"VASQUEZ","text":"Go.","known_names":true}` + "\n" + `{"type":"say","character":"the ship","text":"Go."}`)
	if cast := presentOf(gm).Characters; len(cast) != 3 {
		t.Errorf("the cast is %v", cast)
	}
}

func TestUndoNamesItsMoveAndPassesOverTalk(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	undos := func(seat apitest.Client) (labels []string) {
		for _, move := range presentOf(seat).Moves {
			if strings.HasPrefix(move.Label, "Undo") {
				labels = append(labels, move.Label)
			}
		}
		return labels
	}
	gm.Send(`{"type":"scene.frame","title":"The Reeds"}`)
	ann.Send(`{"type":"say","character":"Ash","text":"Wait, not there!"}`)
	gm.Send(`{"type":"narrate","text":"Sorry.","ooc":true}`)
	if got := undos(gm); len(got) != 2 || !strings.Contains(got[0], "The Reeds") || !strings.Contains(got[1], "Sorry") {
		t.Errorf("the GM can undo %q", got)
	}
	if got := undos(ann); len(got) != 1 || !strings.Contains(got[0], "not there") {
		t.Errorf("Ann can undo %q", got)
	}
	if ann.Send(`{"type":"roll","dice":"d6"}`); undos(ann) != nil {
		t.Errorf("after a roll, Ann can undo %q", undos(ann))
	}
}

func TestARenamedSeatIsReadUnderItsNewName(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Anne", "player")
	ann.Send(`{"type":"roll","dice":"d6"}`)
	framed := gm.Send(`{"type":"scene.frame","title":"One"}`).Seq
	ann.Post("/commands", `{"type":"seat.rename","seat":"GM","to":"Tyrant"}`).Refused(403, "gm_only")
	ann.Post("/commands", `{"type":"seat.rename","seat":"Anne","to":"gm"}`).Refused(422, "name_taken")
	ann.Send(`{"type":"seat.rename","seat":"Anne","to":"Annika"}`)
	gm.Send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"a slip"}`, framed))
	if rolls := ann.Get("/rolls").String(); !strings.Contains(rolls, "Annika") || strings.Contains(rolls, "Anne") {
		t.Errorf("the ledger says %s", rolls)
	}
}

func TestCampaignsAndScriptsThatAreResentAreStoredOnce(t *testing.T) {
	server := apitest.Start(t)
	owner := server.Owner()
	const script = `{"type":"narrate","text":"One."}` + "\n" + `{"type":"roll","dice":"d6"}`
	for path, body := range map[string]string{
		"/campaigns": `{"title":"Once","ruleset":"freeform"}`,
		"/scripts":   `{"type":"campaign.create","title":"Once","ruleset":"freeform"}` + "\n" + script,
	} {
		var answers [4]apitest.Answer
		var senders sync.WaitGroup
		for i := range answers {
			senders.Go(func() { answers[i] = owner.Post(path, body, "Idempotency-Key", path) })
		}
		senders.Wait()
		var gm apitest.Client
		for _, answer := range answers {
			gm = server.GM(answer.Want(201))
			if added := gm.Post("/scripts", script, "Idempotency-Key", "more").Want(200).String(); !strings.Contains(added, `"added":2`) {
				t.Errorf("the script's answer is %s", added)
			}
		}
		if n, want := strings.Count(gm.Get("/events").String(), `"narration.added"`), 1+strings.Count(body, "narrate"); n != want {
			t.Errorf("%s: the journal has %d narrations, want %d", path, n, want)
		}
		gm.Post("/scripts", script+"\n"+script, "Idempotency-Key", "more").Refused(409, "idempotency_key_reused")
		owner.Post(path, strings.Replace(body, "Once", "Twice", 1), "Idempotency-Key", path).Refused(409, "idempotency_key_reused")
	}
	if list := owner.Get("/campaigns").String(); strings.Count(list, `"title"`) != 2 {
		t.Errorf("the campaigns are %s", list)
	}
}

type present struct {
	Scene      struct{ ID string }
	Characters []struct{ ID, Name string }
	Moves      []engine.Move
	Prep       *replay.Prep
}

func presentOf(seat apitest.Client) (now present) {
	seat.Get("/moment").Into(&now)
	return now
}

func TestUndoNamesAnAttack(t *testing.T) {
	gm := apitest.Start(t).Play(`{"type":"campaign.create","title":"The Bridge","ruleset":"pantry","preset":"base"}
{"type":"scene.frame","title":"The Bridge"}
{"type":"adventurer.create","name":"Ash","class":"fighter","gear":["sword"]}
{"type":"monster.create","name":"goblin","count":3,"hit_dice":1}
{"type":"fight.start","foes":["goblin"]}
{"type":"fight.act","character":"Ash","do":"attack","target":"goblin 3"}`)
	commandOf(t, gm, "Undo: Ash attacks goblin 3")
}
