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
		lines = slices.DeleteFunc(lines, func(line replay.Line) bool { return line.Type == "command.retracted" })
		if len(lines) == 0 {
			continue
		}
		var whole []string
		for _, line := range lines[:min(len(lines), 8)] {
			whole = append(whole, line.Text)
		}
		moves[i].Label, moves[i].Hint = "Undo: "+gist(principal(lines)), strings.Join(whole, " ")
	}
	return nil
}

// makeWay are the types of event that a command may begin with on the way to what it is for.
var makeWay = []string{"character.met", "scene.entered", "scene.ended", "scene.suspended", "session.ended", "session.started"}

// principal returns the line that says best what a command did.
func principal(lines []replay.Line) replay.Line {
	if i := slices.IndexFunc(lines, func(line replay.Line) bool { return !slices.Contains(makeWay, line.Type) }); i >= 0 {
		return lines[i]
	}
	return lines[len(lines)-1]
}

func gist(line replay.Line) string {
	sentence := strings.Join(strings.Fields(line.Text), " ")
	if line.Grade != "" {
		sentence, _, _ = strings.Cut(sentence, ": ")
	}
	if runes := []rune(sentence); len(runes) > longestUndo {
		cut := string(runes[:longestUndo])
		if space := strings.LastIndex(cut, " "); space > len(cut)/2 {
			cut = cut[:space]
		}
		return strings.TrimRight(cut, " ,:;") + "…"
	}
	return strings.TrimSuffix(sentence, ".")
}
