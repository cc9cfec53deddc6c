package api_test

import (
	"bytes"
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

func pageOf(seat apitest.Client, name string) (page replay.CodexPage) {
	seat.Get("/codex/" + url.PathEscape(name)).Want(200).Into(&page)
	return page
}

// remembered returns what a seat is told by every read that the codex serves.
func remembered(seat apitest.Client) string {
	var all strings.Builder
	for _, path := range []string{
		"/codex", "/codex?names=true", "/codex/Odo", "/codex/Zanthe", "/codex/Zanthi", "/codex/the%20Hood", "/codex/Mirefast", "/threads", "/threads/suggested",
		"/search?q=Odo", "/search?q=Zanthi", "/search?q=hood", "/search?q=poisons", "/story?recap=true", "/story?since=Odo&recap=true", "/story?format=json",
	} {
		fmt.Fprintln(&all, path, seat.Get(path))
	}
	return all.String()
}

func TestSecretsChangeNothingThatTheCodexTellsAPlayer(t *testing.T) {
	for _, ruleset := range []string{"freeform", "thews", "pantry"} {
		gm := apitest.Start(t).Create(ruleset)
		ann, bo, watcher := gm.Invite("Ann", "player"), gm.Invite("Bo", "player"), gm.Invite("Sam", "spectator")
		gm.Send(`{"type":"bystander.create","name":"Brother Odo"}
{"type":"scene.frame","title":"The Quay"}
{"type":"narrate","text":"Odo waves from Mirefast. A man in a hood goes by."}`)
		before, watched := remembered(ann), remembered(watcher)
		lair := gm.Send(`{"type":"narrate","text":"Odo promised [[Zanthe]] the poison, at Mirefast.","secret":true}`).Seq
		gm.Send(fmt.Sprintf(`{"type":"narrate","text":"Odo owes the guild of Mirefast a life.","secret":true}
{"type":"narrate","text":"They meet under Mirefast.","secret":true,"after":%d}
{"type":"codex.add","name":"Brother Odo","alias":"the Hood","about":"a poisoner","secret":true}
{"type":"codex.note","name":"Odo","text":"He fears bells.","secret":true}
{"type":"prep.note","character":"Brother Odo","text":"Weak in the knee."}
{"type":"thread.open","text":"Will Odo confess?","secret":true}
{"type":"star","seq":%d}`, lair-1, lair))
		bo.Send(`{"type":"codex.note","name":"Odo","text":"I stole his ring.","secret":true}`)
		if after := remembered(ann); after != before || remembered(watcher) != watched {
			t.Errorf("in %s, Ann was told\n%s\nand after the secrets\n%s", ruleset, before, after)
		}
		secrets := []string{"[[Zanthe]]", "a poisoner", "fears bells", "the knee", "confess", "owes the guild", "stole his ring"}
		wantShown(t, "Ann", everything(ann, "Odo", lair, "Odo"), false, secrets...)
		wantShown(t, "the GM", remembered(gm), true, secrets...)
		wantShown(t, "Bo", remembered(bo), true, "stole his ring")
		if page := pageOf(gm, "Zanthe"); !page.Secret || len(pageOf(gm, "Odo").SecretAliases) != 1 {
			t.Errorf("the GM is not told what is secret: %+v", page.Entry)
		}

		remarkOn(gm, "reveal", lair, "")
		if page := pageOf(ann, "Zanthe"); page.Secret || len(page.Mentions) != 1 || page.Mentions[0].Stars != 1 {
			t.Errorf("once revealed, Zanthe is %+v", page)
		}
		remarkOn(gm, "redact", lair, "")
		wantShown(t, "the GM", gm.Get("/codex").String()+gm.Get("/search?q=Zanthi").String()+gm.Get("/threads/suggested").String(), false, "anthe")
		for _, seat := range []apitest.Client{ann, bo, gm} {
			archive := seat.Get("/archive").Body
			if report := replay.Verify(io.NewSectionReader(bytes.NewReader(archive), 0, int64(len(archive))), nil); !report.OK {
				t.Error(report.Plain())
			}
		}
	}
}

func TestRedactingAnEntryTakesTheThreadThatWasMadeOfIt(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	ann := gm.Invite("Ann", "player")
	slip := ann.Send(`{"type":"narrate","text":"password swordfish"}`).Seq
	gm.Send(fmt.Sprintf(`{"type":"thread.open","text":"password swordfish","from":%d}
{"type":"thread.close","thread":"password swordfish","text":"it was marlin"}
{"type":"thread.open","text":"Why did she say that?","from":%[1]d,"secret":true}
{"type":"thread.open","text":"Change the locks","from":%[1]d}`, slip))
	remarkOn(ann, "redact", slip, "")
	wantShown(t, "the GM", everything(gm, "Odo", slip, "pass"), false, "swordfish", "marlin")
	wantThreads(t, gm, "Why did she say that?", "Change the locks")

	// A secret redaction must not seal what the table has been shown.
	secret := gm.Send(`{"type":"narrate","text":"Odo is a cultist","secret":true}`).Seq
	remarkOn(gm, "reveal", gm.Send(fmt.Sprintf(`{"type":"thread.open","text":"Odo is a cultist","from":%d,"secret":true}`, secret)).Seq, "")
	remarkOn(gm, "redact", secret, "")
	wantThreads(t, ann, "Change the locks", "Odo is a cultist")
}

func TestANameIsTextInAnAddress(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	for _, name := range []string{"Fire/Ice 100%", "Ka'thul?", "東の塔", "Zoë & Co."} {
		gm.Post("/commands", map[string]any{"type": "codex.add", "name": name}).Want(200)
		gm.Post("/commands", map[string]any{"type": "narrate", "text": "They reach " + name}).Want(200)
		page := pageOf(gm, name)
		if byID := pageOf(gm, page.ID); page.Name != name || byID.Name != name || len(page.Mentions) != 2 {
			t.Errorf("%s is %q, by its id %q, with %d mentions", name, page.Name, byID.Name, len(page.Mentions))
		}
	}
	gm.Post("/commands", `{"type":"codex.add","name":".."}`).Refused(422, "bad_name")
	gm.Get("/codex/"+strings.Repeat("x", 401)).Refused(422, "too_long")
	gm.Get("/codex/Nobody").Refused(404, "no_such_entry")
}
