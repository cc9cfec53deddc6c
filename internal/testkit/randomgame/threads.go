package randomgame

// thread opens or closes one. Now and then it uses the same words again, since that must not confuse a secret thread with an open one.
func (t *Table) thread() command {
	if len(t.threads) > 0 && t.chance(2) {
		return command{"type": "thread.close", "thread": pick(t, t.threads), "text": oneOf(t, "", t.sentence())}
	}
	text := t.text("Who paid %s?", "They owe %s a ship")
	if len(t.threads) > 0 && t.chance(4) {
		text = pick(t, t.threads)
	}
	t.threads = append(t.threads[max(len(t.threads)-2, 0):], text)
	return command{"type": "thread.open", "text": text, "secret": t.chance(3)}
}
