package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestStoryCommand(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("SKALD_DATA", filepath.Join(folder, "data"))
	skald := func(status int, args ...string) string {
		t.Helper()
		var out bytes.Buffer
		if got := run(&console{ctx: t.Context(), in: strings.NewReader(""), out: &out, err: &out}, args); got != status {
			t.Fatalf("skald %v exits %d, want %d:\n%s", args, got, status, &out)
		}
		return out.String()
	}
	const title = "The Drowned Bell"
	skald(0, "play", "../../examples/thews-drowned-bell.jsonl")
	kept, err := os.ReadFile("../../examples/thews-drowned-bell.md")
	if err != nil || skald(0, "story", title) != string(kept) {
		t.Errorf("the story is not the one in examples/ (%v)", err)
	}
	archive, pdf := filepath.Join(folder, "bell.jsonl"), filepath.Join(folder, "Bell.PDF")
	skald(0, "export", title, "--public", "-o", archive)
	if skald(0, "story", archive) != string(kept) {
		t.Error("a player's archive tells another story")
	}
	skald(0, "story", title, "-o", pdf)
	if written, _ := os.ReadFile(pdf); !bytes.HasPrefix(written, []byte("%PDF")) {
		t.Error("the output's name did not choose the format")
	}
	for want, args := range map[string][]string{
		"Previously, in":         {"--recap"},
		"forty years ago":        {"--edition", "gm", "--scene", "the toll"},
		"[^1]":                   {"--mechanics", "notes", "--session", "2"},
		"Port Sallow was a town": {"--tense", "past"},
		"Thus it was written":    {"--voice", "../../examples/chronicle.voice"},
	} {
		if got := skald(0, append([]string{"story", title}, args...)...); !strings.Contains(got, want) || strings.Contains(string(kept), want) {
			t.Errorf("%v should add %q:\n%s", args, want, got)
		}
	}
	skald(2, "story", title, "--format", "rtf")
	if got := skald(1, "story", title, "--font", archive, "-o", pdf); !strings.Contains(got, "TrueType") {
		t.Errorf("a bad font gives %q", got)
	}
}
