package decide

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

// A Redoer is a type of command whose roll can be decided again when its typed dice are corrected.
type Redoer interface {
	// Redo returns nil if the result must stand, as it must once play has followed from it. The receiver is empty.
	Redo(d *Decision, played Played) (*Redo, error)
}

// A Redo is the way to decide one roll again.
type Redo struct {
	// Lacks names what the right faces may call for dice for, which the roll has none of.
	Lacks []string
	// Decide emits the correction, and then all that follows from it.
	Decide func(fix *events.RollCorrected, entropy Entropy) error
}

// OfferToLetStand adds the way past a refusal to decide a roll again.
func OfferToLetStand(refusal error) error {
	return problem.Offer(refusal, "Correct it, and let the result stand", Settled{"again": false, "more_faces": nil})
}

// Played is how a roll came to stand.
type Played struct {
	// Input is the command that first rolled, and Seat who sent it.
	Input []byte
	Seat  string
	// Rolls are that command's roll, and each that has taken its place. Fixes are the corrections between them.
	Rolls []*events.Event
	Fixes []*events.RollCorrected
}

// Roll returns the roll that stands.
func (p Played) Roll() *events.Event { return p.Rolls[len(p.Rolls)-1] }

// RedoOf returns the way to decide a standing roll again, or nil. A secret roll has none, since a secret command is one event.
func (d *Decision) RedoOf(roll *events.Event) (*Redo, error) {
	if d.State.Closed || d.State.ReadOnly || len(roll.Audience) > 0 || d.Past.Mark(roll.Seq).Retracted != 0 {
		return nil, nil
	}
	played, err := d.played(roll)
	if err != nil || played.Input == nil {
		return nil, err
	}
	commandType, _, err := Split(played.Input)
	if err != nil {
		return nil, err
	}
	if spec, found := find(d.Ruleset.Commands, commandType); found {
		if redoer, can := spec.New().(Redoer); can {
			return redoer.Redo(d, played)
		}
	}
	return nil, nil
}

// played leaves out an input that is secret, with which no player could check the new decision.
func (d *Decision) played(roll *events.Event) (Played, error) {
	command, err := d.Command(roll)
	if err != nil {
		return Played{}, err
	}
	holder := command[len(command)-1]
	for _, e := range command {
		switch data := e.Data.(type) {
		case *events.RollCorrected:
			earlier, err := d.Past.Event(data.Seq)
			if err != nil {
				return Played{}, err
			}
			played, err := d.played(earlier)
			played.Rolls, played.Fixes = append(played.Rolls, roll), append(played.Fixes, data)
			return played, err
		case *events.RollWitnessed, *events.WitnessMissed:
			if holder, err = d.Past.Event(e.First - 1); err != nil {
				return Played{}, err
			}
		}
	}
	played := Played{Seat: holder.Seat, Rolls: []*events.Event{roll}}
	if holder.Command != nil && len(holder.Audience) == 0 {
		played.Input = holder.Command.Input
	}
	return played, nil
}

// RollAfter returns the roll that a correction put in the place of another.
func (d *Decision) RollAfter(correction *events.Event) (*events.Event, error) {
	command, err := d.Command(correction)
	if at := slices.IndexFunc(command, func(e *events.Event) bool { return e.Roll() != nil }); at >= 0 {
		return command[at], nil
	}
	return nil, err
}
