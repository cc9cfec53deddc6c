package core

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
)

var prepCommands = []decide.Spec{
	decide.Define[prepare]("prepare", decide.GMOnly, "Keep a command that makes a character or a scene unseen. To bring it in, send it with `prep`."),
	decide.Define[noteInSecret]("prep.note", decide.GMOnly, "Write a note on a sheet that no player sees. Retract it to rub it out."),
	decide.Define[countInSecret]("prep.count", decide.GMOnly, "Set, add to or remove a counter on a sheet that no player sees."),
}

// MarkPreparable marks the moves that the acting seat may prepare.
func MarkPreparable(d *decide.Decision, moves []decide.Move) {
	for i, move := range moves {
		commandType, _ := move.Command["type"].(string)
		moves[i].Preparable = d.IsGM() && slices.Contains(d.Preparable(), commandType)
	}
}

type prepare struct {
	Command json.RawMessage `json:"command" doc:"Without a nonce."`
	Notes   string          `json:"notes,omitempty" max:"20000" doc:"A motive, loot or the like, which stays the GM's once it is in."`
}

func (c *prepare) Decide(d *decide.Decision) error {
	commandType, fields, err := decide.Split(c.Command)
	if err != nil {
		return err
	}
	if !slices.Contains(d.Preparable(), commandType) {
		return d.NotPreparable(commandType)
	}
	for _, field := range []string{"nonce", "commitment", "saw", "during", "prep"} {
		if _, given := fields[field]; given {
			return problem.Refuse("cannot_prepare", "[[Give %q when the command is brought in, and not now|That cannot be prepared]].", field)
		}
	}
	// A slip is better found now than at the table. An open conflict or the like will be over by then.
	trial := *d
	trial.Events, trial.Chance = nil, decide.Rehearsal
	held, err := trial.Parse(c.Command)
	if frame, frames := held.(*frameScene); frames && err == nil {
		err = trial.Needs("scene.frame", "title", frame.Title)
	}
	if err == nil && busy(d) == nil {
		err = held.Decide(&trial)
	}
	if err != nil {
		return err
	}
	var called struct{ Name, Title string }
	if err := json.Unmarshal(c.Command, &called); err != nil {
		return err
	}
	d.EmitTo(d.Audience(true), &events.PrepKept{Name: names.Clean(cmp.Or(called.Name, called.Title)), Command: c.Command, Notes: c.Notes})
	return nil
}

type noteInSecret struct {
	Character string `json:"character"`
	Text      string `json:"text" max:"20000"`
}

func (c *noteInSecret) Decide(d *decide.Decision) error {
	character, err := d.Character(c.Character)
	if err != nil {
		return err
	}
	d.EmitTo(d.Audience(true), &events.PrepNoted{Character: character.ID, Text: c.Text})
	return nil
}

type countInSecret struct {
	Character string `json:"character"`
	Name      string `json:"name" max:"100"`
	Value     *int   `json:"value,omitempty"`
	Amount    int    `json:"amount,omitempty" doc:"A new counter starts at 0."`
	Lose      int    `json:"lose,omitempty" min:"1" doc:"An amount to take away."`
	Remove    bool   `json:"remove,omitempty"`
}

func (c *countInSecret) Decide(d *decide.Decision) error {
	character, err := d.Character(c.Character)
	if err != nil {
		return err
	}
	name, err := decide.CleanName(c.Name)
	if err != nil {
		return err
	}
	if given := slices.DeleteFunc([]bool{c.Value != nil, c.Amount != 0, c.Lose != 0, c.Remove}, func(is bool) bool { return !is }); len(given) != 1 {
		return problem.Refuse("field_needed", `Give [[one of "value", "amount", "lose" and "remove"|a number other than 0]].`)
	}
	d.EmitTo(d.Audience(true), &events.PrepCounted{Character: character.ID, Name: name, Value: c.Value, Amount: c.Amount - c.Lose, Removed: c.Remove})
	return nil
}

func prepMoves(c *projections.Character) []decide.Move {
	moves := []decide.Move{
		characterMove(c, "Write a secret note", "prep.note", decide.Text.Ask("text", "Note").Like("a motive, a weakness, loot").Needed()),
		characterMove(c, "Set a secret counter", "prep.count", decide.Line.Ask("name", "Name").Like("hit points, suspicion").Needed(), decide.Number.Ask("value", "To").Needed()),
	}
	for i := range moves {
		moves[i].Seen = seenByGM
	}
	return moves
}
