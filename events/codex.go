package events

func init() {
	register[CodexDescribed]("codex.described", Entry)
	register[CodexNoted]("codex.noted", Entry)
	register[NameIgnored]("codex.ignored", Entry)
	register[Starred]("entry.starred", Lasting)
}

// A CodexRef says which entry of the codex is meant. The codex is made by whoever reads it, so no decision depends on what it holds.
type CodexRef struct {
	Name string `json:"name" text:"name"`
	// Subject is the id of the character or the place on the map that had the name, if one did.
	Subject string `json:"subject,omitempty"`
}

// CodexDescribed makes an entry of the codex, or adds to one. Absent fields are unchanged.
type CodexDescribed struct {
	CodexRef
	// Kind is person, place or thing.
	Kind  string `json:"kind,omitempty"`
	About string `json:"about,omitempty" text:"free"`
	// Alias is one more name that it goes by.
	Alias string `json:"alias,omitempty" text:"name"`
}

// CodexNoted is a note on an entry of the codex.
type CodexNoted struct {
	Text string `json:"text" text:"free"`
	CodexRef
}

// NameIgnored says that some words, which the codex took for a name, are none.
type NameIgnored struct {
	Name string `json:"name" text:"name"`
}

// Starred puts its seat's star on a moment, which keeps it in the recap, or takes the star off.
type Starred struct {
	About
	Off bool `json:"off,omitempty"`
}
