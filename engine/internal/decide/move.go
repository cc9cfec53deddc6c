package decide

// A Move is a command that a seat may send now, as a form for a page to show.
// Pages hold no rules: they offer the moves that they are given.
type Move struct {
	Label string `json:"label"`
	// Group gathers moves under one heading, such as "Scene" or a character's name.
	Group string `json:"group"`
	// Subject is the id of the character on whose sheet the move is shown, unless it is urgent.
	Subject string `json:"subject,omitempty"`
	// Urgent marks a move that the table is waiting for. The first urgent move is the likeliest.
	Urgent bool `json:"urgent,omitempty"`
	// Hint is a line of advice, such as what only the table can judge.
	Hint string `json:"hint,omitempty"`
	// Confirm marks a move with no fields that should still not be sent by one tap.
	Confirm bool `json:"confirm,omitempty"`
	// Draws is set if the command takes a nonce. The engine fills it in.
	Draws bool `json:"draws,omitempty"`
	// Odds is set if the odds of the command can be asked for before it is sent.
	Odds bool `json:"odds,omitempty"`
	// During names the scene, conflict, round or turn that the move is for. Send it as the command's "during".
	During string `json:"during,omitempty"`
	// Seen says who will see the move, where that is not the whole table and does not hang on its "secret".
	Seen string `json:"seen,omitempty"`
	// Partly is set if what Seen tells of is only a part of the move, or only some of its choices. The move is then no secret.
	Partly bool `json:"partly,omitempty"`
	// Preparable is set if the command may instead be sent inside a prepare command.
	Preparable bool `json:"preparable,omitempty"`
	// Command holds the type and whatever is already settled. Fields add the rest.
	// A move with no fields is sent with one tap.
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
	// Lines is a list of texts, one to a line.
	Lines FieldKind = "lines"
	// Key is a line of text that becomes a key in the named object, with the field's Value.
	Key FieldKind = "key"
	// Date is a day, as 2006-01-02.
	Date FieldKind = "date"
	// Point is a spot on the map. It has no name, and sets x and y.
	Point FieldKind = "point"
)

// A Field is one question in a Move. One that is left empty is not sent.
type Field struct {
	// Name is the command's field. Dots reach into objects: "attributes.warrior".
	// A Choice with no name is not sent, and only picks which option's fields are asked.
	Name string `json:"name"`
	// Key, if set, is one more step into the named object, for a key that may hold a dot.
	Key      string    `json:"key,omitempty"`
	Label    string    `json:"label"`
	Kind     FieldKind `json:"kind"`
	Required bool      `json:"required,omitempty"`
	// More marks a field that is seldom needed, which a page folds away.
	More bool `json:"more,omitempty"`
	// Hint is an example, or a few words of advice.
	Hint string `json:"hint,omitempty"`
	// Options are the answers to a Choice or Choices, or suggestions for a Line.
	Options []Option `json:"options,omitempty"`
	// Default is what the field starts as: for Choices, a list of its options' values.
	Default any `json:"default,omitempty"`
	// Value is what a Key is given.
	Value any `json:"value,omitempty"`
	// Dice are the sides of the dice that a Flag adds, or that Faces asks for.
	// Faces with none asks for those of the options and flags that are chosen, in order.
	Dice []int `json:"dice,omitempty"`
	// Inspiration names the table of inspiration that can fill the field.
	Inspiration string `json:"inspiration,omitempty"`
}

// An Option is one answer to a Choice or Choices field. Its value may be any JSON.
type Option struct {
	Value any    `json:"value"`
	Label string `json:"label"`
	Hint  string `json:"hint,omitempty"`
	// Dice are the sides of the dice that choosing it adds.
	Dice []int `json:"dice,omitempty"`
	// Fields are asked once it is chosen. Their answers go into Value if that
	// is an object, and otherwise beside the field that it answers.
	Fields []Field `json:"fields,omitempty"`
}
