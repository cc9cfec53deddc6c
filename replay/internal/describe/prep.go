package describe

import (
	"fmt"

	"github.com/skald-journal/skald/events"
)

func (d Describer) prep() string {
	switch data := d.Event.Data.(type) {
	case *events.PrepKept:
		return d.Actor() + " prepared " + Quote(data.Name) + Because(data.Notes)
	case *events.PrepUsed:
		return d.Actor() + " had prepared that"
	case *events.PrepNoted:
		return d.Actor() + " noted of " + d.Name(data.Character) + Because(data.Text)
	case *events.PrepCounted:
		counter := d.Name(data.Character) + "'s " + data.Name
		switch {
		case data.Removed:
			return d.Actor() + " stopped counting " + counter
		case data.Value != nil:
			return fmt.Sprintf("%s set %s to %d", d.Actor(), counter, *data.Value)
		case data.Amount < 0:
			return fmt.Sprintf("%s took %d from %s", d.Actor(), -data.Amount, counter)
		}
		return fmt.Sprintf("%s added %d to %s", d.Actor(), data.Amount, counter)
	}
	return ""
}
