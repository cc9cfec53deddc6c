package host_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/internal/server/upkeep"
)

func wantRefusal(t *testing.T, c host.Config, because string) {
	t.Helper()
	if h, err := host.Open(t.Context(), c); err == nil {
		t.Fatal("it opened", h.Close())
	} else if !strings.Contains(err.Error(), because) {
		t.Fatalf("got %q, want %q", err, because)
	}
}

func TestStreamThatCouldForgetIsRefused(t *testing.T) {
	url := external(t, server.Options{})
	conn := must(nats.Connect(url))
	defer conn.Close()
	must(must(jetstream.New(conn)).CreateStream(t.Context(), jetstream.StreamConfig{
		Name: stream.Name, Subjects: []string{"skald.>"}, Discard: jetstream.DiscardNew, DenyDelete: true, DenyPurge: true, MaxAge: time.Hour,
	}))
	wantRefusal(t, instance(t, url), "max_age must be 0")
}

func TestDeletedStreamIsNamedAndMended(t *testing.T) {
	t.Parallel()
	config := instance(t, external(t, server.Options{}))
	g := newGame(t, open(t, config), events.RulesetFreeform)
	g.play(gmRoll)
	want := answers(g.journal())
	conn := must(nats.Connect(config.NATS))
	defer conn.Close()
	check(t, must(jetstream.New(conn)).DeleteStream(t.Context(), stream.Name))
	if err := g.host.Storage.Ready(t.Context()); err == nil || !strings.Contains(err.Error(), "restart Skald and run skald repair") {
		t.Fatal("without a stream, readiness is", err)
	}
	check(t, g.host.Close())
	g = g.on(open(t, config))
	must(g.host.Upkeep.Repair(t.Context(), upkeep.Repair{}))
	wantSameAnswers(t, "after the repair", g.journal(), want)
	g.play(gmRoll)
}

// In a cluster each try at a consumer may take seconds.
func TestReadingWithoutAConsumerDoesNotKeepAskingForOne(t *testing.T) {
	t.Parallel()
	url := external(t, server.Options{})
	conn := must(nats.Connect(url))
	defer conn.Close()
	made := must(must(jetstream.New(conn)).CreateStream(t.Context(), jetstream.StreamConfig{
		Name: stream.Name, Subjects: []string{"skald.>"}, Discard: jetstream.DiscardNew, DenyDelete: true, DenyPurge: true, MaxConsumers: 1,
	}))
	must(made.CreateConsumer(t.Context(), jetstream.ConsumerConfig{Durable: "the-only-one"}))
	j := must(stream.Open(t.Context(), stream.Config{URL: url, Log: slog.New(slog.DiscardHandler)}))
	defer j.Close()
	const messages = 30
	for range messages {
		must(j.Add(t.Context(), stream.Message{Kind: stream.Token}))
	}
	asked, read := must(conn.SubscribeSync("$JS.API.CONSUMER.CREATE.>")), 0
	check(t, conn.Flush())
	check(t, j.Read(t.Context(), 0, messages, func(stream.Message) error { read++; return nil }))
	check(t, conn.Flush())
	if tries, _, _ := asked.Pending(); read != messages || tries != 1 {
		t.Fatalf("%d messages were read, with %d tries at a consumer", read, tries)
	}
}

func TestFolderKeepsToItsJournal(t *testing.T) {
	url := external(t, server.Options{})
	shared, own := instance(t, url), host.Config{Data: t.TempDir()}
	check(t, open(t, shared).Close())
	check(t, open(t, own).Close())
	shared.NATS, own.NATS = "", url
	wantRefusal(t, shared, "--nats")
	wantRefusal(t, own, "skald backup")
}

func TestTLSAndCredentials(t *testing.T) {
	key, certFile, keyFile := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), filepath.Join(t.TempDir(), "cert"), filepath.Join(t.TempDir(), "key")
	own := &x509.Certificate{IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	check(t, os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, own, own, key.Public(), key))}), 0o600))
	check(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}), 0o600))
	tls := must(server.GenTLSConfig(&server.TLSConfigOpts{CertFile: certFile, KeyFile: keyFile, CaFile: certFile, Verify: true}))
	config := instance(t, external(t, server.Options{TLSConfig: tls, TLSTimeout: 30, Authorization: "a token"}))

	wantRefusal(t, config, "certificate")
	config.Access = stream.Access{CA: certFile, Cert: certFile, CertKey: keyFile}
	wantRefusal(t, config, "Authorization Violation")
	config.Access.Token = "a token"
	newGame(t, open(t, config), events.RulesetFreeform).play(gmRoll)
}

func TestNoRoom(t *testing.T) {
	t.Run("on the folder's disk", func(t *testing.T) {
		config := host.Config{Data: t.TempDir()}
		h := open(t, config)
		g := newGame(t, h, events.RulesetFreeform)
		first := must(g.send("GM", gmRoll, "k"))
		check(t, h.Close())
		config.MinFree = 1 << 60
		g = g.on(open(t, config))
		_, err := g.send("GM", gmRoll, "")
		wantProblem(t, err, "storage_full")
		if again := must(g.send("GM", gmRoll, "k")); stored(again.Events) != stored(first.Events) {
			t.Fatal("a resend, which needs no room, got other events")
		}
	})
	t.Run("in NATS", func(t *testing.T) {
		g := newGame(t, open(t, instance(t, external(t, server.Options{JetStreamMaxStore: 50_000, JetStreamMaxMemory: 1 << 20}))), events.RulesetFreeform)
		var err error
		seq := g.state().Seq
		for ; err == nil && seq < 1000; seq++ {
			_, err = g.send("GM", gmRoll, "")
		}
		if wantProblem(t, err, "storage_full"); g.state().Seq != seq-1 {
			t.Fatalf("the campaign ends at %d, and %d was refused", g.state().Seq, seq)
		}
	})
}
