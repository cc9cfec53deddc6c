package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAuditExportAndVerify(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	skald := func(status int, args ...string) string {
		t.Helper()
		var out bytes.Buffer
		if got := run(&console{ctx: t.Context(), in: strings.NewReader(""), out: &out, err: &out}, args); got != status {
			t.Fatalf("skald %v exits %d, want %d:\n%s", args, got, status, &out)
		}
		return out.String()
	}
	says := func(output string, words ...string) {
		t.Helper()
		for _, word := range words {
			if !strings.Contains(output, word) {
				t.Errorf("%q is missing from:\n%s", word, output)
			}
		}
	}
	const title = "The Drowned Bell"
	t.Setenv("SKALD_DATA", in("data"))
	skald(0, "play", "../../examples/thews-drowned-bell.jsonl")
	var list struct{ Rolls []struct{ ID string } }
	if err := json.Unmarshal([]byte(skald(0, "audit", title, "--rolls", "--json")), &list); err != nil || len(list.Rolls) < 2 {
		t.Fatalf("got the rolls %v, %v", list, err)
	}
	roll := list.Rolls[1].ID
	skald(0, "export", title, "-o", in("bell"))
	skald(0, "export", title, "--public", "-o", in("public.jsonl"))
	skald(0, "export", title, "--roll", roll, "-o", in("proof.json"))
	skald(exitFailure, "export", title, "--roll", "nonesuch", "-o", in("proof.json"))
	says(skald(0, "audit", title, "--roll", roll), "Stakes", "Arithmetic", "chance to win", "Grade")
	skald(exitUsage, "audit", title, "--dice", "--rolls")
	shows := [][]string{{"sheet"}, {"replay"}, {"story", "--links=false"}, {"audit"}, {"audit", "--dice"}, {"audit", "--roll", roll}, {"export"}}
	var live []string
	for _, show := range shows {
		live = append(live, skald(0, append(show, title)...))
	}

	// From here on there is no server and no data folder.
	t.Setenv("SKALD_DATA", in("none"))
	for i, show := range shows {
		if got := skald(0, append(show, in("bell"))...); got != live[i] {
			t.Errorf("skald %v shows the archive otherwise than the campaign", show)
		}
	}
	says(skald(0, "verify", in("bell")), "OK", " 0 of them sealed", "Key fingerprint", "--against")
	says(skald(0, "verify", in("public.jsonl"), "--against", in("proof.json")), "What sealed events hold", "extends the kept checkpoint")
	says(skald(0, "verify", in("proof.json"), "--json"), `"kind": "proof"`, `"ok": true`)
	if err := os.WriteFile(in("bad.jsonl"), []byte(strings.Replace(live[len(live)-1], `"degrees":2`, `"degrees":3`, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	says(skald(exitFailure, "verify", in("bad.jsonl")), "FAILED", "degrees is 3", "damaged or edited")
	says(skald(exitFailure, "sheet", in("bad.jsonl")), "does not verify")
	says(skald(exitFailure, "sheet", in("proof.json")), "proof of one roll")
	says(skald(exitFailure, "verify", folder), "is a folder")
	if _, err := os.Stat(in("none")); err == nil {
		t.Error("reading a file made a data folder")
	}
}
