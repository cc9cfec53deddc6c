package decide

import (
	"maps"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// The groups that every ruleset has. A page keeps GroupMap's moves under the map.
const (
	GroupScene = "Scene"
	GroupCast  = "Cast"
	GroupMap   = "Map"
	GroupTable = "Table"
)

// Settled holds the fields of a move's command that are not asked for.
type Settled = map[string]any

// NewMove returns the move for a type of command. Choices with no options are left out.
func NewMove(group, label, commandType string, settled Settled, fields ...Field) Move {
	command := Settled{"type": commandType}
	maps.Copy(command, settled)
	return Move{Group: group, Label: label, Command: command, Fields: Askable(fields...)}
}

// Askable leaves out the zero Field, and choices with no options.
func Askable(fields ...Field) []Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f Field) bool {
		return f.Kind == "" || (f.Kind == Choice || f.Kind == Choices) && len(f.Options) == 0
	})
}

// Advised returns the move with a hint.
func (m Move) Advised(hint string) Move { m.Hint = hint; return m }

// UrgentIf returns the move, urgent if the table waits for it.
func (m Move) UrgentIf(waits bool) Move { m.Urgent = waits; return m }

// Confirmed returns the move with a warning to read before it is sent.
func (m Move) Confirmed(warning string) Move { m.Hint, m.Confirm = warning, true; return m }

// Ask returns a field of this kind.
func (k FieldKind) Ask(name, label string, options ...Option) Field {
	return Field{Kind: k, Name: name, Label: label, Options: options}
}

// Needed returns the field as required.
func (f Field) Needed() Field { f.Required = true; return f }

// Folded returns the field as seldom needed.
func (f Field) Folded() Field { f.More = true; return f }

// Like returns the field with a hint.
func (f Field) Like(hint string) Field { f.Hint = hint; return f }

// From returns the field with a default.
func (f Field) From(value any) Field { f.Default = value; return f }

// Inspired returns the field with a table of inspiration.
func (f Field) Inspired(table string) Field { f.Inspiration = table; return f }

// If returns the field, or the zero Field if it does not apply.
func (f Field) If(applies bool) Field {
	if !applies {
		return Field{}
	}
	return f
}

// CharacterOptions offers characters by name. Their values are ids.
func CharacterOptions(characters []*projections.Character) []Option {
	var options []Option
	for _, c := range characters {
		options = append(options, Option{Value: c.ID, Label: c.Name})
	}
	return options
}

// PersonaFields asks for all of a Persona but the name.
func PersonaFields() []Field {
	return []Field{PronounsField(), Line.Ask("about", "In a phrase").Like("a galley slave with a long memory").Folded()}
}

// PronounsField asks how the story speaks of a character.
func PronounsField() Field {
	field := Choice.Ask("pronouns", "Pronoun")
	for _, pronoun := range []string{"she", "he", "they", "it"} {
		field.Options = append(field.Options, Option{Value: pronoun, Label: pronoun})
	}
	return field
}

// CorrectionFields asks for all of a Correction but the character.
func CorrectionFields() []Field {
	return []Field{Line.Ask("reason", "Why").Like("Shown in the audit").Needed(), Number.Ask("dispute", "Entry number of the dispute that this settles").Folded()}
}

// FacesField asks for physical dice, if the GM allows them. It is in view at a table that uses them.
func (d *Decision) FacesField(dice ...int) Field {
	field := Faces.Ask("faces", "Type in real dice")
	field.Dice, field.More = dice, !d.State.Settings.RealDice
	return field.If(d.State.Settings.TypedDice)
}

// mostOffstage bounds a list of characters in a long campaign. The rest are reached from their sheets.
const mostOffstage = 24

// AtHand returns the characters in play who match: all who are heroes or in the scene, then the latest of the rest.
func (d *Decision) AtHand(matches func(*projections.Character) bool) []*projections.Character {
	var near, offstage []*projections.Character
	scene := d.State.OpenScene()
	for _, c := range d.State.Characters {
		switch {
		case c.Status != "" || !matches(c):
		case d.Ruleset.IsHero != nil && d.Ruleset.IsHero(c), scene != nil && scene.Has(c.ID):
			near = append(near, c)
		default:
			offstage = append(offstage, c)
		}
	}
	slices.Reverse(offstage)
	return append(near, offstage[:min(len(offstage), mostOffstage)]...)
}

// Plays reports whether the table looks to the acting seat for a character. It looks to the GM for those that no player holds.
func (d *Decision) Plays(c *projections.Character) bool {
	if !d.IsGM() {
		return c.Seat == d.Seat.ID
	}
	holder, held := d.State.FindSeat(c.Seat)
	return !held || holder.Role != events.Player || holder.Revoked
}

// Accepts reports whether the command would be accepted now, and keeps nothing of it.
func (d *Decision) Accepts(command Command) bool {
	trial := *d
	trial.Events = nil
	return command.Decide(&trial) == nil
}

// Permitted keeps the moves whose type of command the acting seat may send now, and marks those that draw.
func (d *Decision) Permitted(moves []Move) []Move {
	kept := []Move{}
	for _, move := range moves {
		commandType, _ := move.Command["type"].(string)
		if spec, err := d.Library.spec(d.Ruleset, commandType); err == nil && d.allow(spec) == nil {
			_, move.Draws = spec.New().(interface{ draws() })
			kept = append(kept, move)
		}
	}
	return kept
}

func (Entropy) draws() {}
