package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

// Each folder in testdata/released was written by a release, and is never changed.
const releases = "testdata/released"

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
		wantCodexOfEveryone(t, gm)
		for _, path := range []string{"/archive", "/archive?public=true"} {
			archive := filepath.Join(t.TempDir(), "now.jsonl")
			if err := os.WriteFile(archive, gm.Get(path).Body, 0o600); err != nil {
				t.Fatal(err)
			}
			shell{t: t}.ok("verify", archive)
		}
	}
}

func wantCodexOfEveryone(t *testing.T, gm apitest.Client) {
	var cast struct{ Characters []struct{ ID, Name string } }
	gm.Get("/characters").Into(&cast)
	for _, c := range cast.Characters {
		var page replay.CodexPage
		if gm.Get("/codex/" + c.ID).Into(&page); page.Name != c.Name || len(page.Mentions) == 0 {
			t.Errorf("the codex has %s as %q, with %d mentions", c.Name, page.Name, len(page.Mentions))
		}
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
			report := s.ok("verify", archive, "--against", filepath.Join(folder, "archive-gm.jsonl"))
			if commands := bytes.Count(must(os.ReadFile(archive)), []byte(`,"command":{"input":`)); !strings.Contains(report, fmt.Sprint(" ", commands, " commands, each decided")) {
				t.Errorf("%s has %d open commands, and not all were decided again:\n%s", name, commands, report)
			}
			printed := strings.Fields(s.ok("import", archive))
			if imported, kept := s.ok("sheet", printed[len(printed)-1]), s.ok("sheet", archive); imported != kept {
				t.Errorf("%s has the sheets\n%s\nand once imported\n%s", name, kept, imported)
			}
		}
	})
}
