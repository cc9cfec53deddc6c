package api_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/internal/testkit/process"
)

// onNATS starts a server whose journal is on a NATS server on loopback.
func onNATS(t *testing.T, options *server.Options) (*apitest.Server, *server.Server) {
	options.Host, options.Port, options.JetStream, options.StoreDir, options.NoSigs = "127.0.0.1", -1, true, t.TempDir(), true
	nats := must(server.NewServer(options.Clone()))
	nats.Start()
	t.Cleanup(func() { nats.Shutdown(); nats.WaitForShutdown() })
	if !nats.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return apitest.StartOn(t, api.HostConfig{Data: t.TempDir(), NATS: nats.ClientURL()}, api.Config{}), nats
}

func wantProbe(t *testing.T, s *apitest.Server, path string, status int, text string) {
	t.Helper()
	got, answer, err := process.Client{URL: s.URL}.Do(t.Context(), http.MethodGet, path, "", "")
	if err != nil || got != status || !strings.Contains(string(answer), text) {
		t.Fatalf("%s gave %d %.300s (%v), want %d and %q", path, got, answer, err, status, text)
	}
}

func TestFullNATSShowsInTheProbes(t *testing.T) {
	t.Parallel()
	s, _ := onNATS(t, &server.Options{JetStreamMaxStore: 20_000, JetStreamMaxMemory: 1 << 20})
	gm := s.Create("freeform")
	wantProbe(t, s, "/metrics", http.StatusOK, "\nskald_writable 1")
	for sent := 0; gm.Post("/commands", `{"type":"roll","dice":"1d6"}`).Status == http.StatusOK && sent < 100; sent++ {
	}
	wantProbe(t, s, "/readyz", http.StatusOK, `"Degraded","unwritable":"NATS has no room`)
	wantProbe(t, s, "/metrics", http.StatusOK, "\nskald_writable 0")
	wantProbe(t, s, "/healthz", http.StatusOK, "OK")
}

// NATS does not tell its clients of a lower max_payload, and ends for good the connection of one that passes it.
func TestConnectionClosedForGoodFailsTheHealthCheck(t *testing.T) {
	t.Parallel()
	options := &server.Options{}
	s, nats := onNATS(t, options)
	gm := s.Create("freeform")
	options.MaxPayload = 2000
	if err := nats.ReloadOptions(options); err != nil {
		t.Fatal(err)
	}
	gm.Post("/commands", map[string]string{"type": "narrate", "text": strings.Repeat("Rain. ", 500)}).Want(http.StatusServiceUnavailable)
	wantProbe(t, s, "/healthz", http.StatusServiceUnavailable, "journal_disconnected")
}
