package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/needs"
)

func TestRetellCommand(t *testing.T) {
	s, folder := newShell(t), t.TempDir()
	const title, honest = "Mill at Dunnock", "../../replay/testdata/retelling/mill.txt"
	s.ok("play", "../../replay/testdata/retelling/mill.jsonl")
	s.wantIn(s.ok("retell", title, "--session", "1"), "CAST", "- Wick (he)", "Wick was killed")
	s.wantIn(s.ok("retell", title, "--draft", honest), "12 paragraphs, 0 findings", "cannot see")
	s.wantIn(s.exits(exitFailure, "Garrick wept.", "retell", title, "--draft", "-"), "uncited", "The journal has no “Garrick”", "untold")
	s.exits(exitUsage, "", "retell", title, "--accept")

	needs.Program(t, "false")
	s.wantIn(s.exits(exitFailure, "", "retell", title, "--writer", "false", "--accept"), "nothing was stored")
	s.wantIn(s.ok("retell", title, "--writer", "cat "+honest, "--accept", "--by", "Quill"), "declined the sandwiches", "It is accepted")

	// A redaction seals one paragraph, and the rest goes through an archive.
	s.exits(0, `{"type":"redact","seq":68}`, "play", "-", "--into", title)
	for _, viewer := range []string{"gm", "public"} {
		archive := filepath.Join(folder, viewer+".jsonl")
		s.ok("export", title, fmt.Sprint("--public=", viewer == "public"), "-o", archive)
		s.wantIn(s.ok("verify", archive), "OK")
		if strings.Contains(string(must(os.ReadFile(archive))), "he was not") {
			t.Errorf("the %s archive holds a sealed paragraph", viewer)
		}
		s.wantIn(s.ok("story", archive), "declined the sandwiches", "retold by Quill")
	}
	other := newShell(t)
	other.ok("import", filepath.Join(folder, "gm.jsonl"))
	other.wantIn(other.ok("story", title), "There had been no bread", "retold by Quill")
	narrated := other.ok("story", title, "--telling", "narrator")
	other.ok("retell", title, "--withdraw")
	if got := other.ok("story", title); got != narrated || strings.Contains(got, "Quill") {
		t.Errorf("once it is withdrawn, the story is:\n%s", got)
	}
}
