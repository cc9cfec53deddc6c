package engine

import (
	"reflect"
	"slices"

	"github.com/skald-journal/skald/engine/internal/core"
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/rulesets"
	"github.com/skald-journal/skald/projections"
)

var library = rulesets.Library

// A Ruleset describes one game that a campaign can play.
type Ruleset struct {
	Name          string         `json:"name"`
	Title         string         `json:"title"`
	Summary       string         `json:"summary"`
	Settings      []decide.Field `json:"settings,omitempty" doc:"What a new campaign is asked, besides its title."`
	SecretsMatter bool           `json:"secrets_matter" doc:"Whether a secret event can change the game, so that a players' archive cannot be played on."`
}

// Rulesets lists every game. The first is the default.
func Rulesets() []Ruleset {
	var all []Ruleset
	for _, r := range library.Rulesets {
		described := Ruleset{Name: r.Name, Title: r.Title, Summary: r.Summary, SecretsMatter: r.SecretsMatter}
		if len(r.Presets) > 0 {
			described.Settings = append(described.Settings, decide.Choice.Ask("preset", "Preset", slices.Clone(r.Presets)...).Needed().From(r.Presets[0].Value))
		}
		all = append(all, described)
	}
	return all
}

// A Command describes one type of command that a seat can send.
type Command struct {
	Type    string
	Summary string
	// Ruleset is empty for a command that all rulesets share.
	Ruleset string
	GMOnly  bool
	// Fields is a struct whose JSON fields are the command's.
	Fields reflect.Type
}

// An Envelope has the fields that any command may have besides its own.
type Envelope = decide.Envelope

// Commands lists the shared commands, then each ruleset's.
func Commands() []Command {
	var commands []Command
	add := func(ruleset string, specs []decide.Spec) {
		for _, spec := range specs {
			if spec.Access != decide.HostOnly {
				commands = append(commands, Command{
					Type: spec.Type, Summary: spec.Summary, Ruleset: ruleset,
					GMOnly: spec.Access == decide.GMOnly, Fields: reflect.TypeOf(spec.New()).Elem(),
				})
			}
		}
	}
	add("", library.Shared)
	for _, ruleset := range library.Rulesets {
		add(ruleset.Name, ruleset.Commands)
	}
	return commands
}

// Read decodes one JSON object into a struct, and checks it as a command's fields are checked.
func Read(input []byte, into any) error { return decide.Read(input, into) }

// Carry returns the commands that give a new campaign of the same ruleset the state's map, and these characters.
func Carry(state *projections.State, characters []*projections.Character) []map[string]any {
	return core.Carry(library.Ruleset(state.Ruleset), state, characters)
}
