package randomgame

// recent returns a seq not long ago.
func (t *Table) recent() uint64 {
	return t.state.Seq - uint64(t.random.IntN(min(int(t.state.Seq), oneOf(t, 3, 12, 30))))
}

// mess returns one of the things that a real evening needs, or a command that is plainly wrong.
func (t *Table) mess() command {
	reason := t.text("it was wrong about %s")
	switch t.random.IntN(22) {
	case 0, 1:
		return command{"type": "retract", "seq": t.recent(), "reason": reason, "cascade": t.chance(2)}
	case 2, 3:
		return command{"type": "amend", "seq": t.recent(), "text": t.text("the mark of %s")}
	case 4, 5:
		return command{"type": oneOf(t, "reveal", "redact"), "seq": t.recent()}
	case 6:
		return command{"type": "entry.mark", "seq": t.recent(), "ooc": t.chance(2)}
	case 7:
		return command{"type": "rename", "character": t.anyone(), "to": oneOf(t, t.name(), t.anyone())}
	case 8:
		return command{"type": "rename", "place": pick(t, t.state.Map.Places).Name, "to": t.name()}
	case 9:
		return command{"type": "character.assign", "character": t.anyone(), "seat": pick(t, t.state.Seats).Name}
	case 10:
		return command{"type": "scene.suspend"}
	case 11:
		if scene := pick(t, t.state.Suspended); scene != nil {
			return command{"type": "scene.resume", "scene": scene.ID}
		}
	case 12, 13:
		return command{"type": oneOf(t, "scene.break", "scene.break", "session.break"), "after": t.recent(), "title": t.text("After %s")}
	case 14:
		t.dispute = t.state.Seq + 1
		return command{"type": "dispute.open", "roll": t.recent(), "text": reason}
	case 15:
		return command{"type": "dispute.rule", "dispute": t.dispute, "text": reason}
	case 16, 17:
		return command{"type": "roll.correct", "roll": t.recent(), "reason": reason, "faces": []int{t.face(4), t.face(4)}[:t.face(2)]}
	case 18:
		return command{"type": "roll", "result": t.face(20), "for": t.text("the paper game at %s")}
	case 19:
		return command{"type": "bystander.create", "name": t.name()}
	case 20:
		return oneOf(t, command{"type": "campaign.close"}, command{"type": "session.end"}, command{"type": "session.start", "date": "2026-02-07"})
	}
	return oneOf(t,
		command{"type": "conflict.spend", "on": "glory"},
		command{"type": "narrate", "txet": "typo"},
		command{"type": "roll", "dice": "2d"},
		command{"type": "token.take", "hero": "Nobody"},
		command{"type": "retract", "seq": t.state.Seq + 9, "reason": reason},
	)
}
