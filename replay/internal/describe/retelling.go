package describe

import (
	"fmt"

	"github.com/skald-journal/skald/events"
)

func (d Describer) retelling() string {
	switch data := d.Event.Data.(type) {
	case *events.RetellingAccepted:
		return fmt.Sprintf("%s accepted a retelling of session %d, by %s", d.Actor(), data.Session, data.By)
	case *events.ParagraphRetold:
		return d.Actor() + " accepted a retold paragraph" + Because(data.Text)
	case *events.RetellingWithdrawn:
		return d.Actor() + " withdrew an earlier retelling"
	}
	return ""
}
