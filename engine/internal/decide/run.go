package decide

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// A Library holds every ruleset, and the commands that they share.
type Library struct {
	Shared   []Spec
	Rulesets []*Ruleset
}

// Ruleset returns the ruleset with this name, or nil.
func (l *Library) Ruleset(name string) *Ruleset {
	for _, ruleset := range l.Rulesets {
		if ruleset.Name == name {
			return ruleset
		}
	}
	return nil
}

// Names lists the rulesets' names.
func (l *Library) Names() (all []string) {
	for _, ruleset := range l.Rulesets {
		all = append(all, ruleset.Name)
	}
	return all
}

func find(specs []Spec, commandType string) (Spec, bool) {
	for i := range specs {
		if specs[i].Type == commandType {
			return specs[i], true
		}
	}
	return Spec{}, false
}

func (l *Library) spec(ruleset *Ruleset, commandType string) (Spec, error) {
	for _, specs := range [][]Spec{ruleset.Commands, l.Shared} {
		if spec, found := find(specs, commandType); found {
			return spec, nil
		}
	}
	for _, other := range l.Rulesets {
		if _, found := find(other.Commands, commandType); found {
			return Spec{}, problem.Refuse("wrong_ruleset", "[[%s is a command of the %s ruleset, and this campaign plays %s|That is a move of another game]].", commandType, other.Name, ruleset.Name)
		}
	}
	var known []string
	for _, specs := range [][]Spec{ruleset.Commands, l.Shared} {
		for _, spec := range specs {
			known = append(known, spec.Type)
		}
	}
	return Spec{}, problem.Malformed.New("unknown_command", "There is no command %.60q.%s", commandType, names.Suggest(commandType, known))
}

// Parse returns the command in input, if the acting seat may send it now.
func (d *Decision) Parse(input []byte) (Command, error) {
	commandType, fields, err := Split(input)
	if err != nil {
		return nil, err
	}
	spec, err := d.Library.spec(d.Ruleset, commandType)
	if err != nil {
		return nil, err
	}
	if _, saysWhatItSaw := fields["saw"]; saysWhatItSaw && d.Rules < RulesWithSaw {
		return nil, problem.Malformed.New("unknown_field", `Version %d of the rules has no field "saw".`, d.Rules)
	}
	envelope, err := d.takeEnvelope(fields)
	if err != nil {
		return nil, problem.OfCommand(spec.Type, err)
	}
	command, err := spec.Parse(fields)
	if err != nil {
		return nil, err
	}
	if err := d.allow(spec); err != nil {
		return nil, err
	}
	if d.AsPlayed = envelope.AsPlayed; (d.AsPlayed || envelope.Jotted != "") && !d.IsGM() {
		return nil, OnlyGM("record play as it was, against the rules")
	}
	if d.knownNames = envelope.KnownNames; envelope.Prep != "" {
		if !slices.Contains(d.Preparable(), spec.Type) {
			return nil, d.NotPreparable(spec.Type)
		}
		command = broughtIn{command, envelope.Prep}
	}
	return command, d.checkDuring(envelope.During)
}

// Run decides the command in input.
func (d *Decision) Run(input []byte) error {
	command, err := d.Parse(input)
	if err != nil {
		return err
	}
	if err = command.Decide(d); err == nil {
		d.emitBent()
	}
	return err
}

func (d *Decision) allow(spec Spec) error {
	switch isHost := d.Seat.ID == ""; {
	case spec.Access == HostOnly && !isHost:
		return problem.Forbidden.New("host_only", "Only the server itself sends %s.", spec.Type)
	case spec.Access != HostOnly && isHost:
		return problem.Refuse("no_seat", "%s needs a seat in a campaign. A script begins with campaign.create.", spec.Type)
	case d.Seat.Role == events.Spectator:
		return problem.Forbidden.New("spectator", "A spectator may watch, but not act. The GM can give you a player's seat.")
	case spec.Access == GMOnly && !d.IsGM():
		return problem.Forbidden.New("gm_only", "Only the GM may [[send %s|do that]].", spec.Type)
	case d.State.Pending != nil && !spec.Settles:
		return problem.Conflict.New("roll_pending", "A roll is waiting for its witness. Try again in two seconds.")
	case spec.Housekeeping:
		return nil
	case d.State.ReadOnly:
		return problem.Refuse("read_only", "This campaign came from an archive with secrets sealed, so it can be read but not played. Import the GM's archive to play on.")
	case d.State.Closed:
		closed := problem.Refuse("campaign_closed", "This campaign is closed. The GM can open it again[[ with campaign.reopen]].")
		if d.IsGM() {
			return problem.Offer(closed, "Reopen the campaign", Settled{"type": "campaign.reopen"})
		}
		return closed
	}
	return nil
}

// OnlyGM is the problem of a player doing what is the GM's to do.
func OnlyGM(action string) error {
	return problem.Forbidden.New("gm_only", "Only the GM may %s.", action)
}

// Missing is the problem of a field that this use of a command needs.
func Missing(field, why string) error {
	return problem.In(field, problem.Refuse("field_needed", "[[%q|This]] is needed: %s.", field, why))
}
