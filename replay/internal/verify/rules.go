package verify

import (
	"cmp"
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
	if err := r.report.noteRules(last); err != nil {
		return err
	}
	state = r.withSealedMove(state, stored)
	r.past.actor, r.past.metSealed = first.Seat, r.revealsSealed(first)
	switch {
	case first.First < first.Seq || slices.ContainsFunc(stored, (*events.Event).IsSealed):
		return cmp.Or(checkSpelling(stored), r.checkPartlySealed(state, stored))
	case last.Command == nil:
		return cmp.Or(checkSpelling(stored), r.checkImported(stored))
	}
	err := r.decideAgain(state, stored)
	switch {
	case err == nil:
		r.report.Commands++
		return nil
	case r.past.metSealed && !slices.ContainsFunc(stored, isMoreThanRemark):
	case r.past.metSealed && secretsMatter(state) && r.standsAfterSecretPlay(state, stored):
	case len(r.hidden) > 0 && secretsMatter(state):
		if beyondExcuse := r.checkDespiteSecrets(state, stored, err); beyondExcuse != nil {
			return beyondExcuse
		}
		if r.doubt == nil {
			r.doubt, _ = errors.AsType[*Fault](err)
		}
	default:
		return err
	}
	r.report.skip(gapOnSealed, first.Seq)
	return checkSpelling(stored)
}

// revealsSealed reports whether e opened something that has been redacted since. A thread's closing can be,
// while the thread stays, and deciding the reveal again would then never come upon it.
func (r *referee) revealsSealed(e *events.Event) bool {
	revealed, reveals := e.Data.(*events.Revealed)
	return reveals && slices.ContainsFunc(revealed.Seqs, r.past.isSealed)
}

func (r *referee) decideAgain(state *projections.State, stored []*events.Event) error {
	decided, err := engine.Redecide(r.past, state, stored)
	if err != nil {
		return refused(stored[0], err)
	}
	return compare(stored, decided)
}

// standsAfterSecretPlay reports whether a correction rightly left its roll as played, if a sealed event since was play and not talk.
func (r *referee) standsAfterSecretPlay(state *projections.State, stored []*events.Event) bool {
	if _, corrects := stored[0].Data.(*events.RollCorrected); !corrects || len(stored) > 1 {
		return false
	}
	r.past.sealedIsPlay = true
	defer func() { r.past.sealedIsPlay = false }()
	return r.decideAgain(state, stored) == nil
}

func refused(first *events.Event, refusal error) error {
	return fault(first.Seq, againstRules, "the rules refuse the command that gave this %s event: %v", first.Type, refusal)
}

// isMoreThanRemark reports whether e does more than remark on an entry.
func isMoreThanRemark(e *events.Event) bool {
	switch data := e.Data.(type) {
	case *events.Redacted, *events.Revealed, *events.EntryMarked, *events.ParagraphRewritten, *events.Starred, *events.LeadIgnored,
		*events.RetellingAccepted, *events.ParagraphRetold, *events.RetellingWithdrawn:
		return false
	case *events.Retracted:
		return data.Rewind
	}
	return true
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
