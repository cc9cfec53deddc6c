package engine

import (
	"reflect"

	"github.com/skald-journal/skald/engine/internal/core"
	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/engine/internal/freeform"
	"github.com/skald-journal/skald/engine/internal/pantry"
	"github.com/skald-journal/skald/engine/internal/thews"
	"github.com/skald-journal/skald/projections"
)

var library = &decide.Library{
	Shared: core.Commands(),
	Rulesets: []*decide.Ruleset{
		thews.Ruleset(),
		pantry.Ruleset(),
		freeform.Ruleset(),
	},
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
