package randomgame

// late returns words for the past: near or far, and often after the last that were added.
func (t *Table) late() command {
	secret := t.chance(4)
	next := oneOf(t,
		command{"type": "narrate", "text": t.sentence(), "secret": secret},
		command{"type": "say", "character": t.anyone(), "text": t.sentence(), "secret": secret},
		command{"type": "scene.frame", "title": t.text("Back at %s"), "text": oneOf(t, "", t.sentence())},
		command{"type": "session.summary", "text": t.sentence(), "secret": secret},
	)
	if next["type"] == "session.summary" && t.chance(2) {
		next["session"] = t.face(len(t.state.SessionStarts) + 1)
		return next
	}
	next["after"], next["directly"] = oneOf(t, t.recent(), 1+t.random.Uint64N(t.state.Seq), max(t.state.LastPlaced, 1)), t.chance(3)
	if next["type"] == "narrate" && next["directly"] == true {
		next["answers"] = next["after"]
	}
	return next
}
