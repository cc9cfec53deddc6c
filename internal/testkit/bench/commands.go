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
	r := ratio(commands.median(), relays.median())
	b.row("one command over HTTP, median, against a server that only publishes", brief(commands.median()), brief(relays.median()), r, "at most 1.3×", r <= 1.3)
	b.aside("the same, against a bare publish", brief(commands.median()), brief(publishes.median()), ratio(commands.median(), publishes.median()))
}

func (b *bench) manyTables() {
	s, bare := b.serve(b.newFolder()), durableBroker(b.ctx, b.newFolder())
	defer s.stop()
	defer bare.stop()
	relay, stopRelay := b.startRelay()
	defer stopRelay()
	play, payload := s.newTables()
	rates := ratesInTurn(play, func(int) { relay(payload) }, func(table int) { must(bare.Publish(b.ctx, fmt.Sprint("bare.", table), payload)) })
	r := rates[0] / rates[1]
	b.row("64 tables writing at once, against a server that only publishes", perSecond(rates[0]), perSecond(rates[1]), r, "at least 0.75×", r >= 0.75)
	b.aside("the same, against a bare publish", perSecond(rates[0]), perSecond(rates[2]), rates[0]/rates[2])
}

const tablesAtOnce = 64

// newTables returns what has one of the tables play, and as many bytes as that stores.
func (s server) newTables() (play func(table int), payload []byte) {
	tables := make([]*seat, tablesAtOnce)
	for i := range tables {
		tables[i] = s.newTable()
	}
	payload = tables[0].payload()
	s.awaitScrub()
	return func(table int) { tables[table].play(nil) }, payload
}

// ratesInTurn returns the rate of Skald's write, and then that of each baseline's.
func ratesInTurn(writes ...func(table int)) []float64 {
	rates := make([]float64, len(writes))
	for range rounds / 2 {
		for i, write := range writes {
			if rates[i] += rate(tablesAtOnce, write) / (rounds / 2); i == 0 {
				// Skald writes the last of its projections meanwhile, which would slow the baseline.
				time.Sleep(scaled(1200 * time.Millisecond))
			}
		}
	}
	return rates
}

func perSecond(rate float64) string { return fmt.Sprintf("%.0f/s", rate) }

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
