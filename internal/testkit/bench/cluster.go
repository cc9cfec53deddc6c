package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/skald-journal/skald/internal/testkit/process"
)

const clusterSize = 3

// startCluster runs nats-server processes on loopback, with the settings that the docs give. It returns their URLs.
func (b *bench) startCluster() (urls string, stop func()) {
	module := strings.TrimSpace(string(must(exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output())))
	program, password := must(process.Build(process.NATS, b.root)), "p"+rand.Text()
	var peers, routes, clients, monitors []string
	for i := range clusterSize {
		peers, monitors = append(peers, process.FreeAddress()), append(monitors, process.FreeAddress())
		routes = append(routes, strconv.Quote("nats://route:"+password+"@"+peers[i]))
	}
	var nodes []*process.Process
	for i, peer := range peers {
		address := process.FreeAddress()
		clients = append(clients, "nats://skald:"+password+"@"+address)
		nodes = append(nodes, must(process.Start(process.Command(program, []string{
			fmt.Sprint("NATS_NAME=nats-", i+1), "NATS_STORE=" + strconv.Quote(b.newFolder()), "NATS_ROUTES=[" + strings.Join(routes, ",") + "]",
			"NATS_LISTEN=" + strconv.Quote(address), "NATS_CLUSTER_LISTEN=" + strconv.Quote(peer), "NATS_MONITOR=" + strconv.Quote(monitors[i]),
			"NATS_PASSWORD=" + password, "NATS_ROUTE_PASSWORD=" + password,
		}, "--config", filepath.Join(module, "docs", "cluster", "nats.conf")))))
	}
	for i, node := range nodes {
		check(node.Await(b.ctx, "http://"+monitors[i]+"/healthz"))
	}
	return strings.Join(clients, ","), func() {
		for _, node := range nodes {
			_ = node.End(os.Kill)
		}
	}
}

// clusteredBroker is durableBroker on a cluster that is running.
func clusteredBroker(ctx context.Context, urls string) broker {
	conn := must(nats.Connect(urls))
	bare := broker{JetStream: must(jetstream.New(conn)), url: urls, stop: conn.Close}
	bare.makeStream(ctx, clusterSize)
	return bare
}

func (b *bench) manyTablesOnACluster() {
	urls, stop := b.startCluster()
	defer stop()
	s := b.serve(b.newFolder(), "--nats", urls)
	defer s.stop()
	relay, stopRelay := b.startRelay(relayCluster + "=" + urls)
	defer stopRelay()
	play, payload := s.newTables()
	rates := ratesInTurn(play, func(int) { relay(payload) })
	b.aside("64 tables on a three-node cluster, against a server that only publishes to it", perSecond(rates[0]), perSecond(rates[1]), rates[0]/rates[1])
}
