//go:build unix

package faults

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/testkit/process"
)

const ownerToken = "the-owners-token"

var (
	built string
	skald = sync.OnceValue(buildSkald)
	nats  = sync.OnceValue(func() string { return must(process.Build(process.NATS, built)) })
)

func buildSkald() string {
	// go test would not know that these tests depend on the program's source, and would reuse an old result.
	for _, folder := range strings.Fields("api cmd engine events internal projections replay") {
		_ = filepath.WalkDir("../../../"+folder, func(string, fs.DirEntry, error) error { return nil })
	}
	return must(process.Build(process.Skald, built))
}

func TestMain(m *testing.M) {
	// These tests mostly wait, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", "6")
	built = must(os.MkdirTemp("", "skald-faults-"))
	defer os.RemoveAll(built)
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(90 * time.Second); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("it never came about that", what)
		}
	}
}

// start runs a program until the test ends, and shows its last output if the test fails.
func start(t *testing.T, command *exec.Cmd) *process.Process {
	started := must(process.Start(command))
	t.Cleanup(func() {
		_ = started.End(os.Kill)
		// With GOFLAGS=-race the programs are built with the detector too.
		if _, race, found := strings.Cut(started.Output(), "WARNING: DATA RACE"); found {
			t.Errorf("%v has a data race:%.6000s", command.Args, race)
		}
		if out := started.Output(); t.Failed() {
			t.Logf("%v printed:\n%s", command.Args, out[max(0, len(out)-3000):])
		}
	})
	return started
}

// A server is skald serve, at an address and on a folder that outlast its process.
type server struct {
	t       *testing.T
	data    string
	address string
	env     []string
	// clustered is set if NATS may hold an election at any time, as it does on a busy machine. Requests get 503 meanwhile.
	clustered bool
	*process.Process
}

func newServer(t *testing.T, env ...string) *server {
	s := &server{t: t, data: t.TempDir(), address: process.FreeAddress()}
	s.env = append([]string{"SKALD_OWNER_TOKEN=" + ownerToken, "SKALD_RATE_LIMIT=0", "SKALD_DATA=" + s.data, "SKALD_LISTEN=" + s.address}, env...)
	return s
}

func (s *server) launch() { s.Process = start(s.t, process.Command(skald(), s.env, "serve")) }

func (s *server) await() {
	s.t.Helper()
	check(s.t, s.Await(s.t.Context(), s.root().URL+"/readyz"))
}

func (s *server) start() *server {
	s.t.Helper()
	s.launch()
	s.await()
	return s
}

func (s *server) stop() {
	s.t.Helper()
	check(s.t, s.End(syscall.SIGTERM))
}

// run runs another command on the server's folder, and fails the test unless it exits with this status.
func (s *server) run(status int, args ...string) string {
	s.t.Helper()
	var command *exec.Cmd
	var out []byte
	eventually(s.t, "the journal can be reached", func() bool {
		command = process.Command(skald(), s.env, args...)
		out, _ = command.CombinedOutput()
		return !s.clustered || !outage.Match(out)
	})
	if command.ProcessState.ExitCode() != status {
		s.t.Fatalf("skald %v gave %v, want status %d:\n%s", args, command.ProcessState, status, out)
	}
	return string(out)
}

var outage = regexp.MustCompile(`cannot be reached just now|did not confirm this in time|did not finish in time|i/o timeout`)

func (s *server) root() process.Client {
	return process.Client{URL: "http://" + s.address, Token: ownerToken}
}

func (s *server) metric(name string) float64 { return must(s.root().Metric(s.t.Context(), name)) }

func (s *server) readiness() string {
	_, body, _ := s.root().Do(s.t.Context(), http.MethodGet, "/readyz", "", "")
	return string(body)
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Fatalf("%q is not in:\n%s", part, got)
		}
	}
}

// A campaign remembers what its servers have acknowledged.
type campaign struct {
	t         *testing.T
	ID, Token string

	mu           sync.Mutex
	acknowledged map[string]receipt
}

type receipt struct {
	Seq        uint64
	Events     []event
	Checkpoint string
}

type event struct {
	Seq        uint64
	ID, Stored string
	Data       struct{ For, Text string }
}

func (s *server) newCampaign() *campaign {
	s.t.Helper()
	c := &campaign{t: s.t, acknowledged: map[string]receipt{}}
	check(s.t, s.root().Call(s.t.Context(), http.MethodPost, "/api/v1/campaigns", `{"title":"The Long Night","ruleset":"freeform"}`, "", c))
	return c
}

func (c *campaign) at(s *server) process.Client {
	return process.Client{URL: s.root().URL + "/api/v1/campaigns/" + c.ID, Token: c.Token}
}

// try sends once a roll whose purpose is its idempotency key, and returns the status and the answer.
func (c *campaign) try(ctx context.Context, s *server, key string) (status int, answer string, r receipt) {
	status, body, err := c.at(s).Do(ctx, http.MethodPost, "/commands", fmt.Sprintf(`{"type":"roll","dice":"3d6","for":%q}`, key), key)
	if status == 0 {
		return status, fmt.Sprint(err), r
	}
	if status == http.StatusOK {
		if err := json.Unmarshal(body, &r); err != nil {
			c.t.Error(err)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		if before, found := c.acknowledged[key]; found && before.Events[0].ID != r.Events[0].ID {
			c.t.Errorf("%s was acknowledged as %+v, and then as %+v", key, before, r)
		}
		c.acknowledged[key] = r
	}
	return status, string(body), r
}

// send sends a roll until it is acknowledged, as a page would.
func (c *campaign) send(s *server, key string) receipt {
	for c.t.Context().Err() == nil {
		status, answer, r := c.try(c.t.Context(), s, key)
		if status == http.StatusOK {
			return r
		}
		if status != 0 && status != http.StatusServiceUnavailable {
			c.t.Errorf("%s gave %d %s", key, status, answer)
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return receipt{}
}

func (c *campaign) play(s *server, name string, rolls int) {
	c.t.Helper()
	for i := range rolls {
		if status, answer, _ := c.try(c.t.Context(), s, fmt.Sprint(name, " ", i)); status != http.StatusOK {
			c.t.Fatalf("a roll gave %d %s", status, answer)
		}
	}
}

func (c *campaign) wantRefused(s *server, code string) {
	c.t.Helper()
	if status, answer, _ := c.try(c.t.Context(), s, "refused"); status != http.StatusServiceUnavailable || !strings.Contains(answer, code) {
		c.t.Fatalf("a roll gave %d %s, want 503 %s", status, answer, code)
	}
}

func (c *campaign) count() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.acknowledged)
}

func (c *campaign) read(s *server, path string, into any) {
	c.t.Helper()
	var err error
	eventually(c.t, "the journal can be reached", func() bool {
		err = c.at(s).Call(c.t.Context(), http.MethodGet, path, "", "", into)
		return err == nil || !s.clustered || !outage.MatchString(err.Error())
	})
	check(c.t, err)
}

// wantWhole checks that the server holds each acknowledged roll once, no other, and a log that extends every checkpoint it gave.
func (c *campaign) wantWhole(s *server) {
	c.t.Helper()
	var tree merkle.Tree
	roots, rolls := map[uint64]tlog.Hash{}, map[string]event{}
	for {
		var page struct{ Events []event }
		c.read(s, fmt.Sprint("/events?stored=true&after=", tree.Size), &page)
		if len(page.Events) == 0 {
			break
		}
		for _, e := range page.Events {
			if tree, _ = tree.Append(tlog.RecordHash([]byte(e.Stored))); tree.Size != e.Seq {
				c.t.Fatalf("event %d comes in place %d", e.Seq, tree.Size)
			}
			if _, twice := rolls[e.Data.For]; twice {
				c.t.Fatalf("%s was applied twice", e.Data.For)
			}
			if roots[e.Seq] = tree.Root(); e.Data.For != "" {
				rolls[e.Data.For] = e
			}
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, r := range c.acknowledged {
		checkpoint := must(merkle.Parse(r.Checkpoint))
		if rolls[key].ID != r.Events[0].ID || rolls[key].Seq != r.Seq || roots[checkpoint.Size] != checkpoint.Root {
			c.t.Fatalf("%s was acknowledged as %+v, and is now %+v", key, r, rolls[key])
		}
	}
	if len(rolls) != len(c.acknowledged) {
		c.t.Fatalf("%d rolls were acknowledged, and %d are stored", len(c.acknowledged), len(rolls))
	}
}

// load calls work over and over on each of some goroutines, until stop is called.
func load(t *testing.T, workers int, work func(worker, turn int)) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var all sync.WaitGroup
	for worker := range workers {
		all.Go(func() {
			for turn := 0; ctx.Err() == nil; turn++ {
				work(worker, turn)
			}
		})
	}
	stop = func() { cancel(); all.Wait() }
	t.Cleanup(stop)
	return stop
}
