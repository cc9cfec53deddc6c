package api

import (
	"bufio"
	"context"
	"io"
	"net/http"

	"github.com/skald-journal/skald/internal/heavy"
)

// queued makes a route's work a job of the server's queue. It stops when its caller leaves.
func (r route) queued() route {
	handle := r.handle
	r.handle = func(c *call) error {
		ctx, done, err := c.queue.Join(c.ctx(), c.campaign, c.seat.ID, r.method == http.MethodPost)
		if err != nil {
			return err
		}
		defer done()
		if c.SetRequest(c.Request().WithContext(ctx)); c.view != nil {
			c.view = c.view.WithContext(ctx)
		}
		return handle(c)
	}
	return r
}

// download sends a file as it is made. While it waits for its caller, other jobs run.
func (c *call) download(mediaType, name string, write func(io.Writer) error) error {
	c.Response().Header().Set("Content-Type", mediaType)
	c.attach(name)
	out := bufio.NewWriterSize(resting{c}, 64<<10)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}

type resting struct{ *call }

func (r resting) Write(bytes []byte) (int, error) {
	heavy.Rest(r.ctx())
	return r.Response().Write(bytes)
}

// checked is a file that a job reads in its turns.
type checked struct {
	file io.ReaderAt
	ctx  context.Context
}

func (c checked) ReadAt(into []byte, offset int64) (int, error) {
	if err := heavy.Check(c.ctx); err != nil {
		return 0, err
	}
	return c.file.ReadAt(into, offset)
}
