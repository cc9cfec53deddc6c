package api_test

import (
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"testing"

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
