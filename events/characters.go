package events

func init() {
	register[CharacterCreated]("character.created", Change)
	register[CharacterMet]("character.met", Wording)
	register[CharacterDescribed]("character.described", Wording)
	register[CharacterAssigned]("character.assigned", Wording)
	register[CharacterSided]("character.sided", Wording)
	register[Renamed]("name.changed", Wording)
	register[CharacterDied]("character.died", Change)
	register[CharacterRetired]("character.retired", Change)
	register[CharacterReturned]("character.returned", Change)
	register[NoteAdded]("note.added", Change)
	register[NoteRemoved]("note.removed", Change)
	register[SheetCorrected]("sheet.corrected", Change)
}

// The kinds of character that need no rules.
const (
	KindBystander = "bystander"
	KindCharacter = "character"
)

// A Persona is what the story needs to speak of a character. A character's id is that of the event that made it.
type Persona struct {
	Name string `json:"name" text:"name"`
	// Proper is true of "Chuul", and false of "the priest" and "ape-men".
	Proper bool `json:"proper"`
	// Pronouns is she, he, they or it, or empty if the table has not said.
	Pronouns string `json:"pronouns,omitempty"`
	About    string `json:"about,omitempty" text:"free"`
	// Seat is the player who holds the character. It is empty for the GM's.
	Seat string `json:"seat,omitempty"`
}

// CharacterCreated makes a freeform character or a bystander.
type CharacterCreated struct {
	Persona
	Kind string `json:"kind"`
}

// CharacterMet makes a freeform character from a new name in an entry.
type CharacterMet struct {
	Persona
	// Side is given by an import that could tell it.
	Side string `json:"side,omitempty"`
}

// The sides of a Pantry fight, and of a freeform character.
const (
	SideParty = "party"
	SideFoes  = "foes"
	// SideAllies fight beside the party and are not of it: a familiar, a hireling.
	SideAllies = "allies"
)

// CharacterSided puts a character on a side, or on none that is known.
type CharacterSided struct {
	Character string `json:"character"`
	Side      string `json:"side,omitempty"`
}

// CharacterDescribed replaces how the story speaks of a character.
type CharacterDescribed struct {
	Character string `json:"character"`
	About     string `json:"about,omitempty" text:"name"`
	Proper    bool   `json:"proper"`
	Pronouns  string `json:"pronouns,omitempty"`
}

// CharacterAssigned hands a character to a seat.
type CharacterAssigned struct {
	Character string `json:"character"`
	Seat      string `json:"seat"`
}

// Renamed renames a character, one of its abilities, or a place.
type Renamed struct {
	Character string `json:"character,omitempty"`
	Ability   int    `json:"ability,omitempty"`
	Place     string `json:"place,omitempty"`
	From      string `json:"from"`
	To        string `json:"to" text:"name"`
}

// CharacterDied takes a character out of play for good.
type CharacterDied struct {
	Character string `json:"character"`
	Text      string `json:"text,omitempty" text:"free"`
}

// CharacterRetired takes a living character out of play.
type CharacterRetired struct {
	Character string `json:"character"`
	Text      string `json:"text,omitempty" text:"free"`
}

// CharacterReturned brings a dead or retired character back into play.
type CharacterReturned struct {
	Character string `json:"character"`
	Text      string `json:"text,omitempty" text:"free"`
}

// NoteAdded writes a note on a sheet. Its id is the event's.
type NoteAdded struct {
	Character string `json:"character"`
	Text      string `json:"text" text:"free"`
}

// NoteRemoved rubs a note out.
type NoteRemoved struct {
	Character string `json:"character"`
	Note      string `json:"note"`
}

// SheetCorrected is the GM's direct change to a sheet. Absent fields are unchanged.
// Injuries and bonuses that it adds are events of their own in the same command.
type SheetCorrected struct {
	Character  string      `json:"character"`
	Reason     string      `json:"reason" text:"free"`
	Dispute    string      `json:"dispute,omitempty"`
	Tokens     *int        `json:"tokens,omitempty"`
	Attributes *Attributes `json:"attributes,omitempty"`
	Abilities  []Ability   `json:"abilities,omitempty"`
	Trait      string      `json:"trait,omitempty"`
	Die        int         `json:"die,omitempty"`
	// Count is how many of a group are alive.
	Count *int `json:"count,omitempty"`
	// Down is how many of them are out of the scene: 0 or 1 for a single character.
	Down *int `json:"down,omitempty"`
	// Removed holds the ids of injuries and bonuses.
	Removed []string `json:"removed,omitempty"`
}
