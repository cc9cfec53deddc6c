package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

// commandOf returns the command of the move whose label begins so.
func commandOf(t *testing.T, seat apitest.Client, label string) string {
	t.Helper()
	var labels []string
	for _, move := range presentOf(seat).Moves {
		if labels = append(labels, move.Label); strings.HasPrefix(move.Label, label) {
			encoded, _ := json.Marshal(move.Command)
			return string(encoded)
		}
	}
	t.Fatalf("no move is called %q: %q", label, labels)
	return ""
}

func TestWhatTheGMPreparesIsUnseenUntilItIsBroughtIn(t *testing.T) {
	for ruleset, foe := range map[string]string{
		"thews":    `{"type":"foe.create","name":"Vael","rank":"major","die":10}`,
		"pantry":   `{"type":"monster.create","name":"Vael","hit_dice":2}`,
		"freeform": `{"type":"character.create","name":"Vael"}`,
	} {
		gm := apitest.Start(t).Create(ruleset)
		ann := gm.Invite("Ann", "player")
		gm.Send(`{"type":"prepare","command":{"type":"scene.frame","title":"The Ambush"},"notes":"a hidden pit"}
{"type":"prepare","command":` + foe + `,"notes":"betrays them at dawn"}`)
		mustNotKnow := func(secrets ...string) {
			t.Helper()
			for _, path := range []string{"/moment", "/events", "/entries", "/search?q=a", "/story?format=json", "/audit", "/outline", "/characters", "/archive"} {
				for _, secret := range secrets {
					if answer := ann.Get(path).Want(200).String(); strings.Contains(answer, secret) {
						t.Errorf("%s: a player's %s holds %q", ruleset, path, secret)
					}
				}
			}
		}
		mustNotKnow("Vael", "Ambush", "hidden pit", "dawn")
		ann.Get("/prep").Refused(403, "gm_only")
		ann.Post("/commands", `{"type":"prep.note","character":"Vael","text":"mine"}`).Refused(403, "gm_only")

		gm.Send(commandOf(t, gm, "Bring in The Ambush"))
		undone := gm.Send(commandOf(t, gm, "Bring in Vael")).Seq
		gm.Send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"too soon"}`, undone))
		gm.Send(commandOf(t, gm, "Bring in Vael") + `
{"type":"prep.note","character":"vael","text":"fears bells"}
{"type":"prep.count","character":"Vael","name":"Malice","value":12}
{"type":"prep.count","character":"Vael","name":"malice","lose":5}`)
		slip := gm.Send(`{"type":"prep.count","character":"Vael","name":"Malice","amount":100}`).Seq
		gm.Send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"a slip"}`, slip))
		mustNotKnow("hidden pit", "dawn", "fears bells", "Malice")

		now := presentOf(gm)
		side := now.Prep.Sides[now.Characters[0].ID]
		got := fmt.Sprint(len(now.Prep.Waiting), now.Prep.Sides[now.Scene.ID].Notes[0].Text, side.Notes[0].Text, side.Notes[1].Text, side.Counters)
		if want := fmt.Sprint(0, "a hidden pit", "betrays them at dawn", "fears bells", "[{Malice 7}]"); got != want {
			t.Errorf("%s: the GM has %s, want %s", ruleset, got, want)
		}
		for _, seat := range []apitest.Client{gm, ann} {
			archive := seat.Get("/archive").Body
			if report := replay.Verify(io.NewSectionReader(bytes.NewReader(archive), 0, int64(len(archive))), nil); !report.OK {
				t.Errorf("%s: %s", ruleset, report.Plain())
			}
		}
	}
}

func TestASlipIsFoundWhenItIsPrepared(t *testing.T) {
	gm := apitest.Start(t).Create("thews")
	gm.Post("/commands", `{"type":"prepare","command":{"type":"foe.create","name":"Vael","rank":"grand","die":8}}`).Refused(400, "bad_value")
	gm.Post("/commands", `{"type":"prepare","command":{"type":"scene.frame","title":"One","cast":["Nobody"]}}`).Refused(422, "no_such_character")
	gm.Post("/commands", `{"type":"prepare","command":{"type":"prepare","command":{}}}`).Refused(422, "cannot_prepare")
}

func TestWhatIsPreparedIsBroughtInOnce(t *testing.T) {
	gm := apitest.Start(t).Create("pantry")
	gm.Send(`{"type":"prepare","command":{"type":"monster.create","name":"ogre","open":true,"faces":{"hit_points":[3]}},"notes":"has the key"}`)
	bringIn := commandOf(t, gm, "Bring in ogre")
	gm.Send(bringIn)
	gm.Post("/commands", bringIn).Refused(409, "brought_in")
	gm.Post("/commands", `{"type":"roll","dice":"d6","secret":true,"prep":"anything"}`).Refused(422, "cannot_prepare")

	// Made again with the right dice, it is still what was prepared.
	var rolls struct{ Rolls []struct{ Seq uint64 } }
	gm.Get("/rolls").Into(&rolls)
	correct := fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[%%d],"reason":"misread","again":true}`, rolls.Rolls[0].Seq)
	gm.Send(fmt.Sprintf(correct, 8))
	if now := presentOf(gm); len(now.Prep.Waiting) != 0 || now.Prep.Sides[now.Characters[0].ID] == nil {
		t.Errorf("the GM has %+v for %v", now.Prep, now.Characters)
	}
	// Made yet again, it would not be the one that this speaks of.
	gm.Send(`{"type":"prep.note","character":"ogre","text":"limps"}`)
	gm.Post("/commands", fmt.Sprintf(correct, 5)).Refused(409, "play_followed")
}
