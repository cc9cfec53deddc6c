package api_test

import (
	"bytes"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestRolesLimitWhatASeatMayDo(t *testing.T) {
	server := apitest.Start(t)
	gm := withHero(server, "Ochir", 8, 4, 12)
	ann, eve, owner := gm.Invite("Ann", "player"), gm.Invite("Eve", "spectator"), gm
	owner.Token = apitest.OwnerToken
	eve.Get("/characters").Want(http.StatusOK)
	eve.Post("/commands", `{"type":"narrate","text":"a"}`).Refused(403, "spectator")
	ann.Post("/commands", `{"type":"scene.end"}`).Refused(403, "gm_only")
	ann.Post("/commands", `{"type":"say","character":"Ochir","text":"a"}`).Refused(403, "not_your_character")
	gm.Post("/seats", `{"name":"ANN","role":"player"}`).Refused(422, "name_taken")
	gm.Post("/seats", `{"name":"Bo","role":"king"}`).Refused(400, "bad_value")
	owner.Send(`{"type":"character.assign","character":"ochir","seat":"` + ann.Seat + `"}`)
	ann.Send(`{"type":"say","character":"Ochir","text":"Mine now."}`)
}

func TestRevokedAndReissuedTokensStopWorking(t *testing.T) {
	server := apitest.Start(t)
	gm := server.Create("freeform")
	ann := gm.Invite("Ann / Annie", "player")
	ann.Send(`{"type":"say","character":"Vex","text":"Hello."}`)
	var fresh struct{ ID, Token, Invite string }
	gm.Post("/seats/ann%20%2F%20annie/token", nil).Want(http.StatusCreated).Into(&fresh)
	wantEqual(t, "the invitation", fresh.Invite, server.URL+"/join#"+fresh.Token)
	ann.Get("/events").Refused(401, "token_revoked")
	lost := ann.Token
	ann.Token = fresh.Token
	ann.Send(`{"type":"say","character":"Vex","text":"Still mine."}`)
	gm.Do(http.MethodDelete, "/seats/"+ann.Seat, nil).Want(http.StatusOK)
	ann.Get("/events").Refused(401, "token_revoked")

	server.Close()
	err := filepath.WalkDir(server.Data, func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		for _, token := range []string{gm.Token, lost, fresh.Token} {
			if bytes.Contains(must(os.ReadFile(path)), []byte(token)) {
				t.Errorf("%s holds a seat's token", path)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// A lateBody calls before when it is first read.
type lateBody struct {
	io.Reader
	before func()
}

func (b *lateBody) Read(into []byte) (int, error) {
	if before := b.before; before != nil {
		b.before = nil
		before()
	}
	return b.Reader.Read(into)
}

func TestSeatThatEndsWhileItsBodyArrivesStoresNothing(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	// The server asks for the body only once it has admitted the caller.
	waitsToBeAsked := &http.Client{Transport: &http.Transport{ExpectContinueTimeout: time.Minute, DisableKeepAlives: true}}
	for path, body := range map[string]string{
		"/commands": `{"type":"narrate","text":"Too late."}`, "/scripts": `{"type":"narrate","text":"Too late."}`, "/seats": `{"name":"A back door","role":"gm"}`,
	} {
		for method, ending := range map[string]string{http.MethodDelete: "", http.MethodPost: "/token"} {
			other := gm.Invite(method+" "+path[1:], "gm")
			var head string
			request := other.Request(http.MethodPost, path, body, "Expect", "100-continue")
			request.Body = io.NopCloser(&lateBody{Reader: strings.NewReader(body), before: func() {
				gm.Do(method, "/seats/"+other.Seat+ending, nil)
				head = gm.Get("/checkpoint").String()
			}})
			response, err := waitsToBeAsked.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			response.Body.Close()
			if moved := gm.Get("/checkpoint").String() != head; moved || response.StatusCode != http.StatusUnauthorized {
				t.Errorf("after %s /seats/ID%s, %s gave %d, and stored something: %t", method, ending, path, response.StatusCode, moved)
			}
		}
	}
}
