package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestAJottingIsTheGMsAndIsPlayedOnce(t *testing.T) {
	gm := withHero(apitest.Start(t), "Ochir", 8, 4, 12)
	ann, before := gm.Invite("Ann", "player"), head(gm)
	const fight = `{"text":"2 wolves (d6)\nfight: Ochir 7, wolves 3. kills 1\n(secret: they are tame)"}`
	ann.Post("/notes?dry_run=true", fight).Want(http.StatusForbidden)
	if tried := gm.Post("/notes?dry_run=true", fight, "Idempotency-Key", "one").Want(http.StatusOK).String(); !strings.Contains(tried, "7 against 3") {
		t.Errorf("the reading is %s", tried)
	}
	wantEqual(t, "the last seq", head(gm), before)

	ann.Post("/commands", `{"type":"narrate","text":"Hm.","jotted":"0123456789abcdef"}`).Want(http.StatusForbidden)
	gm.Post("/notes", `{"text":"kills 2","during":"another/conflict"}`).Refused(http.StatusConflict, "moved_on")

	var receipt apitest.Receipt
	gm.Post("/notes", fight, "Idempotency-Key", "one").Want(http.StatusOK).Into(&receipt)
	gm.Post("/notes", fight, "Idempotency-Key", "one").Want(http.StatusOK)
	wantEqual(t, "the last seq", head(gm), receipt.Last().Seq)
	// This is how a page learns that what it would withdraw had arrived.
	gm.Post("/commands", `{"type":"withdrawn"}`, "Idempotency-Key", "one").Refused(http.StatusConflict, "idempotency_key_reused")
	if seen := ann.Get("/events").String(); !strings.Contains(seen, "wolves") || strings.Contains(seen, "tame") {
		t.Errorf("a player is given %s", seen)
	}
}

func TestNotesAreRefusedOnlyForHowTheyAreSent(t *testing.T) {
	server := apitest.Start(t)
	var made struct{ ID string }
	server.Owner().Post("/imports?as=notes&ruleset=pantry", "They set out.").Want(http.StatusCreated).Into(&made)
	into := "/imports?as=notes&into=" + made.ID
	server.Owner().Post(into+"&ruleset=thews", "On.").Refused(http.StatusUnprocessableEntity, "wrong_ruleset")
	server.Owner().Post(into+"&after=999", "On.").Refused(http.StatusUnprocessableEntity, "no_such_event")
	server.Owner().Post(into+"&die=d20", "On.").Refused(http.StatusBadRequest, "bad_option")
	server.Owner().Post(into, " \n").Refused(http.StatusBadRequest, "empty_notes")
	server.Owner().Post(into, `{"type":"<script>`).Want(http.StatusOK)
}
