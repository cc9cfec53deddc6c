package events

func init() {
	register[CharacterMerged]("character.merged", Wording)
	register[CharacterUnmerged]("character.unmerged", Wording)
}

// CharacterMerged makes two characters one, in earlier events too. Into keeps its id, its name and its sheet.
type CharacterMerged struct {
	Character string `json:"character"`
	// Name is what Character was called until now.
	Name string `json:"name" text:"name"`
	Into string `json:"into"`
}

// CharacterUnmerged makes a merged character its own again.
type CharacterUnmerged struct {
	Character string `json:"character"`
	// Name is what it is called again, and From is who it was merged into.
	Name string `json:"name" text:"name"`
	From string `json:"from"`
}
