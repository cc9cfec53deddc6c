package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

const (
	mediaEventStream = "text/event-stream"
	heartbeat        = 10 * time.Second
	// A reader that takes no more for this long is dropped. It can resume from where it was.
	stallLimit = 20 * time.Second
)

type liveQuery struct {
	After   uint64 `query:"after" doc:"The seq to go on from, if there is no Last-Event-ID."`
	Witness bool   `query:"witness" doc:"This player's page answers each roll.declared that names its seat, with roll.witness."`
	storedQuery
}

// A feed pulls from the journal at its reader's pace, so a slow reader holds no queue.
type feed struct {
	*call
	liveQuery
	control *http.ResponseController
}

func (c *call) live(query liveQuery) (err error) {
	if last := c.Request().Header.Get("Last-Event-ID"); last != "" {
		if query.After, err = strconv.ParseUint(last, 10, 63); err != nil {
			return problem.Malformed.New("bad_parameter", "Last-Event-ID must be an event's seq, not %.40q.", last)
		}
	}
	switch {
	case c.Archive != nil:
		return errArchive
	case query.After > c.view.State.Seq:
		return problem.Conflict.New("ahead_of_journal", "You have seen event %d, but the journal ends at %d. The host has lost or rewritten its end.", query.After, c.view.State.Seq)
	case query.Witness && c.seat.Role == events.Player:
		defer c.parts.Presence.Attend(c.campaign, c.seat.ID)()
	}
	c.metrics.feeds.Inc()
	defer c.metrics.feeds.Dec()
	c.Response().Header().Set("Content-Type", mediaEventStream)
	c.Response().Header().Set("X-Accel-Buffering", "no")
	c.Response().WriteHeader(http.StatusOK)
	f := feed{call: c, liveQuery: query, control: http.NewResponseController(c.Response().Writer)}
	// Whatever ends a feed, its reader connects again and is told why if that fails.
	if err := f.follow(); err != nil {
		c.Log.Debug("a live feed ended", "campaign", c.campaign, "error", err)
	}
	return nil
}

func (f *feed) follow() error {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for first := true; ; first = false {
		changed := f.stored.Changed()
		// The campaign may since have been found damaged.
		if _, err := f.parts.Storage.Held(f.campaign); err != nil {
			return err
		}
		f.view = projections.NewView(f.stored, f.seat.Viewer())
		if seat, _ := f.view.State.FindSeat(f.seat.ID); !f.owner && (seat.Revoked || seat.Issue != f.seat.Issue) {
			return nil
		}
		if err := f.send(first); err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ticker.C:
		case <-f.Stopping:
			return nil
		case <-f.ctx().Done():
			return nil
		}
	}
}

func (f *feed) send(first bool) error {
	if !first && f.After >= f.view.State.Seq {
		return f.flush(": still here\n\n")
	}
	for e, err := range f.view.Events(f.After) {
		var data []byte
		if err == nil {
			data, err = f.serve(e).MarshalJSON()
		}
		if err == nil {
			err = f.write("id: %d\ndata: %s\n\n", e.Seq, data)
		}
		if err != nil {
			return err
		}
		f.After = e.Seq
	}
	checkpoint, err := json.Marshal(f.checkpoint(f.view))
	if err != nil {
		return err
	}
	return f.flush("event: checkpoint\ndata: {\"size\":%d,\"checkpoint\":%s}\n\n", f.After, checkpoint)
}

func (f *feed) write(format string, args ...any) error {
	_ = f.control.SetWriteDeadline(time.Now().Add(stallLimit)) // Not every connection has deadlines.
	_, err := fmt.Fprintf(f.Response(), format, args...)
	return err
}

func (f *feed) flush(format string, args ...any) error {
	if err := f.write(format, args...); err != nil {
		return err
	}
	return f.control.Flush()
}
