// Package engine decides: a state and a command give events, or a refusal.
// It is pure. Time, ids and dice come in as arguments.
package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/skald-journal/skald/engine/internal/core"
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// RulesVersion goes up whenever the same state and command would give other events. Redecide knows every version.
const RulesVersion = 3

// WitnessWait is how long a declared roll waits for its witness.
const WitnessWait = core.WitnessWait

// MaxInput is the size of the largest command, in bytes.
const MaxInput = decide.MaxInput

// Chance gives a decision its ids, salts, secrets and commitments.
type Chance = decide.Chance

// NewChance returns a random Chance, which is safe for concurrent use. The dice key is a secret, and a campaign can roll
// only under the one that made its commitments. The verifier key checks its checkpoints, as sumdb/note writes one.
func NewChance(diceKey [32]byte, verifierKey string) Chance { return chance.New(diceKey, verifierKey) }

// ErrorCode returns the stable code of a refusal from any of Skald's packages, such as "gm_only", or "" for any other error.
func ErrorCode(err error) string {
	if refusal := problem.From(err); refusal != nil {
		return refusal.Code
	}
	return ""
}

// A Request is a command, and who sends it.
type Request struct {
	// Seat is a seat's id, or empty for the server's own commands.
	Seat string
	// Input is the command as one JSON object.
	Input []byte
	// Key is stored with the command, for the caller to know it again.
	Key string
	// Witness is a player's seat whose page is connected, or empty. If it is set, an open roll of the GM's
	// is only declared, for that page to answer. So is a player's, if the game has moved since what they saw.
	Witness string
}

// Decide returns the encoded events that follow from a request.
func Decide(past projections.Past, state *projections.State, r Request, now time.Time, chance Chance) ([]*events.Event, error) {
	start, err := newDecision(past, state, r.Seat)
	if err != nil {
		return nil, err
	}
	start.Now, start.Chance = now, chance
	d, err := run(start, r)
	if err != nil {
		return nil, err
	}
	return encode(d, r)
}

// run returns the decision as far as it came, even with a refusal.
func run(start *decide.Decision, r Request) (*decide.Decision, error) {
	start.Now = start.Now.Truncate(time.Millisecond)
	d := *start
	if err := d.Run(r.Input); err != nil {
		return &d, err
	}
	if witness, found := start.State.FindSeat(r.Witness); found && core.NeedsWitness(&d, witness) {
		d = *start
		core.Declare(&d, witness)
	}
	if !d.Ruleset.SecretsMatter && slices.ContainsFunc(d.Events, isSecretChange) {
		return &d, fmt.Errorf("the %s ruleset changed the game in secret, and does not state that its secrets matter", d.Ruleset.Name)
	}
	return &d, nil
}

func isSecretChange(e *events.Event) bool { return len(e.Audience) > 0 && e.Class() == events.Change }

func newDecision(past projections.Past, state *projections.State, seatID string) (*decide.Decision, error) {
	d := &decide.Decision{State: state, Before: state, Rules: RulesVersion, Past: past, Library: library, Ruleset: library.Ruleset(state.Ruleset)}
	switch {
	case state.Seq == 0:
		d.Ruleset = &decide.Ruleset{Name: "no ruleset yet"}
	case d.Ruleset == nil:
		return nil, problem.Refuse("unknown_ruleset", "This Skald does not know the ruleset %.40q. A newer one may.", state.Ruleset)
	}
	if seatID != "" {
		var found bool
		if d.Seat, found = state.FindSeat(seatID); !found {
			return nil, problem.Forbidden.New("no_such_seat", "This campaign has no seat %.40q.", seatID)
		}
	}
	return d, nil
}

// encode marks where the command begins and ends, keeps its input, and fixes every event's bytes.
func encode(d *decide.Decision, r Request) ([]*events.Event, error) {
	decided := d.Events
	if len(decided) == 0 {
		return nil, problem.Refuse("no_change", "That would change nothing.")
	}
	first, last := decided[0], decided[len(decided)-1]
	last.Command = &events.Command{Input: r.Input, Rules: d.Rules, Key: r.Key}
	for _, e := range decided {
		e.First, e.Last = first.Seq, last.Seq
		if err := e.Encode(); err != nil {
			return nil, err
		}
	}
	return decided, nil
}
