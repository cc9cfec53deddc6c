package main

import (
	"context"
	"fmt"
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
)

func (b *bench) startRelay() (send func(payload []byte), stop func()) {
	address := process.FreeAddress()
	relay := must(process.Start(process.Command(must(os.Executable()), []string{relayAddress + "=" + address, relayFolder + "=" + b.newFolder()})))
	check(relay.Await(b.ctx, "http://"+address))
	client := process.Client{URL: "http://" + address}
	send = func(payload []byte) { check(client.Call(b.ctx, http.MethodPost, "/", string(payload), "", nil)) }
	return send, func() { _ = relay.End(os.Kill) }
}

func relayRow(relay, baseline string, ratio float64) {
	fmt.Printf("| the same, by a server that only publishes | %s | %s | %.2f× | | |\n", relay, baseline, ratio)
}

func serveRelay(address string) {
	bare := durableBroker(context.Background(), os.Getenv(relayFolder))
	server := http.Server{Addr: address, ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := must(io.ReadAll(r.Body))
		must(bare.Publish(r.Context(), "bare.one", body))
		must(w.Write(body))
	})}
	check(server.ListenAndServe())
}
