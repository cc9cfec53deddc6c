package verify

import (
	"errors"
	"io"
	"iter"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/archive"
)

// batchBytes is how much is handed from one core to the other at a time.
const batchBytes = 128 << 10

// located is an event and where it begins in the archive.
type located struct {
	*events.Event
	offset int64
}

type batch struct {
	events []located
	err    error
}

// decoded yields an archive's events, and then any fault in its form. Decoding
// is about half the work, so it runs ahead on another core.
func decoded(reader *archive.Reader) iter.Seq2[located, error] {
	return func(yield func(located, error) bool) {
		batches, stop := make(chan batch, 4), make(chan struct{})
		go decodeAhead(reader, batches, stop)
		defer func() {
			close(stop)
			for range batches { // The file must not be read once this returns.
			}
		}()
		for next := range batches {
			for _, e := range next.events {
				if !yield(e, nil) {
					return
				}
			}
			if next.err != nil && !errors.Is(next.err, io.EOF) {
				yield(located{}, next.err)
			}
		}
	}
}

// Load adds an archive's events to a journal, and checks only their form and order.
func Load(file *io.SectionReader, journal *projections.Memory) error {
	reader, err := archive.NewReader(fromStart(file))
	if err != nil {
		return err
	}
	for e, err := range decoded(reader) {
		if err == nil {
			err = guarded(e.Seq, func() error { return journal.Add(e.Event) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func decodeAhead(reader *archive.Reader, batches chan<- batch, stop <-chan struct{}) {
	defer close(batches)
	for count := uint64(0); ; {
		next := readBatch(reader, count)
		count += uint64(len(next.events))
		select {
		case batches <- next:
		case <-stop:
			return
		}
		if next.err != nil {
			return
		}
	}
}

func readBatch(reader *archive.Reader, before uint64) (next batch) {
	for size := 0; size < batchBytes; {
		seq := before + uint64(len(next.events)) + 1
		line, err := reader.Next()
		var e *events.Event
		if err == nil {
			e, err = events.Decode(line.Stored)
		}
		switch {
		case err == nil:
			next.events, size = append(next.events, located{e, line.Offset}), size+len(line.Stored)
			continue
		case errors.Is(err, io.EOF):
			next.err = io.EOF
		case seq > reader.Header.Events:
			next.err = fault(0, malformed, "line %d: %v", seq+1, err)
		default:
			next.err = fault(seq, malformed, "line %d: %v", seq+1, err)
		}
		break
	}
	return next
}
