package describe

import (
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
)

func (d Describer) late() string {
	switch data := d.Event.Data.(type) {
	case *events.SceneHeaded:
		return d.Actor() + " marked the start of a scene" + prose.When(data.Title != "", ", "+Quote(data.Title)) + Because(data.Text)
	case *events.SessionSummarised:
		return d.Actor() + " summed up the session" + Because(data.Text)
	}
	return ""
}
