package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
)

func init() {
	game.Register(game.Entry{
		ID: "doom-clock", Name: "Doom clock", Chapter: game.Simulation,
		Summary: "The GM tracks a threat that grows offstage on a clock, each segment a change in the world. A clock is the GM's secret until it is shown.",
		Commands: []game.Spec{
			game.Define[createClock](game.Spec{
				Type: "clock.create", Label: "Start a clock", Group: "Clocks", Access: decide.GMOnly, Summary: "Write out the steps by which a threat will grow.",
			}),
			game.Define[markClock](game.Spec{
				Type: "clock.mark", Label: "Move, show or remove a clock", Group: "Clocks", Access: decide.GMOnly,
				Summary: "Fill or empty segments of a clock, show it to the table, or put it away.",
			}),
		},
	}, &doomClock{Hidden: true})
}

type doomClock struct {
	Hidden bool `json:"hidden" doc:"New clocks are seen by the GM alone."`
}

type createClock struct {
	game.Input
	Name     string   `json:"name" max:"100"`
	Segments []string `json:"segments" max:"12" doc:"What changes in the world at each step."`
	Show     bool     `json:"show,omitempty" label:"Show it to the table"`
}

func (c *createClock) Play(g *game.Game) error {
	const most = 50
	switch _, taken := findClock(g, c.Name); {
	case len(c.Segments) < 2:
		return g.Refuse("bad_clock", "A clock needs at least two segments.")
	case taken:
		return g.Refuse("name_taken", "There is already a clock called %q.", c.Name)
	case len(g.State.Pantry.Clocks) >= most:
		return g.Refuse("too_many", "There may be %d clocks at a time.", most)
	}
	d := g.Decision()
	clock := events.Clock{ID: d.NextID(), Name: c.Name, Segments: c.Segments}
	g.TellOnly(d.Audience(game.Settings[*doomClock](g).Hidden && !c.Show), &events.ClockChanged{Clock: clock})
	return nil
}

func (*createClock) Seen(g *game.Game, _ *game.Creature) (string, bool) {
	return prose.When(game.Settings[*doomClock](g).Hidden, "Only the GM sees this clock, unless you show it to the table."), false
}

func findClock(g *game.Game, ref string) (projections.Clock, bool) {
	for _, clock := range g.State.Pantry.Clocks {
		if clock.ID == ref || names.Same(clock.Name, ref) {
			return clock, true
		}
	}
	return projections.Clock{}, false
}

type markClock struct {
	game.Input
	Clock  string `json:"clock" max:"100" pick:"own-list"`
	By     *int   `json:"by,omitempty" min:"-12" max:"12" doc:"Segments to fill: 1, unless the clock is being shown or removed."`
	Text   string `json:"text,omitempty" label:"Why"`
	Show   bool   `json:"show,omitempty" label:"Show it to the table"`
	Remove bool   `json:"remove,omitempty" form:"more"`
}

func (m *markClock) Play(g *game.Game) error {
	g.UseSecret()
	clock, found := findClock(g, m.Clock)
	if !found {
		return g.Refuse("no_such_clock", "There is no clock called %q.", m.Clock)
	}
	changed := &events.ClockChanged{Text: m.Text, Clock: clock.Clock, Was: clock.Filled, Removed: m.Remove}
	if changed.Filled += *cmp.Or(m.By, new(flag(!m.Show && !m.Remove))); changed.Filled < 0 || changed.Filled > len(clock.Segments) {
		return g.Refuse("out_of_range", "That clock stands at %d of %d, and cannot go to %d.", clock.Filled, len(clock.Segments), changed.Filled)
	}
	d := g.Decision()
	g.TellOnly(d.Audience(len(clock.Audience) > 0 && d.Past.Mark(clock.Seq).Revealed == 0 && !m.Show), changed)
	return nil
}

// Seen never calls the move a secret, since a form cannot tell whether a clock has been revealed.
func (*markClock) Seen(g *game.Game, _ *game.Creature) (string, bool) {
	mayHide := slices.ContainsFunc(g.State.Pantry.Clocks, func(clock projections.Clock) bool { return len(clock.Audience) > 0 })
	return prose.When(mayHide, "Only the GM sees a secret clock move, unless you show it. Everyone sees any other."), mayHide
}

func (*markClock) Choices(g *game.Game, _ *game.Creature) (options []decide.Option) {
	for _, clock := range g.State.Pantry.Clocks {
		options = append(options, decide.Option{Value: clock.ID, Label: fmt.Sprintf("%s (%d of %d)", clock.Name, clock.Filled, len(clock.Segments))})
	}
	return options
}
