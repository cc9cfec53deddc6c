package main

import (
	"archive/zip"
	"encoding/json"
	"flag"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/examples"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
)

var releaseName = flag.String("release", "", "write what this version stores and offers to a new folder of this name in "+releases)

// Without -release, the fixtures go to a temporary folder.
func TestWriteRelease(t *testing.T) {
	folder, goNamesPath := t.TempDir(), filepath.Join(t.TempDir(), "go-names.txt")
	if *releaseName != "" {
		folder, goNamesPath = filepath.Join(releases, *releaseName), goNamesFile(*releaseName)
		if err := os.Mkdir(folder, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(goNamesPath, []byte(strings.Join(goNames(publicPackages(t), nil), "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	write := func(name string, content []byte) {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	server := apitest.Start(t)
	var kept []keptCampaign
	campaigns := campaignsOfEveryKind(t, server)
	for _, gm := range campaigns {
		kept = append(kept, keptCampaign{ID: gm.Campaign, Token: gm.Token, Answers: answersOf(gm, "/characters", "/scene", "/map", "/characters?at=20", "/checkpoint")})
	}
	messy := campaigns[0]
	var rolls struct{ Rolls []struct{ ID string } }
	messy.Get("/rolls?grade=witnessed").Into(&rolls)
	write("proof.json", messy.Get("/rolls/"+rolls.Rolls[0].ID+"/proof").Want(http.StatusOK).Body)
	write("archive-gm.jsonl", messy.Get("/archive").Want(http.StatusOK).Body)
	write("archive-public.jsonl", messy.Get("/archive?public=true").Want(http.StatusOK).Body)
	write("openapi.json", server.Owner().Get("/openapi.json").Body)
	write("names.txt", []byte(strings.Join(commandsAndFlags(), "\n")+"\n"))
	write("answers.json", must(json.Marshal(kept)))
	server.Close()
	shell{t: t}.ok("backup", filepath.Join(folder, "backup.zip"), "--data", server.Data)
	file := must(os.Create(filepath.Join(folder, "data.zip")))
	defer file.Close()
	packed := zip.NewWriter(file)
	if err := packed.AddFS(os.DirFS(server.Data)); err != nil || packed.Close() != nil {
		t.Fatal("packing the data folder:", err)
	}
	wantKeptAnswers(t, folder, server.Data, func(string) bool { return true })
}

// campaignsOfEveryKind returns the GMs of two messy random games, each example, and an imported log.
func campaignsOfEveryKind(t *testing.T, server *apitest.Server) (gms []apitest.Client) {
	for _, ruleset := range []string{events.RulesetThews, events.RulesetFreeform} {
		game := randomgame.NewDraft(server.Host.Chance())
		if err := randomgame.NewTable(1, ruleset).Play(game, 150); err != nil {
			t.Fatal(err)
		}
		id := must(server.Host.Create(t.Context(), game.Added()))
		gm := server.GM(server.Owner().Post("/campaigns/"+id+"/seats/GM/token", nil))
		gm.Campaign = id
		gms = append(gms, gm)
	}
	gms[0].Invite("Witness", "player").Send(`{"type":"roll","dice":"2d6","nonce":"released"}`)
	for _, name := range must(fs.Glob(examples.Scripts, "*.jsonl")) {
		gms = append(gms, server.Play(string(must(examples.Scripts.ReadFile(name)))))
	}
	tally := "Player,Die,Result\n" + strings.Repeat("Vex,d20,7\nMoth,d6,2\n", 10)
	return append(gms, server.GM(server.Owner().Post("/imports", tally)))
}
