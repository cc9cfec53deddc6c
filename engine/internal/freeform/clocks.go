package freeform

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

const maxClocks = 50

type drawClock struct {
	Name     string `json:"name" max:"100"`
	Segments int    `json:"segments" min:"2" max:"24"`
	Filled   int    `json:"filled,omitempty" min:"0" max:"24"`
}

func (c *drawClock) Decide(d *decide.Decision) error {
	name, err := freeClockName(d, c.Name, "")
	switch {
	case err != nil:
		return err
	case len(d.State.Freeform.Clocks) >= maxClocks:
		return problem.Refuse("too_many", "The table has %d clocks, the most that it holds. Remove one first.", maxClocks)
	case c.Filled > c.Segments:
		return overfull(c.Segments, c.Filled)
	}
	set := &events.ClockSet{Name: name, Segments: c.Segments, Filled: c.Filled}
	if !d.IsGM() {
		set.Seat = d.Seat.ID
	}
	d.Emit(set)
	return nil
}

func overfull(segments, filled int) error {
	return problem.Refuse("out_of_range", "A clock of %d segments cannot have %d filled.", segments, filled)
}

func freeClockName(d *decide.Decision, name, holder string) (string, error) {
	for _, other := range d.State.Freeform.Clocks {
		if other.ID != holder && names.Same(other.Name, name) {
			return "", problem.Refuse("name_taken", "There is already a clock called “%s”. Choose another name.", other.Name)
		}
	}
	return decide.CleanName(name)
}

func holdsClock(d *decide.Decision, clock projections.TableClock) bool {
	return d.IsGM() || clock.Seat == d.Seat.ID
}

type clockRef struct {
	Clock string `json:"clock" max:"100" doc:"Its name or id."`
}

// own returns an event that leaves the clock as it is, if the acting seat may move it.
func (c *clockRef) own(d *decide.Decision) (*events.ClockSet, error) {
	var known []string
	for _, clock := range d.State.Freeform.Clocks {
		if known = append(known, clock.Name); clock.ID != c.Clock && !names.Same(clock.Name, c.Clock) {
			continue
		}
		if !holdsClock(d, clock) {
			return nil, problem.Forbidden.New("not_your_clock", "“%s” is not yours to move. Ask the GM.", clock.Name)
		}
		return &events.ClockSet{Clock: clock.ID, Name: clock.Name, Segments: clock.Segments, Was: clock.Filled, Filled: clock.Filled, Seat: clock.Seat}, nil
	}
	return nil, problem.Refuse("no_such_clock", "[[There is no clock called %q.%s|That clock is no longer on the table.]]", c.Clock, names.Suggest(c.Clock, known))
}

type tickClock struct {
	clockRef
	By   *int   `json:"by,omitempty" min:"-24" max:"24" doc:"How many segments to fill, or with a minus to empty. 1 if absent. The clock stops at full and at empty."`
	Text string `json:"text,omitempty" doc:"Why it moved."`
}

func (c *tickClock) Decide(d *decide.Decision) error {
	set, err := c.own(d)
	if err != nil {
		return err
	}
	set.Filled, set.Text = min(max(set.Was+*cmp.Or(c.By, new(1)), 0), set.Segments), c.Text
	d.Emit(set)
	return nil
}

type changeClock struct {
	clockRef
	Name     string `json:"name,omitempty" max:"100"`
	Segments *int   `json:"segments,omitempty" min:"2" max:"24"`
}

func (c *changeClock) Decide(d *decide.Decision) error {
	set, err := c.own(d)
	if err != nil {
		return err
	}
	if set.Name, err = freeClockName(d, cmp.Or(c.Name, set.Name), set.Clock); err != nil {
		return err
	}
	if set.Segments = *cmp.Or(c.Segments, &set.Segments); set.Filled > set.Segments {
		return overfull(set.Segments, set.Filled)
	}
	d.Emit(set)
	return nil
}

type removeClock struct{ clockRef }

func (c *removeClock) Decide(d *decide.Decision) error {
	set, err := c.own(d)
	if err != nil {
		return err
	}
	set.Removed = true
	d.Emit(set)
	return nil
}
