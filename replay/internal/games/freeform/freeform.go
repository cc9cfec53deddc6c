// Package freeform describes and tells what a game without rules adds: its counters, and the fights and errands that its rolls show.
package freeform

import (
	_ "embed"
	"fmt"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/story"
)

// Describe is the game's part in package describe.
func Describe(d describe.Describer) string {
	switch set, isOurs := d.Event.Data.(*events.CounterSet); {
	case !isOurs:
		return ""
	case set.Removed:
		return d.Name(set.Character) + "'s " + set.Name + " was removed"
	default:
		return fmt.Sprintf("%s's %s went from %d to %d", d.Name(set.Character), set.Name, set.Was, set.Value) + describe.Because(set.Text)
	}
}

// Story is the game's part in the story.
var Story = story.Game{Voice: sentences, Find: find, Tell: tell}

//go:embed pulp.voice
var sentences string

func tell(t story.Teller, b *story.Beat) []*story.Line {
	if _, isOurs := b.Data.(*events.CounterSet); isOurs {
		return []*story.Line{t.Footnote(b.Entry)}
	}
	return nil
}
