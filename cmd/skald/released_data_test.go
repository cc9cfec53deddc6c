package main

import (
	"archive/zip"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/examples"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
)

// Each folder in testdata/released was written by a release, and is never changed.
const releases = "testdata/released"

var releaseName = flag.String("release", "", "write what this version stores and offers to a new folder of this name in "+releases)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eachRelease(t *testing.T, check func(t *testing.T, folder string)) {
	for _, folder := range must(os.ReadDir(releases)) {
		t.Run(folder.Name(), func(t *testing.T) { check(t, filepath.Join(releases, folder.Name())) })
	}
}

// A keptCampaign is what a release answered about one campaign in its data folder.
type keptCampaign struct {
	ID, Token string
	// Answers are by path.
	Answers map[string]any
}

func answersOf(c apitest.Client, paths ...string) map[string]any {
	answers := map[string]any{}
	for _, path := range paths {
		var answer any
		c.Get(path).Into(&answer)
		answers[path] = answer
	}
	return answers
}

func TestWriteRelease(t *testing.T) {
	if *releaseName == "" {
		t.Skip("this only runs with -release")
	}
	folder := filepath.Join(releases, *releaseName)
	if err := os.Mkdir(folder, 0o755); err != nil {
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
	write("names.txt", []byte(strings.Join(promisedNames(t), "\n")+"\n"))
	write("answers.json", must(json.Marshal(kept)))
	server.Close()
	shell{t: t}.ok("backup", filepath.Join(folder, "backup.zip"), "--data", server.Data)
	file := must(os.Create(filepath.Join(folder, "data.zip")))
	defer file.Close()
	packed := zip.NewWriter(file)
	if err := packed.AddFS(os.DirFS(server.Data)); err != nil || packed.Close() != nil {
		t.Fatal("packing the data folder:", err)
	}
}

// campaignsOfEveryKind returns the GMs of two messy random games, each example, and an imported log.
func campaignsOfEveryKind(t *testing.T, server *apitest.Server) (gms []apitest.Client) {
	for _, ruleset := range []string{events.RulesetThews, events.RulesetFreeform} {
		game := randomgame.NewDraft(server.Host.Chance())
		if err := randomgame.NewTable(1, ruleset).Play(game, 150); err != nil {
			t.Fatal(err)
		}
		id := must(server.Host.Create(t.Context(), game.Added()))
		gms = append(gms, apitest.Client{Server: server, Campaign: id, Token: must(server.Host.IssueToken(t.Context(), id, game.State().GM()))})
	}
	gms[0].Invite("Witness", "player").Send(`{"type":"roll","dice":"2d6","nonce":"released"}`)
	for _, name := range must(fs.Glob(examples.Scripts, "*.jsonl")) {
		gms = append(gms, server.Play(string(must(examples.Scripts.ReadFile(name)))))
	}
	tally := "Player,Die,Result\n" + strings.Repeat("Vex,d20,7\nMoth,d6,2\n", 10)
	return append(gms, server.GM(server.Owner().Post("/imports", tally)))
}

func TestReleasedDataFoldersOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		for _, lost := range []string{"nothing", "projections.db"} {
			packed, data := must(zip.OpenReader(filepath.Join(folder, "data.zip"))), t.TempDir()
			if err := os.CopyFS(data, packed); err != nil || packed.Close() != nil || os.RemoveAll(filepath.Join(data, lost)) != nil {
				t.Fatal("unpacking the data folder:", err)
			}
			wantKeptAnswers(t, folder, data, func(string) bool { return true })
		}
	})
}

func TestReleasedBackupsRestore(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		s := newShell(t)
		s.ok("restore", filepath.Join(folder, "backup.zip"))
		// Restoring adds an event.
		wantKeptAnswers(t, folder, s.data, func(path string) bool { return path != "/checkpoint" })
	})
}

func wantKeptAnswers(t *testing.T, folder, data string, compares func(path string) bool) {
	var kept []keptCampaign
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "answers.json"))), &kept); err != nil {
		t.Fatal(err)
	}
	server := apitest.StartIn(t, data, api.Config{})
	defer server.Close()
	for _, campaign := range kept {
		gm := apitest.Client{Server: server, Campaign: campaign.ID, Token: campaign.Token}
		for path, then := range campaign.Answers {
			if lost := missingFrom(answersOf(gm, path)[path], then, path); lost != "" && compares(path) {
				t.Errorf("campaign %s: %s", campaign.ID, lost)
			}
		}
		gm.Send(`{"type":"roll","dice":"1d20"}`)
		gm.Get("/story").Want(http.StatusOK)
		archive := filepath.Join(t.TempDir(), "now.jsonl")
		if err := os.WriteFile(archive, gm.Get("/archive").Body, 0o600); err != nil {
			t.Fatal(err)
		}
		shell{t: t}.ok("verify", archive)
	}
}

// missingFrom names a value that was in an answer and is not now. New fields are no fault.
func missingFrom(now, then any, path string) string {
	var inner [][3]any
	switch then := then.(type) {
	case map[string]any:
		now, _ := now.(map[string]any)
		for key := range then {
			inner = append(inner, [3]any{now[key], then[key], key})
		}
	case []any:
		now, _ := now.([]any)
		if len(now) != len(then) {
			return fmt.Sprintf("%s has %d items, and had %d", path, len(now), len(then))
		}
		for i := range then {
			inner = append(inner, [3]any{now[i], then[i], i})
		}
	default:
		if now != then {
			return fmt.Sprintf("%s is %v, and was %v", path, now, then)
		}
	}
	for _, pair := range inner {
		if lost := missingFrom(pair[0], pair[1], fmt.Sprint(path, ".", pair[2])); lost != "" {
			return lost
		}
	}
	return ""
}

func TestReleasedArchivesAndProofsVerifyAndImport(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		s := newShell(t)
		s.ok("verify", filepath.Join(folder, "proof.json"))
		for _, name := range []string{"archive-gm.jsonl", "archive-public.jsonl"} {
			archive := filepath.Join(folder, name)
			s.ok("verify", archive, "--against", filepath.Join(folder, "archive-gm.jsonl"))
			printed := strings.Fields(s.ok("import", archive))
			if imported, kept := s.ok("sheet", printed[len(printed)-1]), s.ok("sheet", archive); imported != kept {
				t.Errorf("%s has the sheets\n%s\nand once imported\n%s", name, kept, imported)
			}
		}
	})
}
