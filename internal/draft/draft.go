// Package draft builds a campaign, or more of one, in memory. Scripts and
// imports go through a draft, so that they are stored whole or not at all.
package draft

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// A Draft is a journal whose added events are not stored yet. It is for one goroutine at a time.
type Draft struct {
	*projections.Memory
	// Now is the clock that commands are timed by.
	Now    func() time.Time
	Chance engine.Chance
}

// New returns a draft that goes on from base, or an empty one if base is nil.
func New(base projections.Journal, chance engine.Chance) *Draft {
	return &Draft{Memory: projections.NewMemory(base), Now: time.Now, Chance: chance}
}

// State returns the state after the last event.
func (d *Draft) State() *projections.State { return d.Head().State }

// Play plays a command in the GM's seat. In an empty draft it must be campaign.create.
func (d *Draft) Play(input []byte) ([]*events.Event, error) {
	return d.Send(engine.Request{Seat: d.State().GM().ID, Input: input})
}

// PlayValue is Play for a command that is not JSON yet.
func (d *Draft) PlayValue(command any) ([]*events.Event, error) {
	input, err := json.Marshal(command)
	if err != nil {
		return nil, err
	}
	return d.Play(input)
}

// Send plays any seat's command, or the host's.
func (d *Draft) Send(r engine.Request) ([]*events.Event, error) {
	decided, err := engine.Decide(d, d.State(), r, d.Now(), d.Chance)
	if err != nil {
		return nil, err
	}
	return decided, d.Add(decided...)
}

// Record adds events that no rule decided, as one command. The caller sets each one's Data and At,
// and may set Seat, Audience, Source, and an ID from Chance if another event must refer to it.
func (d *Draft) Record(command ...*events.Event) error {
	first := d.State().Seq + 1
	for i, e := range command {
		e.Seq, e.Type = first+uint64(i), events.TypeOf(e.Data)
		e.First, e.Last = first, first+uint64(len(command))-1
		id, salt := d.Chance.Event(i)
		e.ID, e.Salt = cmp.Or(e.ID, id), salt
		if err := e.Encode(); err != nil {
			return err
		}
	}
	return d.Add(command...)
}

// View returns the draft as a viewer sees it.
func (d *Draft) View(viewer events.Viewer) *projections.View { return projections.NewView(d, viewer) }
