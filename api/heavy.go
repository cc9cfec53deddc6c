package api

import (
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
