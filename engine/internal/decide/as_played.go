package decide

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

// A command that is sent "as played" records what a table has already done. Nobody can be asked to play it again by the book.

// Gap returns the refusal of something that was left unsaid, unless the command is as played.
func (d *Decision) Gap(refusal error) error {
	if d.AsPlayed {
		return nil
	}
	return refusal
}

// Needs is Gap for a field of text that is otherwise required.
func (d *Decision) Needs(commandType, field, value string) error {
	if value != "" {
		return nil
	}
	return d.Gap(problem.OfCommand(commandType, missingField(field)))
}

// Bend returns the refusal of something against the book. If the command is as played, it records the refusal's code instead.
func (d *Decision) Bend(refusal error, character string) error {
	broken := problem.From(refusal)
	if broken == nil || !d.AsPlayed {
		return refusal
	}
	if bent := (events.RuleBent{Rule: broken.Code, Name: character}); !slices.Contains(d.bent, bent) {
		d.bent = append(slices.Clip(d.bent), bent)
	}
	return nil
}

// emitBent comes last, so that a command still begins with what it is for.
func (d *Decision) emitBent() {
	for _, bent := range d.bent {
		d.EmitTo(d.Events[len(d.Events)-1].Audience, &bent)
	}
	d.bent = nil
}
