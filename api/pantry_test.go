package api_test

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

func TestTheRulesNeedNoToken(t *testing.T) {
	var catalogue struct{ Rules []map[string]any }
	apitest.Client{Server: apitest.Start(t)}.Get("/rules").Into(&catalogue)
	if len(catalogue.Rules) < 86 {
		t.Fatalf("there are %d rules", len(catalogue.Rules))
	}
	for _, rule := range catalogue.Rules {
		for _, field := range []string{"id", "chapter", "summary", "settings", "needs", "excludes"} {
			if rule[field] == nil {
				t.Errorf("%v has no %s", rule["id"], field)
			}
		}
	}
}

func TestWhatIfStoresNothingAndKeepsSecrets(t *testing.T) {
	script, err := os.ReadFile("../examples/pantry-salt-cellars.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	server := apitest.Start(t)
	gm := server.Play(string(script))
	player := gm.Invite("Ann", "player")
	before := gm.Get("/checkpoint").String()
	var list struct{ Fights []replay.Fight }
	if player.Get("/fights").Into(&list); len(list.Fights) != 2 {
		t.Fatalf("the fights are %+v", list.Fights)
	}
	question := fmt.Sprintf(`{"fight":"%d","adopt":{"injury-at-zero":{}},"replace":true,"runs":400}`, list.Fights[0].Seq)
	var theirs, ours replay.Comparison
	player.Post("/whatif", question).Want(http.StatusOK).Into(&theirs)
	gm.Post("/whatif", question).Want(http.StatusOK).Into(&ours)
	if len(theirs.Guessed) != 3 || len(ours.Guessed) != 0 || !slices.Equal(ours.Dropped, []string{"dead-at-zero"}) || ours.Difference.Deaths.High >= 0 {
		t.Errorf("the player got %+v, and the GM %+v", theirs, ours)
	}
	if after := gm.Get("/checkpoint").String(); after != before {
		t.Errorf("the checkpoint moved from %s to %s", before, after)
	}
	gm.Post("/whatif", `{"fight":"3"}`).Refused(http.StatusNotFound, "no_such_fight")
	gm.Post("/whatif", `{"adopt":{"turn-taking":{}}}`).Refused(http.StatusUnprocessableEntity, "rules_clash")
	gm.Post("/whatif", `{"runs":1000000}`).Refused(http.StatusUnprocessableEntity, "out_of_range")
	server.Create("thews").Post("/whatif", `{}`).Refused(http.StatusNotFound, "no_such_fight")
}

func TestAPantryHitIsAcknowledgedWithItsSecretSealed(t *testing.T) {
	gm := apitest.Start(t).Create("pantry")
	ann := gm.Invite("Ann", "player")
	ann.Send(`{"type":"adventurer.create","name":"Ash","class":"fighter","nonce":"a"}`)
	gm.Send(`{"type":"monster.create","name":"ogre","hp":777}`)
	gm.Send(`{"type":"fight.start","foes":["ogre"],"faces":{"initiative":[6]}}`)
	hit := ann.Send(`{"type":"fight.act","character":"Ash","target":"ogre","faces":{"attack":[20],"damage":[8]}}`).Events
	if secret, last := hit[len(hit)-2], hit[len(hit)-1]; secret.Type != "sealed" || last.Type != "pantry.changed" {
		t.Errorf("the hit ends with %s and %s, and should have its secret and then its open input", secret.Type, last.Type)
	}
	hidden := regexp.MustCompile(`hp\\?": ?7[67]\d|\[777\]`)
	for _, path := range []string{"/events", "/characters", "/scene", "/entries", "/archive", "/moves", "/audit", "/characters/ogre/history", "/changes?from=1"} {
		if answer := ann.Get(path).String(); hidden.MatchString(answer) {
			t.Errorf("%s shows the ogre's hit points: %s", path, answer)
		}
	}
	if !hidden.MatchString(gm.Get("/characters").String()) {
		t.Error("the GM cannot see the ogre's hit points either")
	}
}
