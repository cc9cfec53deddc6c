package verify

import (
	"errors"
	"slices"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// checkRules decides a command again. Each excuse for not doing so is
// one that a dishonest host could plead, so each is held to what it can excuse.
func (r *referee) checkRules(state *projections.State, stored []*events.Event) error {
	first, last := stored[0], stored[len(stored)-1]
	switch {
	case first.First < first.Seq || slices.ContainsFunc(stored, (*events.Event).IsSealed):
		return r.checkPartlySealed(state, stored)
	case last.Command == nil:
		return r.checkImported(stored)
	case last.Command.Rules > engine.RulesVersion:
		return fault(last.Seq, newerRules, "it was decided under version %d of the rules, and this Skald knows version %d: "+
			"check it with a newer Skald", last.Command.Rules, engine.RulesVersion)
	case last.Command.Rules < 1:
		return fault(last.Seq, malformed, "there is no version %d of the rules", last.Command.Rules)
	case last.Command.Rules < engine.RulesVersion:
		r.report.skip(gapOldRules, first.Seq)
		return nil
	}
	r.past.actor, r.past.metSealed = first.Seat, false
	decided, err := engine.Redecide(r.past, state, stored)
	if err != nil {
		err = fault(first.Seq, againstRules, "the rules refuse the command that gave this %s event: %v", first.Type, err)
	} else {
		err = compare(stored, decided)
	}
	switch {
	case err == nil:
		r.report.Commands++
		return nil
	case r.past.metSealed && !slices.ContainsFunc(stored, isMoreThanRemark):
	case len(r.hidden) > 0 && secretsMatter(state):
		if r.doubt == nil {
			r.doubt, _ = errors.AsType[*Fault](err)
		}
	default:
		return err
	}
	r.report.skip(gapOnSealed, first.Seq)
	return nil
}

// isMoreThanRemark reports whether e does more than remark on an entry.
func isMoreThanRemark(e *events.Event) bool {
	switch data := e.Data.(type) {
	case *events.Redacted, *events.Revealed, *events.EntryMarked, *events.ParagraphRewritten:
		return false
	case *events.Retracted:
		return data.Rewind
	}
	return true
}

// checkPartlySealed allows what a ruleset's secrets, or a redaction, can leave of a command.
func (r *referee) checkPartlySealed(state *projections.State, stored []*events.Event) error {
	first := stored[0]
	mayHaveSecretPart := secretsMatter(state)
	r.report.skip(gapPartly, first.First)
	for seq := first.First; seq <= first.Last; seq++ {
		if seq < first.Seq || stored[seq-first.Seq].IsSealed() {
			r.past.spans[seq] = events.Span{First: first.First, Last: first.Last}
			if !mayHaveSecretPart {
				r.owed = append(r.owed, owedEvent{seq, "it is part of an open command"})
			}
		}
	}
	for _, e := range stored {
		if e.Roll() != nil {
			if err := checkWitnessSent(first, e); err != nil {
				return err
			}
		}
		if !mayHaveSecretPart && !e.IsSealed() && !goesWithText(e) {
			return fault(e.Seq, wronglySealed, "part of its command is sealed, and no command that gives a %s event has a secret part", e.Type)
		}
	}
	return nil
}

// goesWithText reports whether a command that writes a text entry may also give e.
func goesWithText(e *events.Event) bool {
	switch e.Data.(type) {
	case *events.CharacterMet, *events.SceneEnded:
		return true
	}
	return false
}

// checkImported allows only what another tool's log can hold: nothing that touches a sheet, a seat or a draw.
func (r *referee) checkImported(stored []*events.Event) error {
	for _, e := range stored {
		switch e.Data.(type) {
		case *events.Narrated, *events.Said, *events.DiceRolled, *events.DiceTallied,
			*events.CharacterMet, *events.CharacterCreated, *events.SessionStarted, *events.SessionEnded:
		default:
			return fault(e.Seq, againstRules, "no command stands behind this %s event, and no imported log holds one", e.Type)
		}
		if roll := e.Roll(); roll != nil && (roll.Grade != events.GradeImported || roll.Draw != nil) {
			return fault(e.Seq, wrongGrade, "no command stands behind this roll, yet it is not graded imported")
		}
		r.report.skip(gapImported, e.Seq)
	}
	return nil
}
