package api

import (
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// A body may be of any length, but must come at this many bytes a second, give or take stallLimit.
const slowestBody = 2000

// pace keeps a slow body from holding its connection for ever.
func pace(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Request().ContentLength != 0 {
			// The server looks at its own request's body once the handler is done, so only a copy gets another.
			request := *c.Request()
			body := &pacedBody{ReadCloser: request.Body, control: http.NewResponseController(c.Response().Writer), credit: stallLimit}
			// This first deadline is for the server's own reading of a body that no handler wants.
			body.allow(time.Now())
			request.Body = body
			c.SetRequest(&request)
		}
		return next(c)
	}
}

// A pacedBody spends its credit while it waits for bytes, and earns it back as they come.
type pacedBody struct {
	io.ReadCloser
	control *http.ResponseController
	credit  time.Duration
	err     error
}

func (b *pacedBody) allow(from time.Time) {
	_ = b.control.SetReadDeadline(from.Add(b.credit)) // Not every connection has deadlines.
}

func (b *pacedBody) Read(into []byte) (n int, err error) {
	// After the body's end the server watches the connection, and a deadline would cancel the request.
	if b.err != nil {
		return 0, b.err
	}
	start := time.Now()
	b.allow(start)
	n, b.err = b.ReadCloser.Read(into)
	b.credit = min(stallLimit, b.credit-time.Since(start)+time.Duration(n)*time.Second/slowestBody)
	return n, b.err
}
