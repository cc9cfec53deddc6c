package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/skald-journal/skald/internal/testkit/process"
)

// A server is the real binary with its default settings, but for the rate limit.
type server struct {
	*bench
	*process.Process
	owner process.Client
}

func (b *bench) serve(data string, args ...string) server {
	address := process.FreeAddress()
	s := server{bench: b, owner: process.Client{URL: "http://" + address, Token: rand.Text()}}
	s.Process = must(process.Start(process.Command(b.skald, []string{"SKALD_OWNER_TOKEN=" + s.owner.Token},
		append([]string{"serve", "--data", data, "--listen", address, "--rate-limit", "0"}, args...)...)))
	check(s.Await(b.ctx, s.owner.URL+"/readyz"))
	return s
}

func (s server) stop() { _ = s.End(os.Interrupt) }

func (s server) resident() float64 {
	return must(s.owner.Metric(s.ctx, "process_resident_memory_bytes"))
}

// awaitScrub waits for the check that follows each start, so that it does not fall on one side of a comparison.
func (s server) awaitScrub() {
	for _, err := s.owner.Metric(s.ctx, "skald_last_scrub_timestamp_seconds"); err != nil; _, err = s.owner.Metric(s.ctx, "skald_last_scrub_timestamp_seconds") {
		check(s.ctx.Err())
		time.Sleep(200 * time.Millisecond)
	}
}

// A seat sends commands to one campaign.
type seat struct {
	*bench
	process.Client
	sent int
}

func (s server) seat(id, token string) *seat {
	return &seat{bench: s.bench, Client: process.Client{URL: s.owner.URL + "/api/v1/campaigns/" + id, Token: token}}
}

func (s server) newTable() *seat {
	var made struct{ ID, Token string }
	check(s.owner.Call(s.ctx, http.MethodPost, "/api/v1/campaigns", `{"title":"The Bench","ruleset":"thews"}`, "", &made))
	return s.seat(made.ID, made.Token)
}

type receipt struct {
	Seq    uint64
	Events []json.RawMessage
}

// send sends a command with an idempotency key, as a page does, and decodes the answer unless into is nil.
func (s *seat) send(command string, into any) {
	check(s.Call(s.ctx, http.MethodPost, "/commands", command, rand.Text(), into))
}

// play sends a narration and a roll of server dice in turn.
func (s *seat) play(into any) {
	if s.sent++; s.sent%2 == 0 {
		s.send(`{"type":"narrate","text":"The torches gutter, and something long slides off the altar steps into the flooded nave."}`, into)
	} else {
		s.send(fmt.Sprintf(`{"type":"roll","dice":"2d6+1","for":"keeping her footing","nonce":%q}`, rand.Text()), into)
	}
}

// payload returns as many bytes as the commands of play store, on average.
func (s *seat) payload() []byte {
	var first, second receipt
	s.play(&first)
	s.play(&second)
	return make([]byte, (len(first.Events[0])+len(second.Events[0]))/2)
}

// A broker is NATS alone, in this process, as Skald embeds it.
type broker struct {
	jetstream.JetStream
	url  string
	stop func()
}

func startBroker(options natsserver.Options) broker {
	options.JetStream, options.NoSigs, options.JetStreamMaxStore = true, true, 1<<60
	embedded := must(natsserver.NewServer(&options))
	if embedded.Start(); !embedded.ReadyForConnections(time.Minute) {
		panic("NATS did not start")
	}
	conn := must(nats.Connect("", nats.InProcessServer(embedded)))
	return broker{JetStream: must(jetstream.New(conn)), url: embedded.ClientURL(), stop: func() {
		conn.Close()
		embedded.Shutdown()
		embedded.WaitForShutdown()
	}}
}

func durableBroker(ctx context.Context, dir string) broker {
	bare := startBroker(natsserver.Options{StoreDir: dir, DontListen: true, SyncAlways: true})
	bare.makeStream(ctx, 1)
	return bare
}

func (b broker) makeStream(ctx context.Context, replicas int) {
	must(b.CreateStream(ctx, jetstream.StreamConfig{Name: "BARE", Subjects: []string{"bare.>"}, Storage: jetstream.FileStorage, Replicas: replicas}))
}
