package core

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// maxStruck keeps a retraction within one message of the journal.
const maxStruck = 10_000

var retractCommands = []decide.Spec{
	decide.Define[retract]("retract", decide.Players, "Strike out a command. Players may retract only their own text."),
}

type retract struct {
	Seq     uint64     `json:"seq" doc:"Any event of the command."`
	Reason  string     `json:"reason"`
	Cascade bool       `json:"cascade,omitempty" doc:"Agree to strike out the later commands that changed the game."`
	Dispute decide.Ref `json:"dispute,omitempty" doc:"The dispute that this settles."`
}

func (c *retract) Decide(d *decide.Decision) error {
	e, err := ownEvent(d, c.Seq, "retract")
	if err != nil {
		return err
	}
	struck, err := d.Command(e)
	if err != nil {
		return err
	}
	if err := retractable(d, e, struck); err != nil {
		return err
	}
	retracted := &events.Retracted{Reason: c.Reason, Struck: []events.Span{{First: e.First, Last: e.Last}}}
	if retracted.Rewind = slices.ContainsFunc(struck, isChange); retracted.Rewind {
		later, err := c.laterChanges(d, e.Last)
		if err != nil {
			return err
		}
		for _, change := range later {
			retracted.Struck = append(retracted.Struck, events.Span{First: change.First, Last: change.Last})
		}
		struck = append(struck, later...)
	}
	audience, secret := d.AudienceOf(e), e
	if slices.ContainsFunc(struck, func(e *events.Event) bool { return len(d.AudienceOf(e)) == 0 }) {
		audience, secret = nil, nil
	}
	if retracted.Dispute, err = d.DisputeID(c.Dispute, secret); err != nil {
		return err
	}
	d.EmitTo(audience, retracted)
	return nil
}

func isChange(e *events.Event) bool { return e.Class() == events.Change }

func retractable(d *decide.Decision, e *events.Event, command []*events.Event) error {
	undoable := func(e *events.Event) bool { return e.Class() == events.Entry || isChange(e) }
	switch {
	case d.Past.Mark(e.Seq).Retracted != 0:
		return problem.Refuse("already_retracted", "[[Event %d|That]] is already retracted.", e.Seq)
	case !d.IsGM() && !isText(command[len(command)-1]) && !isReminder(e):
		return decide.OnlyGM("retract a roll or a change to the game; players retract their own text")
	case e.First == 1:
		return problem.Refuse("cannot_retract", "A campaign's beginning cannot be retracted. Close the campaign instead.")
	case slices.ContainsFunc(command, undoable):
		return nil
	case e.Type == events.TypeOf(&events.CharacterMerged{}):
		return problem.Refuse("cannot_retract", "[[Event %d|That]] is a merge, which is not retracted. Undo [[it with character.unmerge|the merge instead]].", e.Seq)
	case e.Class() == events.Wording:
		return problem.Refuse("cannot_retract", "[[Event %d is %s, which|That]] is not retracted. Change it again instead.", e.Seq, e.Type)
	}
	return problem.Refuse("cannot_retract", "[[Event %d is %s, which|That]] is never undone.", e.Seq, e.Type)
}

// laterChanges returns one event of each standing command after seq that changed the game: an open one, if it has any.
func (c *retract) laterChanges(d *decide.Decision, seq uint64) ([]*events.Event, error) {
	var later []*events.Event
	for seq++; seq <= d.State.Seq; seq++ {
		e, err := d.Past.Event(seq)
		if err != nil {
			return nil, err
		}
		if !isChange(e) {
			continue
		}
		if retraction := d.Past.Mark(seq).Retracted; retraction != 0 {
			seq = max(seq, retraction) // It took every change in between.
			continue
		}
		if last := len(later) - 1; last < 0 || later[last].First != e.First {
			later = append(later, e)
		} else if len(d.AudienceOf(e)) == 0 {
			later[last] = e
		}
		if len(later) > maxStruck {
			return nil, problem.Refuse("too_many", "More than %d later commands would go with that. Correct the sheets instead[[, with sheet.correct]].", maxStruck)
		}
	}
	if len(later) > 0 && !c.Cascade {
		refusal := problem.Refuse("needs_cascade",
			`That [[command ]]changed the game, so [[these later ones would go with it: %s. Send "cascade": true to agree|every change since would go with it]].`, listChanges(later))
		return nil, problem.Offer(refusal, fmt.Sprintf("Retract, and rewind %d more", len(later)), decide.Settled{"cascade": true})
	}
	return later, nil
}

func listChanges(later []*events.Event) string {
	const most = 20
	var listed []string
	for _, e := range later[:min(len(later), most)] {
		listed = append(listed, fmt.Sprintf("%d (%s)", e.Last, e.Type))
	}
	if len(later) > most {
		listed = append(listed, fmt.Sprintf("%d more", len(later)-most))
	}
	return names.List(listed, "and")
}
