package decide

// A Move is a command that a seat may send now, as a form for a page to show.
// Pages hold no rules: they offer the moves that they are given.
type Move struct {
	Label string `json:"label"`
	// Group gathers moves under one heading, such as "Scene" or a character's name.
	Group string `json:"group"`
	// Urgent marks a move that the table is waiting for.
	Urgent bool `json:"urgent,omitempty"`
	// Hint is a line of advice, such as what only the table can judge.
	Hint string `json:"hint,omitempty"`
	// Command holds the type and whatever is already settled. Fields add the rest.
	Command map[string]any `json:"command"`
	Fields  []Field        `json:"fields,omitempty"`
}

// A FieldKind says how a page asks for a field.
type FieldKind string

// The kinds of field.
const (
	Line    FieldKind = "line"
	Text    FieldKind = "text"
	Number  FieldKind = "number"
	Flag    FieldKind = "flag"
	Choice  FieldKind = "choice"
	Choices FieldKind = "choices"
	// Faces is a list of numbers: physical dice, typed in.
	Faces FieldKind = "faces"
)

// A Field is one question in a Move.
type Field struct {
	// Name is the command's field. Dots reach into objects: "attributes.warrior".
	Name     string    `json:"name"`
	Label    string    `json:"label"`
	Kind     FieldKind `json:"kind"`
	Required bool      `json:"required,omitempty"`
	Options  []Option  `json:"options,omitempty"`
	Default  any       `json:"default,omitempty"`
}

// An Option is one answer to a Choice or Choices field. Its value may be any JSON.
type Option struct {
	Value any    `json:"value"`
	Label string `json:"label"`
}
