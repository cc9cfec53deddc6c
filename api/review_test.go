package api_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/examples"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestThePastStaysAsItWas(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	made := gm.Send(`{"type":"character.create","name":"Vex","counters":{"HP":9,"XP":1}}`)
	hurt := gm.Send(`{"type":"counter.add","character":"Vex","name":"HP","amount":-4}`).Seq
	gm.Send(`{"type":"counter.add","character":"Vex","name":"XP","amount":1}`)
	gm.Send(fmt.Sprintf(`{"type":"retract","seq":%d,"reason":"a miss","cascade":true}`, hurt))
	gm.Send(`{"type":"rename","character":"Vex","to":"Vexa"}`)
	at := func(seq uint64) string {
		var then struct {
			Name     string
			Counters map[string]int
		}
		gm.Get(fmt.Sprint("/characters/vexa?at=", seq)).Into(&then)
		return fmt.Sprint(then)
	}
	wantEqual(t, "inside the first command", at(made.Events[0].Seq), "{Vex map[HP:9 XP:1]}")
	wantEqual(t, "at the retracted change", at(hurt), "{Vex map[HP:5 XP:1]}")
	wantEqual(t, "now", at(head(gm)), "{Vexa map[HP:9 XP:1]}")
	gm.Get("/characters/Vexa?at=1").Refused(http.StatusNotFound, "no_such_character")

	type change struct {
		Field    string
		From, To any
	}
	var between struct{ Changes []change }
	gm.Get(fmt.Sprint("/changes?from=", hurt)).Into(&between)
	wantEqual(t, "changes", fmt.Sprint(between.Changes), "[{counters.HP 5 9} {name Vex Vexa}]")
	var behind struct {
		History []struct {
			Type    string
			Changes []change
		}
	}
	gm.Get("/characters/Vexa/history?field=counters.hp").Into(&behind)
	wantEqual(t, "the events behind HP", fmt.Sprint(behind.History[1:]),
		"[{counter.set [{counters.HP <nil> 9}]} {counter.set [{counters.HP 9 5}]} {command.retracted [{counters.HP 5 9}]}]")
	wantEqual(t, "a field that it never had", gm.Get("/characters/Vexa/history?field=hp").Refused(404, "no_such_field"),
		`Vexa's sheet has had no "hp". Did you mean "counters.HP"?`)
}

func TestRemarksShowTheirLatestWording(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	roll := gm.Send(`{"type":"roll","dice":"1d6","faces":[1]}`).Seq
	gm.Send(fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[5],"reason":"a five","text":"The lock opns."}
		{"type":"amend","seq":%d,"field":"text","text":"The lock opens."}
		{"type":"roll.correct","roll":%[1]d,"faces":[6],"reason":"no, a six"}
		{"type":"retract","seq":%[1]d,"reason":"wrong gmae"}
		{"type":"amend","seq":%[3]d,"text":"wrong game"}`, roll, roll+1, roll+4))
	var list struct {
		Entries []struct {
			Retracted struct{ Text string }
			Data      struct{ Text string }
		}
	}
	gm.Get(fmt.Sprint("/entries?after=", roll-1)).Into(&list)
	wantEqual(t, "the retraction", list.Entries[0].Retracted.Text, "GM retracted it: “wrong game”")
	wantEqual(t, "the outcome that a second correction keeps", list.Entries[3].Data.Text, "The lock opens.")
}

func TestTheStoryFollowsASceneOffTheMap(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	framed := gm.Send(`{"type":"map.place","name":"Skarn","x":1,"y":1}
		{"type":"scene.frame","title":"Dusk","where":"Skarn"}`).Seq
	gm.Send(fmt.Sprintf(`{"type":"amend","seq":%d,"field":"where","text":"Tollgate"}`, framed))
	wantTold(t, gm, "Tollgate")
}

func TestEntriesComeInWindowsAndSearchFoldsCase(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	gm.Send(`{"type":"say","character":"Vex","text":"Die Straße brennt."}
		{"type":"narrate","text":"A CAFÉ on the corner."}
		{"type":"say","character":"Vex","text":"Again."}`)
	seqs := func(path string) string {
		var list struct{ Entries []struct{ Seq int } }
		gm.Get(path).Into(&list)
		return fmt.Sprint(list.Entries)
	}
	wantEqual(t, "after", seqs("/entries?after=5&limit=2"), "[{6} {7}]")
	wantEqual(t, "before", seqs("/entries?before=8&limit=2"), "[{6} {7}]")
	wantEqual(t, "before the first", seqs("/entries?before=1"), "[]")
	wantEqual(t, "by character", seqs("/entries?character=vex"), "[{5} {6} {8}]")
	wantEqual(t, "STRASSE", seqs("/search?q=STRASSE"), "[{6}]")
	wantEqual(t, "a decomposed é", seqs("/search?q=corner+cafe%CC%81"), "[{7}]")
}

func TestTheSameAnswersComeBackWithoutTheProjections(t *testing.T) {
	server := apitest.Start(t)
	gm := server.Play(string(must(examples.Scripts.ReadFile("thews-drowned-bell.jsonl"))))
	gm.Send(`{"type":"retract","seq":150,"reason":"a test","cascade":true}`)
	answers := func() (all []string) {
		for _, path := range []string{"/events", "/characters", "/characters?at=90", "/scene", "/scene?at=70", "/outline", "/rolls", "/search?q=bell", "/story", "/archive"} {
			all = append(all, gm.Get(path).Want(http.StatusOK).String())
		}
		return all
	}
	before := answers()
	server.Close()
	if err := os.Remove(filepath.Join(server.Data, "projections.db")); err != nil {
		t.Fatal(err)
	}
	gm.Server = apitest.StartIn(t, server.Data, api.Config{})
	wantEqual(t, "the answers", answers(), before)
}
