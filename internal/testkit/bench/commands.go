package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// Both sides of a comparison run in turn this many times, so that a disk or a neighbour that slows down slows both.
const rounds = 10

func (b *bench) oneCommand() {
	s, bare := b.serve(b.newFolder()), durableBroker(b.ctx, b.newFolder())
	defer s.stop()
	defer bare.stop()
	relay, stopRelay := b.startRelay()
	defer stopRelay()
	gm := s.newTable()
	payload := gm.payload()
	var commands, publishes, relays sample
	for range rounds {
		for range scaled(500) {
			commands.time(func() { gm.play(nil) })
		}
		for range scaled(500) {
			publishes.time(func() { must(bare.Publish(b.ctx, "bare.one", payload)) })
		}
		for range scaled(500) {
			relays.time(func() { relay(payload) })
		}
	}
	r := ratio(commands.median(), publishes.median())
	b.row("one command over HTTP, median", brief(commands.median()), brief(publishes.median()), r, "at most 2.5×", r <= 2.5)
	relayRow(brief(relays.median()), brief(publishes.median()), ratio(relays.median(), publishes.median()))
}

func (b *bench) manyTables() {
	s, bare := b.serve(b.newFolder()), durableBroker(b.ctx, b.newFolder())
	defer s.stop()
	defer bare.stop()
	relay, stopRelay := b.startRelay()
	defer stopRelay()
	tables, subjects := make([]*seat, 64), make([]string, 64)
	for i := range tables {
		tables[i], subjects[i] = s.newTable(), fmt.Sprint("bare.", i)
	}
	payload := tables[0].payload()
	s.awaitScrub()
	var commands, publishes, relays float64
	for range rounds / 2 {
		commands += rate(len(tables), func(i int) { tables[i].play(nil) }) / (rounds / 2)
		// Skald writes the last of its projections meanwhile, which would slow the baseline.
		time.Sleep(scaled(1200 * time.Millisecond))
		publishes += rate(len(tables), func(i int) { must(bare.Publish(b.ctx, subjects[i], payload)) }) / (rounds / 2)
		relays += rate(len(tables), func(int) { relay(payload) }) / (rounds / 2)
	}
	r := commands / publishes
	b.row("64 tables writing at once", fmt.Sprintf("%.0f/s", commands), fmt.Sprintf("%.0f/s", publishes), r, "at least 0.6×", r >= 0.6)
	relayRow(fmt.Sprintf("%.0f/s", relays), fmt.Sprintf("%.0f/s", publishes), relays/publishes)
}

// rate returns how many times a second some writers together get through write.
func rate(writers int, write func(writer int)) float64 {
	var done atomic.Int64
	var all sync.WaitGroup
	start := time.Now()
	for writer := range writers {
		all.Go(func() {
			for time.Since(start) < scaled(3*time.Second) {
				write(writer)
				done.Add(1)
			}
		})
	}
	all.Wait()
	return float64(done.Load()) / time.Since(start).Seconds()
}

func (b *bench) idle() {
	s := b.serve(b.newFolder(), "--demo")
	defer s.stop()
	s.awaitScrub()
	time.Sleep(scaled(5 * time.Second))
	resident := s.resident()
	b.row("idle with the demo, resident memory", megabytes(resident), "", 0, "under 60 MB", resident < 60*megabyte)
}
