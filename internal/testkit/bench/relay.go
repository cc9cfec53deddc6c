package main

import (
	"context"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/skald-journal/skald/internal/testkit/process"
)

// A relay is the least that any HTTP server over JetStream must do: it publishes each body, and sends it back.
// It is this program, started again with these variables.
const (
	relayAddress = "BENCH_RELAY_ADDRESS"
	relayFolder  = "BENCH_RELAY_FOLDER"
	// relayCluster has the URLs of a cluster to publish to, in place of an embedded server.
	relayCluster = "BENCH_RELAY_CLUSTER"
)

func (b *bench) startRelay(env ...string) (send func(payload []byte), stop func()) {
	address := process.FreeAddress()
	relay := must(process.Start(process.Command(must(os.Executable()), append(env, relayAddress+"="+address, relayFolder+"="+b.newFolder()))))
	check(relay.Await(b.ctx, "http://"+address))
	client := process.Client{URL: "http://" + address}
	send = func(payload []byte) { check(client.Call(b.ctx, http.MethodPost, "/", string(payload), "", nil)) }
	return send, func() { _ = relay.End(os.Kill) }
}

func serveRelay(address string) {
	var bare broker
	if urls := os.Getenv(relayCluster); urls != "" {
		bare = clusteredBroker(context.Background(), urls)
	} else {
		bare = durableBroker(context.Background(), os.Getenv(relayFolder))
	}
	server := http.Server{Addr: address, ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := must(io.ReadAll(r.Body))
		must(bare.Publish(r.Context(), "bare.one", body))
		must(w.Write(body))
	})}
	check(server.ListenAndServe())
}
