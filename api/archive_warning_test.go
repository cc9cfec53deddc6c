package api_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestGMIsWarnedOfJustTheArchivesThatImportReadOnly(t *testing.T) {
	server := apitest.Start(t)
	gm := server.Create("pantry")
	ann := gm.Invite("Ann", "player")
	wantWarning := func(when string, want bool) {
		t.Helper()
		archive := gm.Get("/archive").Want(http.StatusOK)
		var imported struct {
			ReadOnly bool `json:"read_only"`
		}
		server.GM(server.Owner().Post("/imports", archive.Body)).Get("").Into(&imported)
		warning := must(url.PathUnescape(archive.Header.Get("Skald-Warning")))
		if strings.Contains(warning, "read-only") != want || imported.ReadOnly != want {
			t.Fatalf("%s, the warning is %q, and read_only is %t", when, warning, imported.ReadOnly)
		}
	}
	gm.Send(`{"type":"rules.set","adopt":{"blind-simultaneous":{}},"replace":true}
		{"type":"adventurer.create","name":"Ash","class":"fighter","hp":40,"gear":["sword"],"as_written":true}
		{"type":"character.assign","character":"Ash","seat":"Ann"}
		{"type":"monster.create","name":"ogre","hp":90}
		{"type":"fight.start","foes":["ogre"]}`)
	gm.Send(fmt.Sprintf(`{"type":"redact","seq":%d}`, ann.Send(`{"type":"narrate","text":"Oops."}`).Seq))
	wantWarning("with secrets and a redaction", false)
	ann.Send(`{"type":"fight.act","character":"Ash","do":"wait"}`)
	wantWarning("while a blind choice waits", true)
	for _, sealedByDesign := range []apitest.Answer{ann.Get("/archive"), gm.Get("/archive?public=true")} {
		if warning := sealedByDesign.Header.Get("Skald-Warning"); warning != "" {
			t.Errorf("an archive for players has the warning %q", warning)
		}
	}
	gm.Send(`{"type":"fight.act","character":"ogre","do":"move"}`)
	wantWarning("once all have chosen", false)
}
