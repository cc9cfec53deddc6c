// Package allocated measures work by the memory that it asks for, which unlike time is the same on a busy machine.
// A test that uses it must not be parallel.
package allocated

import (
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
)

// Bytes returns how many bytes were allocated while work ran.
func Bytes(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// AtMost fails the test if work allocates more bytes. The race detector empties pools at random, so under it the work only runs.
func AtMost(t testing.TB, most uint64, what string, work func()) {
	t.Helper()
	if spent := Bytes(work); spent > most && !underRaceDetector() {
		t.Errorf("%s allocated %d bytes, which is over %d", what, spent, most)
	}
}

func underRaceDetector() bool {
	info, known := debug.ReadBuildInfo()
	return known && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
