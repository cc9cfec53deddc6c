package host_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/draft"
	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/internal/server/tokens"
	"github.com/skald-journal/skald/internal/testkit/process"
	"github.com/skald-journal/skald/projections"
)

// A broker is a NATS server on loopback, run from the text of a configuration file.
type broker struct {
	t              *testing.T
	address, store string
	running        *server.Server
}

func newBroker(t *testing.T, jetStream, rest string) *broker {
	b := &broker{t: t, address: process.FreeAddress(), store: t.TempDir()}
	t.Cleanup(b.stop)
	b.restart(jetStream, rest)
	return b
}

func (b *broker) url() string { return "nats://" + b.address }

func (b *broker) stop() {
	if b.running != nil {
		b.running.Shutdown()
		b.running.WaitForShutdown()
	}
}

// restart takes settings for the jetstream block, and for the rest of the file.
func (b *broker) restart(jetStream, rest string) {
	b.stop()
	file := filepath.Join(b.t.TempDir(), "nats.conf")
	check(b.t, os.WriteFile(file, fmt.Appendf(nil, "listen: %q\njetstream {store_dir: %q\n%s}\n%s", b.address, b.store, jetStream, rest), 0o600))
	options := must(server.ProcessConfigFile(file))
	options.NoSigs = true
	b.running = must(server.NewServer(options))
	if b.running.Start(); !b.running.ReadyForConnections(time.Minute) {
		b.t.Fatal("NATS did not start")
	}
}

func (b *broker) jetStream() jetstream.JetStream {
	conn := must(nats.Connect(b.url()))
	b.t.Cleanup(conn.Close)
	return must(jetstream.New(conn))
}

func (b *broker) journal() *jetstream.StreamInfo {
	return must(b.jetStream().Stream(b.t.Context(), stream.Name)).CachedInfo()
}

func (b *broker) edit(change func(*jetstream.StreamConfig)) {
	config := b.journal().Config
	change(&config)
	must(b.jetStream().UpdateStream(b.t.Context(), config))
}

// account is the configuration of one that everybody is logged in to.
func account(jetStream string) string {
	return "no_auth_user: u\naccounts {A {users: [{user: u, password: p}], jetstream {" + jetStream + "}}}"
}

var longNarration = narration(strings.Repeat("The road goes on. ", 220))

// extend plays a script that stores about this many bytes.
func (g game) extend(size int) error {
	_, err := g.host.Commands.Extend(g.t.Context(), g.journal(), func(base projections.Journal) ([]*events.Event, error) {
		d := draft.New(base, g.host.Keys.Chance)
		for stored := 0; stored < size; stored += len(d.Added()[len(d.Added())-1].Stored()) {
			check(g.t, d.Script([]byte(longNarration)))
		}
		return d.Added(), nil
	})
	return err
}

// wantReadable holds the campaign to what a new instance reads of it from NATS.
func (g game) wantReadable(url string) {
	g.t.Helper()
	if got, want := g.on(open(g.t, instance(g.t, url))).journal().Head().Tree, g.journal().Head().Tree; got.Root() != want.Root() {
		g.t.Fatalf("a new instance reads %d events, which are not the %d stored", got.Size, want.Size)
	}
}

func TestCappedNATS(t *testing.T) {
	t.Parallel()
	for name, setCap := range map[string]func(b *broker, size int64){
		"server":  func(b *broker, size int64) { b.restart(fmt.Sprint("max_file_store: ", size), "") },
		"account": func(b *broker, size int64) { b.restart("", account(fmt.Sprint("max_file: ", size))) },
		"stream": func(b *broker, size int64) {
			must(b.jetStream().CreateOrUpdateStream(b.t.Context(), jetstream.StreamConfig{
				Name: stream.Name, Subjects: []string{"skald.>"}, Discard: jetstream.DiscardNew, DenyDelete: true, DenyPurge: true, MaxBytes: size,
			}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBroker(t, "", "")
			setCap(b, 2<<20)
			config := instance(t, b.url())
			h := open(t, config)
			g, other := newGame(t, h, events.RulesetFreeform), newGame(t, h, events.RulesetFreeform)
			check(t, g.extend(1<<20))

			before := b.journal().State.Msgs
			wantProblem(t, g.extend(1500<<10), "storage_full")
			if left := b.journal().State.Msgs - before; left > 0 {
				t.Fatalf("a refused script left %d messages", left)
			}
			check(t, h.Storage.Status().Unwritable)
			other.play(gmRoll)

			var err error
			for tries := 0; err == nil && tries < 1000; tries++ {
				_, err = other.send("GM", longNarration, "")
			}
			for tries := 0; tries < 100 && h.Storage.Status().Unwritable == nil; tries++ {
				_, err = other.send("GM", gmRoll, "")
			}
			wantProblem(t, err, "storage_full")
			wantProblem(t, h.Storage.Status().Unwritable, "storage_full")

			check(t, h.Close())
			h = open(t, config)
			eventually(t, "a new start finds it full", func() bool { return h.Storage.Status().Unwritable != nil })
			setCap(b, 8<<20)
			eventually(t, "it finds room with no write", func() bool { return h.Storage.Status().Unwritable == nil && h.Storage.Ready(t.Context()) == nil })
			check(t, g.on(h).extend(1500<<10))
			g.on(h).wantReadable(b.url())
			eventually(t, "only the journal's stream is left", func() bool { return must(b.jetStream().AccountInfo(t.Context())).Streams == 1 })
		})
	}
}

func TestCappedCluster(t *testing.T) {
	t.Parallel()
	routes := []string{process.FreeAddress(), process.FreeAddress(), process.FreeAddress()}
	var b *broker
	for i, own := range routes {
		b = newBroker(t, "max_file_store: 3MB", fmt.Sprintf("server_name: n%d\ncluster {name: c, listen: %q, routes: [nats://%s]}", i, own, strings.Join(routes, ", nats://")))
	}
	// A new instance looks for room once, and writes a message to make sure if there seems to be none. That must not be counted below.
	conn := b.jetStream().Conn()
	looked := must(conn.SubscribeSync("$JS.EVENT.ADVISORY.STREAM.DELETED." + stream.Name + "_ROOM"))
	check(t, conn.Flush())
	h := open(t, instance(t, b.url()))
	must(looked.NextMsg(time.Minute))
	g := newGame(t, h, events.RulesetFreeform)
	check(t, g.extend(1500<<10))
	before := b.journal().State.Msgs
	wantProblem(t, g.extend(1500<<10), "storage_full")
	if left := b.journal().State.Msgs - before; left > 0 {
		t.Fatalf("a refused script left %d messages", left)
	}
	g.play(gmRoll)
}

func TestAccountThatRequiresMaxBytes(t *testing.T) {
	t.Parallel()
	for limits, want := range map[string]int64{"max_file: 8MB": 8 << 20, "max_file: 8MB, disk_max_stream_bytes: 3MB": 3 << 20} {
		b := newBroker(t, "", account("max_bytes_required: true, "+limits))
		check(t, newGame(t, open(t, instance(t, b.url())), events.RulesetFreeform).extend(1<<20))
		if got := b.journal().Config.MaxBytes; got != want {
			t.Errorf("with %s the stream may hold %d bytes, want %d", limits, got, want)
		}
	}
	b := newBroker(t, "", account("max_bytes_required: true"))
	config := instance(t, b.url())
	wantRefusal(t, config, "--nats-max-size")
	config.MaxBytes = 5 << 20
	newGame(t, open(t, config), events.RulesetFreeform).play(gmRoll)
	if got := b.journal().Config.MaxBytes; got != config.MaxBytes {
		t.Errorf("the stream may hold %d bytes, want %d", got, config.MaxBytes)
	}
}

func TestSmallMessages(t *testing.T) {
	t.Parallel()
	t.Run("max_payload", func(t *testing.T) {
		t.Parallel()
		b := newBroker(t, "", "max_payload: 4096")
		g := newGame(t, open(t, instance(t, b.url())), events.RulesetFreeform)
		if size := len(g.play(longNarration).Events[0].Stored()); size < 4096 {
			t.Fatalf("an event of %d bytes fits in one message", size)
		}
		// Not even the list of its parts fits in one.
		check(t, g.extend(4<<20))
		g.wantReadable(b.url())
	})
	t.Run("max_msg_size, lowered during play", func(t *testing.T) {
		t.Parallel()
		b := newBroker(t, "", "")
		g := newGame(t, open(t, instance(t, b.url())), events.RulesetFreeform)
		b.edit(func(c *jetstream.StreamConfig) { c.MaxMsgSize = 8 << 10 })
		check(t, g.extend(100<<10))
		g.wantReadable(b.url())
	})
	t.Run("too small to use", func(t *testing.T) {
		t.Parallel()
		wantRefusal(t, instance(t, newBroker(t, "", "max_payload: 2000").url()), "max_payload")
	})
}

func TestDefiniteRefusalIsNotUnconfirmed(t *testing.T) {
	t.Parallel()
	for because, refuse := range map[string]func(b *broker){
		"sealed":       func(b *broker) { b.edit(func(c *jetstream.StreamConfig) { c.Sealed = true }) },
		"message size": func(b *broker) { b.edit(func(c *jetstream.StreamConfig) { c.MaxMsgSize = 100 }) },
		"Permissions Violation": func(b *broker) {
			b.restart("", "no_auth_user: u\n"+`authorization {users: [{user: u, password: p, permissions: {publish: {deny: "skald.>"}}}]}`)
		},
	} {
		t.Run(because, func(t *testing.T) {
			t.Parallel()
			b := newBroker(t, "", "")
			g := newGame(t, open(t, instance(t, b.url())), events.RulesetFreeform)
			refuse(b)
			eventually(t, "NATS answers", func() bool { return g.host.Storage.Ready(t.Context()) == nil })
			_, err := g.send("GM", gmRoll, "")
			if wantProblem(t, err, "write_refused"); !strings.Contains(err.Error(), because) {
				t.Fatal("the cause is not named:", err)
			}
		})
	}
}

func TestWriteThatWasNeverSentIsNotUnconfirmed(t *testing.T) {
	t.Parallel()
	b := newBroker(t, "", "")
	g := newGame(t, open(t, instance(t, b.url())), events.RulesetFreeform)
	campaign, gm := g.journal(), g.seat("GM")
	b.stop()
	eventually(t, "NATS is missed", func() bool { return g.host.Storage.Ready(t.Context()) != nil })
	var first, queued error
	send := func(into *error) func() {
		return func() {
			_, *into = g.host.Commands.Execute(t.Context(), campaign, tokens.Bearer{Seat: gm.ID}, []byte(gmRoll), "")
		}
	}
	together(send(&first), send(&queued))
	wantProblem(t, first, "journal_unavailable")
	wantProblem(t, queued, "journal_unavailable")
}

func TestFailedLoginsAreTriedAgain(t *testing.T) {
	t.Parallel()
	const right = `authorization {token: "right"}`
	b := newBroker(t, "", right)
	config := instance(t, b.url())
	config.Access.Token = "right"
	g := newGame(t, open(t, config), events.RulesetFreeform)
	b.restart("", `authorization {token: "mistyped"}`)
	eventually(t, "two logins fail", func() bool { return must(b.running.Connz(&server.ConnzOptions{State: server.ConnClosed})).Total >= 2 })
	b.restart("", right)
	eventually(t, "it logs in again", func() bool { return g.host.Storage.Ready(t.Context()) == nil })
	g.play(gmRoll)
}
