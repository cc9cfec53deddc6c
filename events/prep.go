package events

import "encoding/json"

// The GM's preparation is secret notes, which change nothing. So a players' archive, in which they are sealed, still verifies whole.
func init() {
	register[PrepKept]("prep.kept", Entry)
	register[PrepUsed]("prep.used", Change)
	register[PrepNoted]("prep.noted", Entry)
	register[PrepCounted]("prep.counted", Entry)
}

// PrepKept holds a command until the GM brings it in.
type PrepKept struct {
	// Name is that of the character or scene that the command makes.
	Name    string          `json:"name" text:"name"`
	Command json.RawMessage `json:"command"`
	// Notes stay the GM's once it is in.
	Notes string `json:"notes,omitempty" text:"free"`
}

// PrepUsed ends a command that was prepared.
type PrepUsed struct {
	// Prep is the id of the PrepKept.
	Prep string `json:"prep"`
	// Characters are those that the command made, and Scene the scene.
	Characters []string `json:"characters,omitempty"`
	Scene      string   `json:"scene,omitempty"`
}

// PrepNoted is a note on the GM's side of a sheet.
type PrepNoted struct {
	Character string `json:"character"`
	Text      string `json:"text" text:"free"`
}

// PrepCounted changes a counter on the GM's side of a sheet: it sets it to Value, adds Amount, or removes it.
type PrepCounted struct {
	Character string `json:"character"`
	Name      string `json:"name" text:"name"`
	Value     *int   `json:"value,omitempty"`
	Amount    int    `json:"amount,omitempty"`
	Removed   bool   `json:"removed,omitempty"`
}
