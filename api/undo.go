package api

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/replay"
)

// longestUndo is how many characters of a sentence fit on a button.
const longestUndo = 60

// nameUndos says on each Undo what it undoes. The engine cannot, since events are put into words in a later layer.
func (c *call) nameUndos(moves []engine.Move) error {
	for i, move := range moves {
		seq, isEntry := move.Command["seq"].(uint64)
		if move.Label != "Undo" || !isEntry {
			continue
		}
		e, err := c.stored.Event(seq)
		if err != nil {
			return err
		}
		lines, err := replay.Lines(c.view, replay.Window{After: e.First - 1, Before: e.Last + 1, Limit: 100})
		if err != nil {
			return err
		}
		lines = slices.DeleteFunc(lines, func(line replay.Line) bool { return line.Type == "prep.used" || line.Type == "command.retracted" })
		if len(lines) == 0 {
			continue
		}
		var whole []string
		for _, line := range lines[:min(len(lines), 8)] {
			whole = append(whole, line.Text)
		}
		moves[i].Label, moves[i].Hint = "Undo: "+gist(principal(lines).Text), strings.Join(whole, " ")
	}
	return nil
}

// principal returns the line that says most of what a command did: its correction or roll, or else the first that does not just make way for it.
func principal(lines []replay.Line) replay.Line {
	for _, fits := range []func(replay.Line) bool{
		func(line replay.Line) bool { return line.Type == "roll.corrected" },
		func(line replay.Line) bool { return line.Grade != "" },
		func(line replay.Line) bool { return line.Type == "scene.framed" || line.Type == "scene.resumed" },
		func(line replay.Line) bool { return line.Type != "character.met" },
	} {
		if i := slices.IndexFunc(lines, fits); i >= 0 {
			return lines[i]
		}
	}
	return lines[0]
}

func gist(sentence string) string {
	sentence = strings.Join(strings.Fields(sentence), " ")
	if runes := []rune(sentence); len(runes) > longestUndo {
		cut := string(runes[:longestUndo])
		return strings.TrimRight(cut[:max(strings.LastIndex(cut, " "), 0)], " ,:;") + "…"
	}
	return strings.TrimSuffix(sentence, ".")
}
