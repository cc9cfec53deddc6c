package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets a heap double between collections. That suits a small one, but a
// long import is built in memory, and would take twice what it needs.
const (
	largeHeap                        = 128 << 20
	smallHeapGrowth, largeHeapGrowth = 100, 20
)

// limitHeapGrowth sets the collector's pace again after each collection, unless the environment has set it.
func limitHeapGrowth() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() > largeHeap {
		debug.SetGCPercent(largeHeapGrowth)
	} else {
		debug.SetGCPercent(smallHeapGrowth)
	}
	runtime.AddCleanup(new(*int), func(struct{}) { limitHeapGrowth() }, struct{}{})
}
