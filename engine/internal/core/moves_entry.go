package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// entryMoves finds the corrections that one event allows.
type entryMoves struct {
	*decide.Decision
	event *events.Event
	reads projections.Entry
}

// EntryMoves returns the corrections that concern the event with this seq.
func EntryMoves(d *decide.Decision, seq uint64) ([]decide.Move, error) {
	e, err := d.Event(seq)
	if err != nil {
		return nil, err
	}
	m := entryMoves{Decision: d, event: e}
	if m.reads, err = d.Entry(e); err != nil {
		return nil, err
	}
	voices, err := m.voicesThen()
	if err != nil {
		return nil, err
	}
	return slices.Concat(
		m.closings(), m.disputes(), m.corrections(), m.stars(), m.threadsFrom(), m.rewordings(), renameMoves(d, e.ID), m.markings(), m.bulkMarkings(),
		undoMergeMoves(d, e, "Undo the merge"), m.retractions(), m.breaks(), m.additions(voices),
	), nil
}

func (m entryMoves) move(label, commandType string, fields ...decide.Field) decide.Move {
	return decide.NewMove(groupJournal, label, commandType, decide.Settled{"seq": m.event.Seq}, fields...)
}

func (m entryMoves) isOwn() bool { return own(m.Decision, m.event, "") == nil }

func (m entryMoves) opened() []*events.Event {
	return slices.DeleteFunc(append([]*events.Event{m.event}, m.reads.Notes...), func(e *events.Event) bool {
		_, opens := e.Data.(*events.DisputeOpened)
		return !opens
	})
}

// settles asks which dispute a remedy answers, if the roll has any.
func (m entryMoves) settles() decide.Field {
	field := decide.Choice.Ask("dispute", "This settles the dispute by")
	for _, dispute := range m.opened() {
		field.Options, field.Default = append(field.Options, decide.Option{Value: dispute.ID, Label: authorOf(m.Decision, dispute)}), dispute.ID
	}
	return field
}

func (m entryMoves) disputes() []decide.Move {
	var moves []decide.Move
	if m.event.Roll() != nil {
		moves = append(moves, decide.NewMove(groupJournal, "Dispute", "dispute.open", decide.Settled{"roll": m.event.ID}, decide.Text.Ask("text", "What is wrong with it?").Needed()))
	}
	for _, dispute := range m.opened() {
		moves = append(moves, rulingMove(m.Decision, groupJournal, dispute))
	}
	return moves
}

func (m entryMoves) rewordings() []decide.Move {
	if !m.isOwn() || m.Past.Mark(m.event.Seq).Retracted != 0 {
		return nil
	}
	which := decide.Choice.Ask("field", "Which words").Needed()
	for _, text := range m.reads.Texts() {
		if !text.Free {
			continue
		}
		words := decide.Text.Ask("text", "New wording").From(text.Value).Needed()
		if text.Field == "date" {
			words.Kind = decide.Date
		}
		which.Options = append(which.Options, decide.Option{Value: text.Field, Label: strings.ReplaceAll(text.Field, "_", " "), Fields: []decide.Field{words}})
		if which.Default == nil && text.Value != "" {
			which.Default = text.Field
		}
	}
	switch len(which.Options) {
	case 0:
		return nil
	case 1:
		move := m.move("Reword", "amend", which.Options[0].Fields...)
		move.Command["field"] = which.Options[0].Value
		return []decide.Move{move}
	}
	return []decide.Move{m.move("Reword", "amend", which)}
}

func (m entryMoves) markings() []decide.Move {
	var moves []decide.Move
	seq, ooc := m.event.Seq, !m.reads.OOC
	if _, isFree := m.event.Data.(*events.DiceRolled); (isFree || isText(m.event)) && m.isOwn() {
		mark := m.move(map[bool]string{true: "Mark as table talk", false: "Put back in the story"}[ooc], "entry.mark")
		mark.Command["ooc"] = ooc
		moves = append(moves, mark)
	}
	if m.Accepts(&reveal{Seq: seq}) {
		moves = append(moves, m.move("Reveal", "reveal").Confirmed("The whole table will see it, for good."))
	}
	if m.Accepts(&redact{Seq: seq}) {
		moves = append(moves, m.move("Redact", "redact").Confirmed("This seals it from everyone, for good. Its bytes stay on the host's disk: "+
			"to be rid of them, export the campaign, import it into a new data folder, and delete the old one."))
	}
	return moves
}

func (m entryMoves) retractions() []decide.Move {
	trial := *m.Decision
	if (&retract{Seq: m.event.Seq, Cascade: true}).Decide(&trial) != nil {
		return nil
	}
	move := m.move("Retract", "retract", decide.Line.Ask("reason", "Why").Needed(), m.settles()).Advised("It leaves the story, and stays in the audit.")
	if later := len(trial.Events[0].Data.(*events.Retracted).Struck) - 1; later > 0 {
		move.Command["cascade"] = true
		move.Label = fmt.Sprintf("Retract, and rewind %d more", later)
		move.Hint = fmt.Sprintf("This changed the game, so every later change goes with it: %d so far. For an old mistake, correct the sheet instead.", later)
	}
	return []decide.Move{move}
}

func (m entryMoves) breaks() []decide.Move {
	var moves []decide.Move
	after := decide.Settled{"after": m.event.Seq}
	if m.IsGM() && m.Accepts(&breakScene{After: m.event.Seq}) {
		moves = append(moves, decide.NewMove(groupJournal, "Break the scene after this", "scene.break", after, decide.Line.Ask("title", "Title of the scene that follows")))
	}
	if m.IsGM() && m.Accepts(&breakSession{After: m.event.Seq}) {
		moves = append(moves, decide.NewMove(groupJournal, "Break the session after this", "session.break", after,
			decide.Line.Ask("title", "Title of the session that follows"), decide.Line.Ask("scene_title", "Title of its first scene"), decide.Date.Ask("date", "Played on")))
	}
	return moves
}
