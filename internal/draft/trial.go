package draft

import (
	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
)

// Trial returns a Chance for play that will not be stored. Its dice tell nothing of those that the seats are committed to.
func Trial(chance engine.Chance) engine.Chance { return trial{chance} }

type trial struct{ engine.Chance }

// Secret gives that of a fresh commitment, which nobody holds.
func (t trial) Secret(held events.Commitment) string { return t.Chance.Secret(t.Commit(held.Number)) }
