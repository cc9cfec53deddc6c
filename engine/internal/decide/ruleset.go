package decide

import (
	"maps"

	"github.com/skald-journal/skald/projections"
)

// A Command is a pointer to a struct whose JSON fields are the command's input.
//
// Parse checks the fields by their tags. One without omitempty or omitzero is
// required. `max:"N"` bounds the characters of a string, the length of a list or
// the size of a number; `min:"N"` bounds a number from below; `enum:"a,b"` lists
// the values of a string, or of each in a list. `doc:"…"` describes a field in
// the OpenAPI document.
type Command interface {
	// Decide emits at least one event, or returns a problem. It must be pure: a map is walked only in sorted order.
	Decide(d *Decision) error
}

// Access says who may send a command. A command may narrow it further.
type Access int

// The kinds of access.
const (
	// Players commands may be sent by players and GMs.
	Players Access = iota
	GMOnly
	// HostOnly commands are the server's own. No seat may send one.
	HostOnly
)

// A Spec describes one type of command.
type Spec struct {
	Type    string
	Summary string
	Access  Access
	// Housekeeping commands are allowed in a closed or read-only campaign.
	Housekeeping bool
	// Settles marks the commands that are allowed while a declared roll waits for its witness.
	Settles bool
	New     func() Command
}

// Define returns the Spec of command type T.
func Define[T any, P interface {
	*T
	Command
}](commandType string, access Access, summary string) Spec {
	return Spec{Type: commandType, Summary: summary, Access: access, New: func() Command { return P(new(T)) }}
}

// Anytime returns the spec as Housekeeping.
func (s Spec) Anytime() Spec {
	s.Housekeeping = true
	return s
}

// Settling returns the spec as one that Settles.
func (s Spec) Settling() Spec {
	s.Housekeeping, s.Settles = true, true
	return s
}

// A Ruleset is one game's commands, and its part in the commands that all games share. Any function may be nil.
type Ruleset struct {
	// Name is stored with each campaign. Title and Summary are for a person who is choosing a game.
	Name, Title, Summary string
	// Presets are the settings that a new campaign may begin with, for Begin. The first is the default.
	Presets []Option
	// SecretsMatter is set if a secret event can change the game. Without it the engine stores no such event,
	// and verify accepts no sealed event as an excuse.
	SecretsMatter bool
	// HasFoeDice is set if the GM's characters have dice of their own, for the server or the table to roll.
	HasFoeDice bool
	// Commands take the place of shared commands of the same type.
	Commands []Spec
	// Preparable are the types of its commands that make characters, which a GM may keep unseen until they are wanted.
	Preparable []string
	// NewNames is set if an entry under a new name makes a character.
	NewNames bool
	// Begin emits what a new campaign starts with. The preset may be empty.
	Begin func(d *Decision, preset string) error
	// IsHero reports whether a character is in a scene's default cast.
	IsHero func(*projections.Character) bool
	// Busy returns why the open scene cannot end or be set aside now, or nil.
	Busy func(*projections.State) error
	// Beat names the conflict, round or turn that is being played, or returns "". It reads no secret, and holds no name that the table typed.
	Beat func(*projections.State) string
	// Engaged returns why a character cannot leave the scene or play now, or nil.
	Engaged func(*projections.State, *projections.Character) error
	// Offers returns the heroes who are offered a token when the scene ends.
	Offers func(*projections.State, *projections.Scene) []string
	// EndSession emits what a session's end brings, just before it ends.
	EndSession func(*Decision)
	// Moves returns the ruleset's own moves that the seat may make now.
	Moves func(*Decision) []Move
	// MovesAbout returns the rarer moves that concern one character, place or pole, given its id.
	MovesAbout func(d *Decision, id string) []Move
	// Carry returns the commands that make a character again in a new campaign.
	Carry func(*projections.State, *projections.Character) []map[string]any
}

// Remake returns a command, for Carry, that has the character's persona and the given fields.
func Remake(commandType string, c *projections.Character, fields map[string]any) map[string]any {
	command := map[string]any{"type": commandType, "name": c.Name, "pronouns": c.Pronouns, "about": c.About, "proper": c.Proper}
	maps.Copy(command, fields)
	return command
}
