package randomgame

func (t *Table) freeform() command {
	switch t.random.IntN(17) {
	case 11, 12, 13:
		return t.turnOrder()
	case 14:
		return t.clock()
	case 15, 16:
		return t.sheetKeeping()
	case 8:
		return command{"type": "character.merge", "character": t.anyone(), "into": t.anyone()}
	case 9:
		if merge := pick(t, t.state.Merges); merge != nil && t.chance(2) {
			return command{"type": "character.unmerge", "character": merge.Character.ID}
		}
	case 10:
		if !t.Tidy {
			return command{"type": "entries.mark", "character": oneOf(t, t.anyone(), ""), "session": t.face(2), "ooc": t.chance(2)}
		}
	case 0:
		return command{"type": "character.create", "name": t.name(), "counters": map[string]int{"HP": t.face(20)}}
	case 1:
		return command{"type": "say", "character": t.name(), "text": t.sentence()}
	case 2:
		return command{"type": "note.add", "character": t.anyone(), "text": t.sentence()}
	case 3, 4:
		return t.scene()
	case 5:
		return command{"type": "counter.remove", "character": t.anyone(), "name": "gold"}
	}
	return command{"type": "counter.add", "character": t.anyone(), "name": oneOf(t, "HP", "gold"), "amount": t.face(9) - 5}
}

func (t *Table) sheetKeeping() command {
	who, roll := t.anyone(), oneOf(t, "Initiative", "Sword", "Sword damage")
	return oneOf(t,
		command{"type": "counter.create", "character": who, "name": oneOf(t, "HP", "stress"), "value": t.face(9), "max": t.face(9), "replace": t.chance(2)},
		command{"type": "roll.keep", "character": who, "name": roll, "dice": oneOf(t, "d20+3", "2d6kh1", "d8!"), "replace": t.chance(2)},
		command{"type": "roll.keep", "character": who, "name": roll, "dice": "d20"},
		command{"type": "roll.forget", "character": who, "name": roll},
	)
}

func (t *Table) clock() command {
	clock := pick(t, t.state.Freeform.Clocks).ID
	switch {
	case clock == "" || t.chance(5):
		return command{"type": "clock.draw", "name": t.text("the alarm at %s"), "segments": oneOf(t, 4, 6, 8)}
	case t.chance(4):
		return oneOf(t, command{"type": "clock.remove", "clock": clock}, command{"type": "clock.change", "clock": clock, "name": t.name(), "segments": 6})
	}
	return command{"type": "clock.tick", "clock": clock, "by": t.face(5) - 2, "text": t.sentence()}
}

func (t *Table) turnOrder() command {
	entrant := func() command {
		return command{"character": t.anyone(), "initiative": oneOf(t, "d20+2", "2d20kh1", "d6!", "6/(1d2-1)", "12", "")}
	}
	order := t.state.TurnOrder()
	if order == nil {
		group := command{"name": t.name(), "side": "foes", "count": t.face(3), "hit_points": 7, "initiative": "d20"}
		return command{"type": "order.start", "who": []command{entrant(), entrant()}, "new": []command{group}, "nonce": t.name()}
	}
	member := pick(t, order.Turns).Character
	switch t.random.IntN(9) {
	case 0, 1:
		return command{"type": "order.join", "who": []command{entrant()}, "nonce": t.name()}
	case 2:
		return command{"type": "order.leave", "character": member}
	case 3:
		return oneOf(t, command{"type": "order.next", "to": member}, command{"type": "character.kill", "character": member})
	case 4:
		return command{"type": "order.end"}
	}
	return command{"type": "order.next"}
}
