package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skald-journal/skald/examples"
)

// A shell runs commands on one data folder.
type shell struct {
	t    *testing.T
	data string
}

func newShell(t *testing.T) shell {
	s := shell{t: t, data: t.TempDir()}
	t.Setenv("SKALD_DATA", s.data)
	return s
}

// exits returns all that the command printed.
func (s shell) exits(want int, input string, args ...string) string {
	s.t.Helper()
	var out bytes.Buffer
	if code := run(&console{ctx: s.t.Context(), in: strings.NewReader(input), out: &out, err: &out}, args); code != want {
		s.t.Fatalf("skald %s: exit %d, want %d\n%s", strings.Join(args, " "), code, want, &out)
	}
	return out.String()
}

func (s shell) ok(args ...string) string {
	s.t.Helper()
	return s.exits(0, "", args...)
}

func (s shell) wantIn(text string, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// serve returns the banner, and a function that stops the server.
func (s shell) serve(args ...string) (banner string, stop func()) {
	ctx, cancel := context.WithCancel(s.t.Context())
	reader, writer := io.Pipe()
	code := make(chan int, 1)
	go func() {
		code <- run(&console{ctx: ctx, out: writer, err: s.t.Output()}, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...))
		writer.Close()
	}()
	for lines := bufio.NewScanner(reader); !strings.Contains(banner, "Ctrl-C") && lines.Scan(); {
		banner += lines.Text() + "\n"
	}
	go func() { _, _ = io.Copy(io.Discard, reader) }()
	return banner, func() {
		if cancel(); <-code != 0 {
			s.t.Error("the server did not stop cleanly")
		}
	}
}

const smallGame = `{"type":"campaign.create","title":"Small","ruleset":"freeform"}
{"type":"scene.frame","title":"One"}
{"type":"character.create","name":"Vex","counters":{"HP":9}}
{"type":"say","character":"Vex","text":"First line.\nSecond \u202eline."}
{"type":"session.start","title":"Later"}
{"type":"counter.add","character":"Vex","name":"HP","amount":-4}
`

func TestUsageAndFailureHaveTheirExitCodes(t *testing.T) {
	s := newShell(t)
	s.wantIn(s.ok("--help"), "serve")
	s.wantIn(s.ok("help", "serve"), "SKALD_RATE_LIMIT")
	s.exits(2, "")
	s.exits(2, "", "dance")
	s.exits(2, "", "sheet")
	s.exits(2, "", "serve", "--rate-limit=-1")
	s.wantIn(s.exits(2, "", "inspire", "colours"), "trappings")
	s.wantIn(s.exits(1, "", "play", "no-such-file"), "no-such-file")
	s.wantIn(s.exits(1, smallGame+"{oops", "play", "-"), "line 7")
	s.wantIn(s.exits(1, smallGame+"{oops\n{}", "play", "-", "--dry-run"), "\nline 8: ")
	s.wantIn(s.exits(0, smallGame, "play", "-", "--dry-run"), "Nothing was stored")
	s.wantIn(s.ok("campaigns"), "no open campaigns")
	s.exits(0, smallGame, "play", "-")
	s.wantIn(s.exits(1, "", "sheet", "Smal"), `Did you mean "Small"?`)
	s.exits(0, smallGame, "play", "-")
	s.wantIn(s.exits(1, "", "sheet", "Small"), "2 campaigns")
}

func TestReplayShowsALateEntryInItsSession(t *testing.T) {
	s := newShell(t)
	id := strings.TrimSpace(s.exits(0, smallGame+`{"type":"narrate","text":"Vex yawns.","after":10}`, "play", "-"))
	if first := s.ok("replay", id, "--session", "1"); !regexp.MustCompile(`(?s)First line.*\[added later, after 10\].*Vex yawns.*ended`).MatchString(first) {
		t.Errorf("the first session is:\n%s", first)
	}
	if second := s.ok("replay", id, "--session", "2"); strings.Contains(second, "yawns") {
		t.Errorf("the second session is:\n%s", second)
	}
}

func TestReviewingAGame(t *testing.T) {
	s := newShell(t)
	id := strings.TrimSpace(s.exits(0, smallGame, "play", "-"))
	s.wantIn(s.ok("campaigns"), id, "Small")
	s.wantIn(s.ok("sheet", id), "HP 5")
	s.wantIn(s.ok("sheet", "small", "vex", "--at", "10"), "HP 9")
	s.wantIn(s.ok("sheet", id, "--since", "10"), "Vex, counters.HP: 9 → 5")
	s.wantIn(s.ok("sheet", id, "Vex", "--why", "counters.HP"), "Vex's HP went from 9 to 5")
	s.wantIn(s.ok("search", id, "second", "FIRST"), "First line. Second  line.")
	if session := s.ok("replay", id, "--session", "2"); strings.Contains(session, "First line") || !strings.Contains(session, "from 9 to 5") {
		t.Errorf("the second session is:\n%s", session)
	}
	stepped := s.exits(0, "14\nb\ns\nq\n", "replay", id, "--step")
	if !regexp.MustCompile(`(?s)campaign began.*counters.HP: 9 → 5.*Later.*HP 9\n$`).MatchString(stepped) {
		t.Errorf("stepping on, back and to the sheets gave:\n%s", stepped)
	}
	for _, command := range [][]string{{"campaigns"}, {"sheet", id}, {"replay", id}, {"search", id, "line"}} {
		if out := s.ok(append(command, "--json")...); !json.Valid([]byte(out)) {
			t.Errorf("%s --json printed:\n%s", command[0], out)
		}
	}
	s.wantIn(s.exits(0, `{"type":"counter.set","character":"Vex","name":"HP","value":1}`, "play", "-", "--into", "Small"), id)
	s.exits(0, `{"type":"say","character":"Vx","text":"Aye."}
{"type":"character.side","character":"Vx","side":"party"}
{"type":"character.merge","character":"Vx","into":"Vex"}`, "play", "-", "--into", "Small")
	s.wantIn(s.ok("sheet", id, "Vx"), "Vex (character, party)", "Also       Vx")
	s.ok("new", "Sequel", "--from", "Small", "--character", "Vex")
	s.wantIn(s.ok("sheet", "Sequel"), "HP 1", "party")
}

func TestTheDemoIsServedAndLoadedOnce(t *testing.T) {
	s := newShell(t)
	banner, stop := s.serve("--demo")
	link := regexp.MustCompile(`(http://\S+)/join#(\S+)`).FindStringSubmatch(banner)
	if link == nil {
		t.Fatalf("the banner has no link:\n%s", banner)
	}
	s.wantIn(banner, " campaigns --data "+s.data+"\n")
	request, _ := http.NewRequest(http.MethodGet, link[1]+"/api/v1/campaigns", nil)
	request.Header.Set("Authorization", "Bearer "+link[2])
	response, err := http.DefaultClient.Do(request)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}
	response.Body.Close()
	s.wantIn(s.exits(1, "", "serve", "--listen", "127.0.0.1:0"), "another Skald is using")
	s.exits(0, `{"type":"amend","seq":1,"text":"Renamed"}`, "play", "-", "--into", "The Drowned Bell")
	stop()

	again, stop := s.serve("--demo")
	defer stop()
	s.wantIn(again, link[2])
	scripts, _ := fs.Glob(examples.Scripts, "*.jsonl")
	if listed := s.ok("campaigns"); strings.Count(listed, "\n") != 1+len(scripts) {
		t.Errorf("after two starts the campaigns are:\n%s", listed)
	}
}

func TestExportAndImportLeaveRedactedBytesBehind(t *testing.T) {
	s := newShell(t)
	s.exits(0, smallGame+`{"type":"narrate","text":"swordfish"}`+"\n"+`{"type":"redact","seq":15}`, "play", "-")
	archive, fresh := filepath.Join(t.TempDir(), "small.jsonl"), t.TempDir()
	s.ok("export", "Small", "-o", archive)
	s.ok("import", archive, "--data", fresh)
	s.exits(0, `{"type":"roll","dice":"1d6"}`, "play", "-", "--into", "Small", "--data", fresh)
	for folder, want := range map[string]bool{s.data: true, fresh: false} {
		found := false
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			held, _ := os.ReadFile(path)
			found = found || bytes.Contains(held, []byte("swordfish"))
			return nil
		})
		if found != want {
			t.Errorf("%s holds the redacted text: %v, want %v", folder, found, want)
		}
	}
}

func TestTheBannerNamesTheProgramAsItCanBeTyped(t *testing.T) {
	for program, want := range map[string]string{
		"skald":                         "skald",
		"./skald":                       "./skald",
		"/opt/GM's tools/skald":         `'/opt/GM'\''s tools/skald'`,
		"/tmp/go-build1/b001/exe/skald": "go run ./cmd/skald",
	} {
		if got := invocation(program); got != want {
			t.Errorf("%s is given as %s, want %s", program, got, want)
		}
	}
}
