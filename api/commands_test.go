package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func head(c apitest.Client) uint64 {
	var campaign struct{ Seq uint64 }
	c.Get("").Into(&campaign)
	return campaign.Seq
}

func TestBadInputIsNamedAndStoresNothing(t *testing.T) {
	gm := withHero(apitest.Start(t), "Ochir", 8, 4, 12)
	before := head(gm)
	for _, bad := range []struct {
		body       string
		status     int
		code, says string
	}{
		{``, 400, "malformed", "empty"},
		{`{"type":"narrate","text":"cut`, 400, "malformed", "not valid JSON"},
		{`[1]`, 400, "malformed", "an object"},
		{`null`, 400, "missing_field", `"type"`},
		{`{"type":"narrate","text":"a"} {}`, 400, "malformed", "one object at a time"},
		{"{\"type\":\"narrate\",\"text\":\"caf\xe9\"}", 400, "malformed", "UTF-8"},
		{`{"type":"narate"}`, 400, "unknown_command", `"narrate"`},
		{`{"type":"narrate","text":"a","secert":true}`, 400, "unknown_field", `"secret"`},
		{`{"type":"narrate","text":"  "}`, 400, "missing_field", `"text"`},
		{`{"type":"narrate","text":7}`, 400, "wrong_type", "text in quotes"},
		{`{"type":"narrate","text":"a\u001b[2J"}`, 400, "bad_value", "U+001B"},
		{`{"type":"retract","seq":-1,"reason":"a"}`, 400, "wrong_type", `"seq"`},
		{`{"type":"session.start","date":"14/3/26"}`, 400, "bad_date", "2026-03-14"},
		{`{"type":"campaign.arrive","how":"restored","previous":"x"}`, 403, "host_only", "server"},
		{`{"type":"narrate","text":"` + strings.Repeat("é", 20001) + `"}`, 422, "too_long", "20000"},
		{`{"type":"narrate","text":"` + strings.Repeat("a", 200<<10) + `"}`, 413, "too_large", "128 KiB"},
		{`{"type":"scene.frame","title":"a","goal":"` + strings.Repeat("<", 2000) + `","text":"` + strings.Repeat("&", 20000) + `"}`, 413, "too_large", "six bytes"},
		{`{"type":"amend","seq":5,"field":"trait","text":"` + strings.Repeat("a", 201) + `"}`, 422, "too_long", "200"},
		{`{"type":"narrate","text":` + strings.Repeat("[", 60000) + `}`, 400, "malformed", "depth"},
		{`{"type":"roll","dice":"` + strings.Repeat("(", 100) + "1" + strings.Repeat(")", 100) + `"}`, 422, "bad_dice", "32"},
		{`{"type":"roll","dice":"999999999d6"}`, 422, "bad_dice", "1000"},
		{`{"type":"say","character":"Ochri","text":"a"}`, 422, "no_such_character", `"Ochir"`},
	} {
		if detail := gm.Post("/commands", bad.body).Refused(bad.status, bad.code); !strings.Contains(detail, bad.says) {
			t.Errorf("%.60s: %q does not say %s", bad.body, detail, bad.says)
		}
	}
	gm.Get("/events?limit=1001").Refused(400, "bad_parameter")
	gm.Get("/events?after=-1").Refused(400, "bad_parameter")
	gm.Get("/characters?at=999").Refused(404, "no_such_event")
	gm.Get("/search").Refused(400, "missing_parameter")
	gm.Get("/search?q=%E2%80%8B").Refused(400, "bad_parameter")
	gm.Post("/seats", `{"name":"Ann","role":"player","role":"gm"}`).Refused(400, "repeated_field")
	gm.Get("/nothing").Refused(404, "no_such_route")
	gm.Get("/commands").Refused(405, "wrong_method")
	for _, id := range []string{"*", "%3E", "01ARZ3NDEKTSV4RRFFQ69G5FAV"} {
		gm.Server.Owner().Get("/campaigns/" + id + "/events").Want(404)
	}
	wantEqual(t, "the last seq", head(gm), before)
}

func TestAResendActsOnceEvenAfterARestart(t *testing.T) {
	server := apitest.Start(t)
	gm := server.Create("freeform")
	ann := gm.Invite("Ann", "player")
	roll := func(c apitest.Client, body string) (receipt apitest.Receipt) {
		c.Post("/commands", body, "Idempotency-Key", "tap").Into(&receipt)
		return receipt
	}
	first := roll(ann, `{"type":"roll","dice":"1d1000000"}`)
	server.Close()
	server = apitest.StartIn(t, server.Data, api.Config{})
	ann.Server, gm.Server = server, server
	wantEqual(t, "the resend's events", roll(ann, `{ "dice": "1d1000000", "type": "roll" }`).Events, first.Events)
	ann.Post("/commands", `{"type":"roll","dice":"1d6"}`, "Idempotency-Key", "tap").Want(http.StatusConflict)
	wantEqual(t, "another seat's seq with that key", roll(gm, `{"type":"roll","dice":"1d6"}`).Seq, first.Seq+1)
}

func TestOnlyOneOfManySpendsTheLastToken(t *testing.T) {
	gm := withHero(apitest.Start(t), "Ochir", 8, 4, 12)
	ann := gm.Invite("Ann", "player")
	gm.Send(`{"type":"character.assign","character":"Ochir","seat":"Ann"}
		{"type":"sheet.correct","character":"Ochir","reason":"set up","tokens":1}
		{"type":"conflict.declare","kind":"dangerous","heroes":["Ochir"],"stakes":"hold on"}
		{"type":"conflict.roll","hero":"Ochir","attribute":"warrior","faces":[1]}`)
	answers := make([]apitest.Answer, 8)
	var racers sync.WaitGroup
	for i := range answers {
		racers.Go(func() {
			answers[i] = []apitest.Client{gm, ann}[i%2].Post("/commands", `{"type":"conflict.reroll","hero":"Ochir"}`)
		})
	}
	racers.Wait()
	refused := slices.DeleteFunc(answers, func(a apitest.Answer) bool { return a.Status == http.StatusOK })
	wantEqual(t, "refusals", len(refused), 7)
	for _, answer := range refused {
		wantEqual(t, "the reason", answer.Refused(422, "no_token"), "Ochir has no re-roll token.")
	}
	wantEqual(t, "tokens", sheetOf(gm, "Ochir").Tokens, 0)
}

func TestOddsComeBeforeTheRoll(t *testing.T) {
	gm := withHero(apitest.Start(t), "Ochir", 8, 4, 12)
	declared := gm.Send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Ochir"],"stakes":"leap"}`)
	type forecast struct{ Odds struct{ Win float64 } }
	var one forecast
	gm.Invite("Eve", "spectator").Post("/odds", `{"type":"conflict.roll","hero":"Ochir","attribute":"explorer","abilities":["Lesser"]}`).Into(&one)
	wantEqual(t, "a d12 and a d6 against 4", one.Odds.Win, 1-(3.0/12)*(3.0/6))
	var all struct{ Odds []forecast }
	gm.Get("/odds").Into(&all)
	wantEqual(t, "pools", len(all.Odds), 3*4*2)
	wantEqual(t, "a d8 alone", all.Odds[0].Odds.Win, 5.0/8)
	wantEqual(t, "the last seq", head(gm), declared.Seq+1)
}

func TestEachSeatHasItsOwnRateLimit(t *testing.T) {
	gm := apitest.StartIn(t, t.TempDir(), api.Config{RateLimit: 1}).Create("freeform")
	ann, bo := gm.Invite("Ann", "player"), gm.Invite("Bo", "player")
	accepted := 0
	for ; accepted < 1000; accepted++ {
		if answer := ann.Post("/commands", fmt.Sprintf(`{"type":"narrate","text":"%d"}`, accepted)); answer.Status != http.StatusOK {
			answer.Refused(http.StatusTooManyRequests, "rate_limited")
			wantEqual(t, "Retry-After", answer.Header.Get("Retry-After"), "1")
			break
		}
	}
	if accepted < 2 || accepted == 1000 {
		t.Fatalf("%d commands were accepted", accepted)
	}
	wantEqual(t, "the last seq", head(bo), uint64(10+accepted))
}
