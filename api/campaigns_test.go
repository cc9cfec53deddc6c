package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func titles(server *apitest.Server, query string) string {
	var list struct{ Campaigns []struct{ Title string } }
	server.Owner().Get("/campaigns" + query).Into(&list)
	return fmt.Sprint(list.Campaigns)
}

const shortScript = `{"type":"campaign.create","title":"Short","ruleset":"freeform"}
{"type":"say","character":"Zoë","text":"Привет"}
`

func TestScriptsAsPeopleSaveThem(t *testing.T) {
	server := apitest.Start(t)
	for name, script := range map[string]string{
		"CRLF and a BOM":   "\ufeff" + strings.ReplaceAll(shortScript, "\n", "\r\n"),
		"blank lines":      "\n  \n" + strings.ReplaceAll(shortScript, "\n", "\n\t\n"),
		"CR, and no end":   strings.TrimSpace(strings.ReplaceAll(shortScript, "\n", "\r")),
		"two files joined": "\ufeff" + strings.Replace(shortScript, "\n", "\n\ufeff", 1),
		"UTF-16":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(shortScript)),
		"a decomposed Zoë": strings.ReplaceAll(shortScript, "ë", "e\u0308"),
	} {
		wantEqual(t, name, sheetOf(server.Play(script), "Zoë").Kind, "character")
	}
}

func TestAScriptIsPlayedWholeOrNotAtAll(t *testing.T) {
	server := apitest.Start(t)
	const fault = "\n" + `{"type":"scene.end"}`
	if detail := server.Owner().Post("/scripts", shortScript+fault).Refused(422, "no_open_scene"); !strings.HasPrefix(detail, "line 4: ") {
		t.Errorf("%q does not name line 4", detail)
	}
	server.Owner().Post("/scripts", `{"type":"narrate","text":"a"}`).Refused(422, "no_campaign")
	server.Owner().Post("/scripts", "\n").Refused(400, "empty_script")
	wantEqual(t, "campaigns", titles(server, ""), "[]")

	gm := server.Create("freeform")
	gm.Post("/scripts", shortScript+fault).Refused(422, "no_open_scene")
	wantEqual(t, "the last seq", head(gm), uint64(4))
	gm.Post("/scripts", shortScript).Want(http.StatusOK)
	wantEqual(t, "the last seq", head(gm), uint64(6))
	server.Create("thews").Post("/scripts", shortScript).Refused(422, "wrong_ruleset")
}

func TestAClosedCampaignLeavesTheList(t *testing.T) {
	server := apitest.Start(t)
	gm := server.Play(shortScript)
	gm.Send(`{"type":"amend","seq":1,"text":"Shorter"}
		{"type":"campaign.close"}`)
	wantEqual(t, "open campaigns", titles(server, ""), "[]")
	wantEqual(t, "all campaigns", titles(server, "?closed=true"), "[{Shorter}]")
	wantTold(t, gm, "Привет")
	gm.Send(`{"type":"campaign.reopen"}`)
	wantEqual(t, "open campaigns", titles(server, ""), "[{Shorter}]")
}

func TestACampaignCanBeginInAnothersWorld(t *testing.T) {
	server := apitest.Start(t)
	old := withHero(server, "Ochir", 8, 4, 12)
	old.Send(heroCommand("Tusa", 4, 8, 12) + `
		{"type":"map.pole","hero":"Tusa","x":1,"y":2}
		{"type":"map.place","name":"Skarn","x":3,"y":4}
		{"type":"lore.record","subject":"Skarn","text":"It was built from the roof down."}
		{"type":"sheet.correct","character":"Ochir","reason":"earned","tokens":2}`)
	sequel := map[string]any{"title": "The Sequel", "from": old.Campaign, "characters": []string{"ochir", "Ochir"}}
	gm := server.GM(server.Owner().Post("/campaigns", sequel))
	wantEqual(t, "Ochir's tokens", sheetOf(gm, "Ochir").Tokens, 2)
	wantEqual(t, "Tusa", sheetOf(gm, "Tusa").ID, "")
	var world struct {
		Poles  []struct{ Trait string }
		Places []struct{ Name string }
	}
	gm.Get("/map").Into(&world)
	wantEqual(t, "the map", fmt.Sprint(world), "{[{Wary}] [{Skarn}]}")
	wantTold(t, gm, "It was built from the roof down.")
	sequel["characters"] = []string{"Nobody"}
	server.Owner().Post("/campaigns", sequel).Refused(422, "no_such_character")
}

func TestRulesetsAreListedWithTheirSettings(t *testing.T) {
	server := apitest.Start(t)
	var list struct{ Rulesets []engine.Ruleset }
	apitest.Client{Server: server}.Get("/rulesets").Into(&list)
	var matter []string
	for _, ruleset := range list.Rulesets {
		body := map[string]any{"title": ruleset.Title, "ruleset": strings.ToUpper(ruleset.Name)}
		for _, setting := range ruleset.Settings {
			body[setting.Name] = setting.Default
		}
		server.Owner().Post("/campaigns", body).Want(http.StatusCreated)
		if ruleset.SecretsMatter {
			matter = append(matter, ruleset.Name)
		}
	}
	if len(list.Rulesets) != 3 || !slices.Equal(matter, []string{"pantry"}) {
		t.Errorf("of %d rulesets, secrets matter in %q", len(list.Rulesets), matter)
	}
	for path, body := range map[string]string{"/campaigns": `{"title":"T","ruleset":"chess"}`, "/scripts": `{"type":"campaign.create","title":"T","ruleset":"chess"}`} {
		if detail := server.Owner().Post(path, body).Refused(http.StatusBadRequest, "bad_value"); !strings.Contains(detail, "thews, pantry or freeform") {
			t.Errorf("%s says %q", path, detail)
		}
	}
}

func TestAScriptInALegacyCodePageIsRefusedAndNotGuessedAt(t *testing.T) {
	script := `{"type":"campaign.create","title":"T","ruleset":"freeform"}` + "\n{\"type\":\"narrate\",\"text\":\"\xcf\xf0\xe8\"}"
	if detail := apitest.Start(t).Owner().Post("/scripts", script).Refused(http.StatusBadRequest, "malformed"); !strings.HasPrefix(detail, "line 2: The text is not UTF-8") {
		t.Error(detail)
	}
}
