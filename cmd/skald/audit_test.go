package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAuditExportAndVerify(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	s := newShell(t)
	const title = "The Drowned Bell"
	s.ok("play", "../../examples/thews-drowned-bell.jsonl")
	var list struct{ Rolls []struct{ ID string } }
	if err := json.Unmarshal([]byte(s.ok("audit", title, "--rolls", "--json")), &list); err != nil || len(list.Rolls) < 2 {
		t.Fatalf("got the rolls %v, %v", list, err)
	}
	roll := list.Rolls[1].ID
	s.ok("export", title, "-o", in("bell"))
	s.ok("export", title, "--public", "-o", in("public.jsonl"))
	s.ok("export", title, "--roll", roll, "-o", in("proof.json"))
	s.exits(exitFailure, "", "export", title, "--roll", "nonesuch", "-o", in("proof.json"))
	s.wantIn(s.ok("audit", title, "--roll", roll), "Stakes", "Arithmetic", "chance to win", "Grade")
	s.exits(exitUsage, "", "audit", title, "--dice", "--rolls")
	shows := [][]string{{"sheet"}, {"replay"}, {"story", "--links=false"}, {"audit"}, {"audit", "--dice"}, {"audit", "--roll", roll}, {"export"}}
	var live []string
	for _, show := range shows {
		live = append(live, s.ok(append(show, title)...))
	}

	// From here on there is no server and no data folder.
	t.Setenv("SKALD_DATA", in("none"))
	for i, show := range shows {
		if got := s.ok(append(show, in("bell"))...); got != live[i] {
			t.Errorf("skald %v shows the archive otherwise than the campaign", show)
		}
	}
	s.wantIn(s.ok("verify", in("bell")), "OK", " 0 of them sealed", "Key fingerprint", "--against")
	s.wantIn(s.ok("verify", in("public.jsonl"), "--against", in("proof.json")), "What sealed events hold", "extends the kept checkpoint")
	s.wantIn(s.ok("verify", in("proof.json"), "--json"), `"kind": "proof"`, `"ok": true`)
	if err := os.WriteFile(in("bad.jsonl"), []byte(strings.Replace(live[len(live)-1], `"degrees":2`, `"degrees":3`, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	s.wantIn(s.exits(exitFailure, "", "verify", in("bad.jsonl")), "FAILED", "degrees is 3", "damaged or edited")
	s.wantIn(s.exits(exitFailure, "", "sheet", in("bad.jsonl")), "does not verify")
	s.wantIn(s.exits(exitFailure, "", "sheet", in("proof.json")), "proof of one roll")
	s.wantIn(s.exits(exitFailure, "", "verify", folder), "is a folder")
	if _, err := os.Stat(in("none")); err == nil {
		t.Error("reading a file made a data folder")
	}
}
