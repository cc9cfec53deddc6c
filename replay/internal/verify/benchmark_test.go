package verify_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/replay"
)

// heapWatcher notes the largest live heap at a few points while a file is read.
type heapWatcher struct {
	*os.File
	step       int64
	next, peak atomic.Int64
}

func (w *heapWatcher) ReadAt(buffer []byte, offset int64) (int, error) {
	if offset >= w.next.Load() {
		w.next.Add(w.step)
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		w.peak.Store(max(w.peak.Load(), int64(stats.HeapAlloc)))
	}
	return w.File.ReadAt(buffer, offset)
}

// BenchmarkVerify verifies 100,000 events from a file: a random game of On Mighty Thews, and
// narration of two lengths, to show that the live heap does not follow the size of the text.
func BenchmarkVerify(b *testing.B) {
	const size = 100_000
	b.Run("game", func(b *testing.B) {
		benchmarkFile(b, func(h *host) {
			table := randomgame.NewTable(1, "thews")
			for table.Tidy = true; h.State().Seq < size; {
				must(0, table.Play(h.Draft, 100))
			}
		})
	})
	for _, length := range []int{100, 2000} {
		b.Run(fmt.Sprint("narration of ", length), func(b *testing.B) {
			benchmarkFile(b, func(h *host) {
				h.send("", `{"type":"campaign.create","title":"Long","ruleset":"freeform"}`)
				for h.State().Seq < size {
					h.send("GM", `{"type":"narrate","text":"`+strings.Repeat("wave.", length/5)+`"}`)
				}
			})
		})
	}
}

func benchmarkFile(b *testing.B, play func(*host)) {
	archive := must(os.Create(filepath.Join(b.TempDir(), "archive.jsonl")))
	defer archive.Close()
	func() {
		h := newHost(b, 1)
		play(h)
		must(0, replay.Export(archive, h.View(h.State().GM().Viewer()), h.checkpoint()))
	}()
	length := must(archive.Seek(0, io.SeekCurrent))
	watcher := &heapWatcher{File: archive, step: length / 20}
	wantOK(b, replay.Verify(io.NewSectionReader(watcher, 0, length), nil))
	for b.Loop() {
		wantOK(b, replay.Verify(io.NewSectionReader(archive, 0, length), nil))
	}
	b.ReportMetric(float64(length)/1e6, "file-MB")
	b.ReportMetric(float64(watcher.peak.Load())/1e6, "live-heap-MB")
}
