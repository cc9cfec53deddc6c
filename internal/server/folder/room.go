package folder

import (
	"errors"
	"io"
	"os"

	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/problem"
)

// CheckRoom refuses a write of this many bytes if it would leave less than MinFree.
func (f Folder) CheckRoom(needed uint64) error {
	if free, err := durable.Free(f.Dir); err == nil && free < f.MinFree+needed {
		return problem.Unavailable.New("storage_full", "The server's disk is nearly full, with %d MB free. Nothing was stored: free some space and try again.", free>>20)
	}
	return nil
}

// Spool copies an upload of any size into the data folder, for as long as there is room. The caller calls remove when it is done.
func (f Folder) Spool(upload io.Reader) (file *io.SectionReader, remove func(), err error) {
	if err := os.MkdirAll(f.Path(spoolFolder), 0o700); err != nil {
		return nil, nil, err
	}
	spooled, err := os.CreateTemp(f.Path(spoolFolder), "")
	if err != nil {
		return nil, nil, err
	}
	remove = func() {
		_ = spooled.Close()
		_ = os.Remove(spooled.Name())
	}
	const step = 1 << 20
	var size, copied int64
	for ; err == nil; size += copied {
		if err = f.CheckRoom(step); err == nil {
			copied, err = io.CopyN(spooled, upload, step)
		}
	}
	if errors.Is(err, io.EOF) {
		return io.NewSectionReader(spooled, 0, size), remove, nil
	}
	remove()
	if _, isDisk := errors.AsType[*os.PathError](err); !isDisk && problem.From(err) == nil {
		err = problem.Malformed.New("body_cut_short", "The request's body did not arrive whole. Send it again.")
	}
	return nil, nil, err
}
