package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/testkit/apitest"
)

const narration = `{"type":"narrate","text":"the last words"}`

func (s shell) read(path string) []byte {
	s.t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		s.t.Fatal(err)
	}
	return text
}

func (s shell) remove(names ...string) {
	s.t.Helper()
	for _, name := range names {
		if err := os.RemoveAll(filepath.Join(s.data, name)); err != nil {
			s.t.Fatal(err)
		}
	}
}

func TestBackupReplacesOnlyABackupThatItHoldsAllOf(t *testing.T) {
	for name, lose := range map[string]func(s shell){
		"damage that is known of": func(s shell) { s.remove("journal", "projections.db") },
		"a loss without trace":    func(s shell) { s.remove("journal", "projections.db", "heads.jsonl"); s.ok("campaigns") },
		"a campaign that went another way": func(s shell) {
			s.remove("journal", "projections.db", "heads.jsonl")
			s.ok("restore", "early.zip")
			s.exits(0, narration, "play", "-", "--into", "Small")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShell(t)
			t.Chdir(t.TempDir())
			s.exits(0, smallGame, "play", "-")
			s.ok("backup", "early.zip")
			s.ok("backup", "campaigns.zip")
			s.exits(0, narration, "play", "-", "--into", "Small")
			s.wantIn(s.ok("backup", "campaigns.zip"), "1 campaign to campaigns.zip")
			whole := s.read("campaigns.zip")

			lose(s)
			s.exits(0, strings.Replace(smallGame, "Small", "Other", 1), "play", "-")
			s.wantIn(s.exits(1, "", "backup", "campaigns.zip"), "campaigns.zip was left as it was", "Small")
			beside, _ := filepath.Glob("campaigns-*.zip")
			if !bytes.Equal(s.read("campaigns.zip"), whole) || len(beside) != 1 {
				t.Fatalf("the older backup was changed, or the new one is not beside it: %v", beside)
			}
			var out bytes.Buffer
			fresh := t.TempDir()
			run(&console{ctx: t.Context(), out: &out, err: &out}, []string{"restore", beside[0], "--data", fresh})
			s.wantIn(s.ok("campaigns", "--data", fresh), "Other")
		})
	}
}

func TestPipedBackupSaysWhatItLacks(t *testing.T) {
	s := newShell(t)
	s.exits(0, smallGame, "play", "-")
	file := filepath.Join(t.TempDir(), "piped.zip")
	if err := os.WriteFile(file, []byte(s.ok("backup", "-o", "-")), 0o600); err != nil {
		t.Fatal(err)
	}
	s.wantIn(s.ok("restore", file, "--data", t.TempDir()), "restored", "Small")
	s.remove("journal", "projections.db")
	s.wantIn(s.exits(1, "", "backup", "-o", "-"), "the backup lacks events")
}

func TestRepairSaysWhenABackupHoldsMore(t *testing.T) {
	s := newShell(t)
	t.Chdir(t.TempDir())
	s.exits(0, smallGame, "play", "-")
	s.ok("backup", "campaigns.zip")
	if out := s.ok("repair", "--from", "campaigns.zip"); strings.Contains(out, "skald restore") {
		t.Errorf("a whole server is told:\n%s", out)
	}
	s.remove("journal", "projections.db", "heads.jsonl")
	s.ok("campaigns")
	s.wantIn(s.ok("repair", "--from", "campaigns.zip"), "skald restore", "Small", "in campaigns.zip, and 0 here")
}

func TestRestoredCampaignsVerify(t *testing.T) {
	s := newShell(t)
	t.Chdir(t.TempDir())
	closed := strings.TrimSpace(s.exits(0, smallGame+`{"type":"campaign.close"}`, "play", "-"))
	s.exits(0, strings.Replace(smallGame, "Small", "Secret", 1)+`{"type":"counter.add","character":"Vex","name":"HP","amount":1}
{"type":"roll","dice":"1d6","secret":true}`, "play", "-")
	s.ok("export", "Secret", "--public", "-o", "public.jsonl")
	imported := strings.Fields(s.ok("import", "public.jsonl"))
	s.ok("backup", "campaigns.zip")
	for _, key := range []string{"", strings.Repeat("ab", 32)} {
		t.Setenv("SKALD_DATA", t.TempDir())
		t.Setenv("SKALD_KEY", key)
		s.ok("restore", "campaigns.zip")
		for _, id := range []string{closed, imported[len(imported)-1]} {
			s.ok("export", id, "-o", "again.jsonl")
			s.ok("verify", "again.jsonl")
		}
	}
}

func TestWrongKeyIsBlamedOnWhereItCameFrom(t *testing.T) {
	s := newShell(t)
	s.exits(0, smallGame, "play", "-")
	other, file := strings.Repeat("ab", 32), filepath.Join(s.data, "key")
	s.wantIn(s.exits(1, "", "campaigns", "--key", other), "SKALD_KEY")
	t.Chdir(t.TempDir())
	s.ok("backup", "campaigns.zip")
	if err := os.WriteFile(file, []byte(other), 0o600); err != nil {
		t.Fatal(err)
	}
	if out := s.exits(1, "", "campaigns"); !strings.Contains(out, file) || strings.Contains(out, "SKALD_KEY") {
		t.Errorf("a swapped file is reported as: %s", out)
	}
	s.remove("key")
	s.ok("restore", "campaigns.zip")
	s.wantIn(s.ok("campaigns"), "Small")
}

func TestBackupNamesWhatAKilledOneLeft(t *testing.T) {
	s := newShell(t)
	t.Chdir(t.TempDir())
	s.exits(0, smallGame, "play", "-")
	left := []string{".skald-backup-2026-01-01-120000.zip-1234", "unfinished-campaigns.zip-5678"}
	for _, name := range left {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s.wantIn(s.ok("backup", "campaigns.zip"), left...)
}

func TestExportWarnsOfAnArchiveThatImportsReadOnly(t *testing.T) {
	s := newShell(t)
	server := apitest.StartIn(t, s.data, api.Config{})
	gm := server.Play(`{"type":"campaign.create","title":"Blind","ruleset":"pantry"}
{"type":"rules.set","adopt":{"blind-simultaneous":{}},"replace":true}
{"type":"adventurer.create","name":"Ash","class":"fighter","hp":40}
{"type":"monster.create","name":"ogre","hp":90}`)
	ann := gm.Invite("Ann", "player")
	gm.Send(`{"type":"character.assign","character":"Ash","seat":"Ann"}
{"type":"fight.start","foes":["ogre"]}`)
	ann.Send(`{"type":"fight.act","character":"Ash","do":"wait"}`)
	server.Close()
	s.wantIn(s.ok("export", "Blind", "-o", filepath.Join(t.TempDir(), "blind.jsonl")), "warning", "read-only")
}
