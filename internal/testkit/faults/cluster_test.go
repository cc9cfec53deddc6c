//go:build unix

package faults

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"go.yaml.in/yaml/v4"

	"github.com/skald-journal/skald/internal/testkit/process"
)

type service struct {
	Environment map[string]string
	Volumes     []string
	Ports       []string
}

// A node is one nats-server.
type node struct {
	t                     *testing.T
	name, config, monitor string
	env                   []string
	*process.Process
}

func (n *node) start() { n.Process = start(n.t, process.Command(nats(), n.env, "--config", n.config)) }

type cluster struct {
	t         *testing.T
	nodes     []*node
	instances []*server
}

// newCluster runs what docker-compose.yml describes, with loopback ports and temporary folders in place of containers.
func newCluster(t *testing.T, key string) *cluster {
	var compose struct{ Services map[string]service }
	check(t, yaml.Unmarshal(must(os.ReadFile("../../../docker-compose.yml")), &compose))
	// A secret in hex may look like a number.
	secrets := map[string]string{"SKALD_KEY": key, "SKALD_OWNER_TOKEN": ownerToken, "SKALD_NATS_PASSWORD": "12e4", "SKALD_ROUTE_PASSWORD": "0987ab"}
	addresses, moves := map[string]string{}, []string{}
	for _, name := range []string{"nats-1:4222", "nats-2:4222", "nats-3:4222", "nats-1:6222", "nats-2:6222", "nats-3:6222"} {
		addresses[name] = process.FreeAddress()
		moves = append(moves, name, addresses[name])
	}
	environment := func(s service, own ...string) (env []string) {
		for name, value := range s.Environment {
			value = os.Expand(value, func(variable string) string {
				if strings.Contains(variable, "-") && variable != "SKALD_URL:-" {
					t.Errorf("%s has a default", variable)
				}
				variable, _, _ = strings.Cut(variable, ":?")
				return secrets[variable]
			})
			env = append(env, name+"="+strings.NewReplacer(append(own, moves...)...).Replace(value))
		}
		return env
	}
	c := &cluster{t: t}
	for _, name := range []string{"nats-1", "nats-2", "nats-3"} {
		s, n := compose.Services[name], &node{t: t, name: name, monitor: process.FreeAddress()}
		if len(s.Ports) > 0 {
			t.Errorf("%s is published to the host", name)
		}
		n.config = filepath.Join("../../..", strings.Split(s.Volumes[1], ":")[0])
		n.env = environment(s, "0.0.0.0:4222", addresses[name+":4222"], "0.0.0.0:6222", addresses[name+":6222"], "127.0.0.1:8222", n.monitor, "/data", t.TempDir())
		n.start()
		c.nodes = append(c.nodes, n)
	}
	for _, name := range []string{"skald-1", "skald-2"} {
		s := newServer(t, environment(compose.Services[name])...)
		s.clustered = true
		c.instances = append(c.instances, s)
	}
	c.awaitHealth()
	return c
}

func (c *cluster) awaitHealth() {
	for _, n := range c.nodes {
		check(c.t, n.Await(c.t.Context(), "http://"+n.monitor+"/healthz"))
	}
}

// roles returns the stream's leader, and its followers.
func (c *cluster) roles() (leader *node, followers []*node) {
	c.awaitHealth()
	eventually(c.t, "the stream has a leader", func() bool {
		var state struct {
			Config struct {
				SyncAlways bool `json:"sync_always"`
			}
			Accounts []struct {
				Streams []struct{ Cluster struct{ Leader string } } `json:"stream_detail"`
			} `json:"account_details"`
		}
		check(c.t, process.Client{URL: "http://" + c.nodes[0].monitor}.Call(c.t.Context(), http.MethodGet, "/jsz?streams=true", "", "", &state))
		if !state.Config.SyncAlways {
			c.t.Fatal("NATS does not sync each write")
		}
		if len(state.Accounts) == 0 || len(state.Accounts[0].Streams) == 0 {
			return false
		}
		leader, followers = nil, nil
		for _, n := range c.nodes {
			if n.name == state.Accounts[0].Streams[0].Cluster.Leader {
				leader = n
			} else {
				followers = append(followers, n)
			}
		}
		return leader != nil
	})
	return leader, followers
}

// A history records writes, which each add one event, and reads of how many there are.
type history struct {
	mu         sync.Mutex
	start      time.Time
	operations []porcupine.Operation
}

func (h *history) record(client int, isWrite bool, call func() (seq uint64)) {
	called := time.Since(h.start)
	if seq := call(); seq != 0 {
		returned := time.Since(h.start)
		h.mu.Lock()
		defer h.mu.Unlock()
		h.operations = append(h.operations, porcupine.Operation{ClientId: client, Input: isWrite, Output: seq, Call: int64(called), Return: int64(returned)})
	}
}

func (h *history) isLinearizable(first uint64) bool {
	return porcupine.CheckOperationsTimeout(porcupine.Model{
		Init: func() any { return first },
		Step: func(state, isWrite, seq any) (bool, any) {
			if isWrite.(bool) {
				return seq == state.(uint64)+1, seq
			}
			return seq == state, state
		},
	}, h.operations, time.Minute) == porcupine.Ok
}

func (c *campaign) size(ctx context.Context, s *server) uint64 {
	var head struct{ Size uint64 }
	_ = c.at(s).Call(ctx, http.MethodGet, "/checkpoint", "", "", &head) // A read that fails says nothing.
	return head.Size
}

func TestCluster(t *testing.T) {
	t.Parallel()
	// The campaign begins on a laptop, and moves.
	laptop := newServer(t).start()
	game, backup := laptop.newCampaign(), filepath.Join(t.TempDir(), "backup.zip")
	game.play(laptop, "at home", 10)
	laptop.run(0, "backup", "-o", backup)
	laptop.stop()
	c := newCluster(t, strings.TrimSpace(string(must(os.ReadFile(laptop.path("key"))))))
	a, b := c.instances[0], c.instances[1]
	a.launch()
	b.start()
	a.await()
	wantText(t, a.run(0, "restore", backup), game.ID)
	game.wantWhole(b)

	for setting, refusal := range map[string]string{
		"SKALD_KEY=" + strings.Repeat("ab", 32): "wrong server key",
		"SKALD_KEY=":                            "wrong server key",
		"SKALD_NATS_PASSWORD=guess":             "Authorization Violation",
	} {
		stranger := &server{t: t, clustered: true, env: append(append([]string{}, a.env...), "SKALD_DATA="+t.TempDir(), "SKALD_LISTEN="+process.FreeAddress(), setting)}
		wantText(t, stranger.run(1, "serve"), refusal)
	}

	var first struct{ Size uint64 }
	game.read(a, "/checkpoint", &first)
	h := &history{start: time.Now()}
	var delivered atomic.Uint64
	load(t, 1, func(int, int) {
		_ = game.at(b).Follow(t.Context(), fmt.Sprint("after=", delivered.Load()), nil, func(seq uint64) bool {
			if before := delivered.Swap(seq); seq != before+1 {
				t.Errorf("the live feed gave event %d after %d", seq, before)
			}
			return true
		})
		time.Sleep(100 * time.Millisecond)
	})
	var written [2]atomic.Int64
	stop := load(t, 6, func(client, turn int) {
		s, isWriter := c.instances[client%2], client < 4
		h.record(client, isWriter, func() uint64 {
			if !isWriter {
				return game.size(t.Context(), s)
			}
			defer written[client%2].Add(1)
			return game.send(s, fmt.Sprint(client, " ", turn)).Seq
		})
		time.Sleep(25 * time.Millisecond)
	})
	playGoesOn := func(when string) {
		since, before := time.Now(), [2]int64{written[0].Load(), written[1].Load()}
		eventually(t, "both instances write "+when, func() bool { return written[0].Load() > before[0]+10 && written[1].Load() > before[1]+10 })
		t.Logf("%s, play went on within %.1f s", when, time.Since(since).Seconds())
	}
	playGoesOn("at the start")
	for _, role := range []string{"a follower", "the leader"} {
		victim := func() *node {
			leader, followers := c.roles()
			return map[string]*node{"a follower": followers[0], "the leader": leader}[role]
		}
		killed := victim()
		_ = killed.End(os.Kill)
		playGoesOn("with " + role + " killed")
		killed.start()

		paused := victim()
		check(t, paused.Signal(syscall.SIGSTOP))
		playGoesOn("with " + role + " paused")
		check(t, paused.Signal(syscall.SIGCONT))
		playGoesOn("with " + role + " resumed")
	}

	_, followers := c.roles()
	for _, n := range followers {
		_ = n.End(os.Kill)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 15*time.Second)
	defer cancel()
	since := time.Now()
	if status, answer, _ := game.try(ctx, a, "without a quorum"); status != http.StatusServiceUnavailable {
		t.Fatalf("without a quorum a write gave %d %s", status, answer)
	}
	t.Logf("without a quorum, a write was refused in %.1f s", time.Since(since).Seconds())
	eventually(t, "/readyz says so", func() bool { return strings.Contains(b.readiness(), "503") && b.metric("skald_journal_up") == 0 })
	for _, n := range followers {
		n.start()
	}
	// That write may have been stored since it was first sent.
	last := game.send(b, "without a quorum").Seq
	h.mu.Lock()
	h.operations = append(h.operations, porcupine.Operation{ClientId: 6, Input: true, Output: last, Call: int64(since.Sub(h.start)), Return: int64(time.Since(h.start))})
	h.mu.Unlock()
	playGoesOn("with a quorum again")
	stop()

	if !slices.ContainsFunc(h.operations, func(o porcupine.Operation) bool { return o.Input == false }) {
		t.Error("no read was answered")
	}
	if !h.isLinearizable(first.Size) {
		t.Errorf("the history of %d operations is not linearizable", len(h.operations))
	}
	game.wantWhole(a)
	game.wantWhole(b)
	last = game.send(a, "for the feed on the other instance").Seq
	eventually(t, "the feed has it all", func() bool { return delivered.Load() == last })
	wantText(t, b.run(0, "repair"), "all agree")

	// And it moves home again.
	b.run(0, "backup", "-o", backup)
	home := newServer(t)
	home.run(0, "restore", backup)
	game.wantWhole(home.start())
}

func TestHistoryCheckCatchesAStaleRead(t *testing.T) {
	h := &history{start: time.Now()}
	h.record(0, true, func() uint64 { return 5 })
	time.Sleep(time.Millisecond)
	if h.record(1, false, func() uint64 { return 4 }); h.isLinearizable(4) {
		t.Fatal("a read that misses an acknowledged write passes")
	}
}
