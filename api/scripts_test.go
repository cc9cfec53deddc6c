package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestADryRunStoresNothingAndListsEveryError(t *testing.T) {
	server := apitest.Start(t)
	var tried struct{ Added int }
	server.Owner().Post("/scripts?dry_run=true", shortScript).Want(http.StatusOK).Into(&tried)
	wantEqual(t, "campaigns", titles(server, ""), "[]")
	gm := server.Play(shortScript)
	before := head(gm)
	wantEqual(t, "events", uint64(tried.Added), before)

	const line = `{"type":"narrate","text":"Dusk."}`
	gm.Post("/scripts?dry_run=true", line, "Idempotency-Key", "dusk").Want(http.StatusOK).Into(&tried)
	wantEqual(t, "events", tried.Added, 1)
	wantEqual(t, "the last seq", head(gm), before)
	gm.Post("/scripts", line, "Idempotency-Key", "dusk").Want(http.StatusOK)
	wantEqual(t, "the last seq", head(gm), before+1)

	var refusal struct {
		Errors []struct {
			Line int
			Code string
		}
	}
	answer := gm.Post("/scripts?dry_run=true", `{"type":"scene.end"}`+"\n"+line+"\n"+`{"type":"dance"}`).Want(http.StatusUnprocessableEntity)
	if err := json.Unmarshal(answer.Body, &refusal); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "errors", fmt.Sprint(refusal.Errors), "[{1 no_open_scene} {3 unknown_command}]")
}

// Whether the spend is refused tells who won, and the seat's real dice would give the same winner every time.
func TestADryRunDoesNotForetellTheDice(t *testing.T) {
	gm := withHero(apitest.Start(t), "Ochir", 8, 4, 12)
	gm.Send(`{"type":"foe.create","name":"the wolf","rank":"minor","die":8}
		{"type":"conflict.declare","kind":"fighting","heroes":["Ochir"],"foes":[{"name":"the wolf"}],"harm":true}`)
	const script = `{"type":"conflict.roll","hero":"Ochir","attribute":"warrior","nonce":"the same"}` + "\n" + `{"type":"conflict.spend","on":"take_out","target":"the wolf"}`
	first := gm.Post("/scripts?dry_run=true", script).String()
	for range 100 {
		if gm.Post("/scripts?dry_run=true", script).String() != first {
			return
		}
	}
	t.Errorf("every dry run gave %s", first)
}
