package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/oklog/ulid/v2"
	bolt "go.etcd.io/bbolt"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/server/stream"
)

const (
	rebuiltCampaigns = 100
	putsPerWrite     = 1000
)

func (b *bench) rebuild() {
	data := b.newFolder()
	defer os.RemoveAll(data)
	total := b.fillStream(filepath.Join(data, "journal"), scaled(10_000))
	var skald, bare sample
	var heap float64
	for range 2 {
		bare.time(func() { b.bareRebuild(filepath.Join(data, "journal"), total) })
		check(os.RemoveAll(filepath.Join(data, "projections.db")))
		debug.FreeOSMemory()
		most := peak(5*time.Millisecond, heapSize)
		skald.time(func() {
			if rebuilt := must(host.Rebuild(b.ctx, host.Config{Data: data})); rebuilt.Events != uint64(total) {
				panic(fmt.Sprintf("%d of %d events were rebuilt", rebuilt.Events, total))
			}
		})
		heap = max(heap, most())
	}
	work, r := fmt.Sprintf("rebuild of %d events", total), ratio(skald.quantile(0), bare.quantile(0))
	b.row(work+", best of 2", brief(skald.quantile(0)), brief(bare.quantile(0)), r, "at most 2×", r <= 2)
	b.row("the same: peak heap, NATS's and garbage included", megabytes(heap), "", 0, "under 300 MB", heap < 300*megabyte)
}

func heapSize() float64 {
	read := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/unused:bytes"}}
	metrics.Read(read)
	return float64(read[0].Value.Uint64() + read[1].Value.Uint64())
}

// fillStream writes a journal as play would: one message a command, the campaigns taking turns. It skips the fsyncs.
func (b *bench) fillStream(dir string, size int) (total int) {
	unsynced := startBroker(natsserver.Options{StoreDir: dir, Host: "127.0.0.1", Port: -1})
	defer unsynced.stop()
	opened := must(stream.Open(b.ctx, stream.Config{URL: unsynced.url, Log: slog.Default()}))
	defer opened.Close()
	ids, last := make([]string, rebuiltCampaigns), make([]uint64, rebuiltCampaigns)
	for i := range ids {
		ids[i] = ulid.Make().String()
	}
	var tree merkle.Tree
	var body []byte
	for _, e := range play(chance.Seeded(1, "key"), 1, size).Added() {
		tree, _ = tree.Append(e.Leaf())
		if body = append(append(body, e.Stored()...), '\n'); e.Seq < e.Last {
			continue
		}
		for i, id := range ids {
			m := stream.Message{Kind: stream.Commands, Campaign: id, Body: body, Size: tree.Size, Root: tree.Root()}
			last[i] = must(opened.Append(b.ctx, m, last[i]))[0]
		}
		body = nil
	}
	return int(tree.Size) * len(ids)
}

// bareRebuild consumes the stream, decodes each event with encoding/json, and puts it in bbolt under a rising key.
func (b *bench) bareRebuild(dir string, total int) {
	bare, path := startBroker(natsserver.Options{StoreDir: dir, DontListen: true, SyncAlways: true}), filepath.Join(b.root, "bare.db")
	defer bare.stop()
	defer os.Remove(path)
	db := must(bolt.Open(path, 0o600, &bolt.Options{InitialMmapSize: 1 << 30}))
	defer db.Close()
	consumer := must(bare.OrderedConsumer(b.ctx, stream.Name, jetstream.OrderedConsumerConfig{FilterSubjects: []string{"skald.campaign.>"}}))
	messages := must(consumer.Messages(jetstream.PullMaxMessages(2000)))
	defer messages.Stop()
	for done := 0; done < total; {
		check(db.Update(func(tx *bolt.Tx) error {
			bucket := must(tx.CreateBucketIfNotExists([]byte("events")))
			bucket.FillPercent = 1
			for until := min(done+putsPerWrite, total); done < until; {
				for line := range bytes.Lines(must(messages.Next()).Data()) {
					e := events.Event{Data: new(json.RawMessage)}
					check(json.Unmarshal(line, &e))
					done++
					check(bucket.Put(binary.BigEndian.AppendUint64(nil, uint64(done)), line))
				}
			}
			return nil
		}))
	}
}
