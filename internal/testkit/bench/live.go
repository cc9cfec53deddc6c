package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

const (
	viewersPerTable = 5
	commandEvery    = 2 * time.Second
)

// liveViewers times each command from when it was due to be sent, so that a server which holds up its senders is not flattered.
func (b *bench) liveViewers() {
	s := b.serve(b.newFolder())
	defer s.stop()
	ctx, hangUp := context.WithCancel(b.ctx)
	defer hangUp()
	tables, commands := make([]*seat, scaled(1000)), max(scaled(15), 2)
	var start atomic.Pointer[time.Time]
	due := func(table, command int) time.Time {
		return start.Load().Add(time.Duration(command)*commandEvery + commandEvery*time.Duration(table)/time.Duration(len(tables)))
	}
	var mu sync.Mutex // guards delays
	var delays sample
	var viewers, senders sync.WaitGroup
	for i := range tables {
		var first receipt
		tables[i] = s.newTable()
		tables[i].play(&first)
		for range viewersPerTable {
			opened := make(chan struct{})
			viewers.Go(func() {
				check(tables[i].Follow(ctx, fmt.Sprint("stored=true&after=", first.Seq), func() { close(opened) }, func(seq uint64) bool {
					command := int(seq-first.Seq) - 1
					delay := time.Since(due(i, command))
					mu.Lock()
					defer mu.Unlock()
					delays = append(delays, delay)
					return command < commands-1
				}))
			})
			<-opened
		}
	}
	// The viewers' own collector would add its pauses to their delays.
	debug.FreeOSMemory()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	resident := peak(time.Second/2, s.resident)
	start.Store(new(time.Now().Add(time.Second)))
	for i, table := range tables {
		senders.Go(func() {
			for command := range commands {
				time.Sleep(time.Until(due(i, command)))
				table.play(nil)
			}
		})
	}
	senders.Wait()
	viewers.Wait()
	work, slow, most := fmt.Sprintf("%d tables, %d viewers each", len(tables), viewersPerTable), delays.quantile(0.99), resident()
	b.row(work+": 99% delivered within", brief(slow), "", 0, "100 ms", slow <= 100*time.Millisecond)
	b.row(work+": peak resident memory", megabytes(most), "", 0, "under 600 MB", most < 600*megabyte)
}
