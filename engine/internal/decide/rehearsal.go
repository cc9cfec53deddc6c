package decide

import (
	"strconv"

	"github.com/skald-journal/skald/events"
)

// Rehearsal is the Chance of a command that is only tried. It knows no secret, so trying shows nothing of the dice.
var Rehearsal Chance = rehearsal{}

type rehearsal struct{}

func (rehearsal) Event(n int) (id, salt string)          { return "rehearsal-" + strconv.Itoa(n), "" }
func (rehearsal) Commit(number uint64) events.Commitment { return events.Commitment{Number: number} }
func (rehearsal) Secret(events.Commitment) string        { return "" }
func (rehearsal) Identity() (origin, key string)         { return "", "" }
