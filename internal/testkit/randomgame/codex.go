package randomgame

// remembrance writes in the codex, or stars a moment. Its names come back, so that secret and open writings meet.
func (t *Table) remembrance() command {
	if len(t.entered) == 0 || t.chance(3) {
		t.entered = append(t.entered[max(len(t.entered)-3, 0):], t.text("the Crown of %s", "Captain %s"))
	}
	name, secret := oneOf(t, pick(t, t.entered), t.anyone()), t.chance(3)
	return oneOf(t,
		command{"type": "codex.add", "name": name, "kind": oneOf(t, "", "person", "place"), "about": oneOf(t, "", t.sentence()), "secret": secret},
		command{"type": "codex.add", "name": name, "alias": oneOf(t, t.name(), pick(t, t.entered)), "secret": secret},
		command{"type": "codex.note", "name": name, "text": t.sentence(), "secret": secret},
		command{"type": "codex.ignore", "name": name, "secret": secret},
		command{"type": "narrate", "text": "They promised to find [[" + pick(t, t.entered) + "]] by dawn.", "secret": secret},
		command{"type": "thread.open", "text": t.sentence(), "from": t.recent(), "secret": secret},
		command{"type": "thread.ignore", "from": t.recent()},
		command{"type": "star", "seq": t.recent(), "off": t.chance(4)},
	)
}
