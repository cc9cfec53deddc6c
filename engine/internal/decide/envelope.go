package decide

import (
	"encoding/json"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// An Envelope is the fields that any command may have besides its own.
type Envelope struct {
	During     string `json:"during,omitempty" max:"200" doc:"The scene, conflict, round or turn that it is for, as its move gave it. If play has moved on, the answer is 409."`
	KnownNames bool   `json:"known_names,omitempty" doc:"Refuse a name that nobody has, where it would make a new character."`
	Prep       string `json:"prep,omitempty" max:"100" doc:"The id of the event that prepared this command, which it brings in."`
	AsPlayed   bool   `json:"as_played,omitempty" doc:"GM only: it has been played already. What was not said is not needed, and what is against the book is recorded for the audit."`
	Jotted     string `json:"jotted,omitempty" doc:"GM only: fingerprints of the lines of notes that it came from, so that they are not brought in twice."`
}

func (d *Decision) takeEnvelope(fields map[string]json.RawMessage) (envelope Envelope, err error) {
	taken := map[string]json.RawMessage{}
	for _, name := range []string{"during", "known_names", "prep", "as_played", "jotted"} {
		if value, given := fields[name]; given && d.Rules >= RulesWithEnvelope {
			taken[name] = value
			delete(fields, name)
		}
	}
	if len(taken) == 0 {
		return envelope, nil
	}
	encoded, err := json.Marshal(taken)
	if err != nil {
		return envelope, err
	}
	return envelope, read(encoded, &envelope)
}

// Preparable returns the types of command that a GM may keep unseen, and bring in later.
func (d *Decision) Preparable() []string {
	return append([]string{"scene.frame", "bystander.create"}, d.Ruleset.Preparable...)
}

// NotPreparable is the problem of any other type.
func (d *Decision) NotPreparable(commandType string) error {
	return problem.Refuse("cannot_prepare", "[[%.60q|That]] cannot be prepared.[[ These can: %s.]]", commandType, names.List(d.Preparable(), "and"))
}

// Bare returns the ruleset's own command within one that Parse gave.
func Bare(command Command) Command {
	if wrapped, is := command.(broughtIn); is {
		return wrapped.Command
	}
	return command
}

// broughtIn is a prepared command. It reads nothing of the secret that prepared it.
type broughtIn struct {
	Command
	prep string
}

func (c broughtIn) Decide(d *Decision) error {
	if !d.IsGM() {
		return OnlyGM("bring in what was prepared")
	}
	if slices.Contains(d.State.BroughtIn, c.prep) {
		return problem.Conflict.New("brought_in", "That has been brought in already.")
	}
	cast, scene := len(d.State.Characters), d.During()
	if err := c.Command.Decide(d); err != nil || len(d.Events) == 0 {
		return err
	}
	used := &events.PrepUsed{Prep: c.prep}
	for _, made := range d.State.Characters[min(cast, len(d.State.Characters)):] {
		used.Characters = append(used.Characters, made.ID)
	}
	if open := d.State.OpenScene(); open != nil && open.ID != scene {
		used.Scene = open.ID
	}
	// The last event holds the input, so it must be as secret as the command's own last.
	d.EmitTo(d.Events[len(d.Events)-1].Audience, used)
	return nil
}
