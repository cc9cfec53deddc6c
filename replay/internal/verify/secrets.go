package verify

import (
	"cmp"
	"slices"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
)

// secretsMatter reports whether the ruleset has secret events that change the game.
func secretsMatter(state *projections.State) bool {
	return slices.ContainsFunc(engine.Rulesets(), func(r engine.Ruleset) bool { return r.Name == state.Ruleset && r.SecretsMatter })
}

// checkDespiteSecrets checks a command that came out otherwise, for the given reason, in a game whose secrets are sealed.
func (r *referee) checkDespiteSecrets(state *projections.State, stored []*events.Event, mismatch error) error {
	// A retraction may take sealed changes with it.
	if _, retracts := stored[0].Data.(*events.Retracted); retracts && len(stored) == 1 && r.past.metSealed {
		return nil
	}
	if slices.ContainsFunc(stored, cannotUseSecret) {
		return mismatch
	}
	return cmp.Or(checkSent(state, stored), r.checkUnaffected(state, stored))
}

// checkUnaffected decides a command again as far as it used no secret.
func (r *referee) checkUnaffected(state *projections.State, stored []*events.Event) error {
	decided, whole, err := engine.RedecideInPart(r.past, state, stored)
	if err != nil {
		return refused(stored[0], err)
	}
	isUnknown := func(e *events.Event) bool {
		return e.IsSealed() || slices.ContainsFunc(Games, func(game Game) bool { return game.IsSecretState != nil && game.IsSecretState(state, e) })
	}
	known := slices.DeleteFunc(slices.Clone(stored), isUnknown)
	if whole {
		return compareWhole(stored[0].Seq, known, slices.DeleteFunc(decided, isUnknown))
	}
	rest, err := compareStart(stored[0].Seq, known, decided)
	for _, e := range rest {
		_, reveals := e.Data.(*events.Revealed)
		switch class := e.Class(); {
		case class != events.Change && class != events.Entry && !reveals:
			return fault(e.Seq, wrongOutcome, "its command does not give a %s event", e.Type)
		case e.Roll() != nil && e.Roll().Draw != nil:
			r.report.skip(gapLateDice, e.Seq)
		}
	}
	return err
}

// cannotUseSecret reports whether e is a roll of a kind on which no secret has any bearing, as a free roll is.
func cannotUseSecret(e *events.Event) bool {
	return e.Roll() != nil && !slices.ContainsFunc(Games, func(game Game) bool { return game.MayUseSecret != nil && game.MayUseSecret(e) })
}

// checkPartlySealed allows what a ruleset's secrets, or a redaction, can leave of a command.
func (r *referee) checkPartlySealed(state *projections.State, stored []*events.Event) error {
	first, last := stored[0], stored[len(stored)-1]
	// A secret part never comes first.
	mayHaveSecretPart := secretsMatter(state) && first.Seq == first.First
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
		if cannotUseSecret(e) || !mayHaveSecretPart && !e.IsSealed() && !goesWithText(e) {
			return fault(e.Seq, wronglySealed, "part of its command is sealed, and no command that gives a %s event has a secret part", e.Type)
		}
		if e.Roll() != nil && last.Command == nil {
			r.report.sealedInput(e)
		}
	}
	if err := checkSent(state, stored); err != nil || last.Command == nil || !mayHaveSecretPart {
		return err
	}
	return r.checkUnaffected(state, stored)
}

// goesWithText reports whether a command that writes a text entry may also give e.
func goesWithText(e *events.Event) bool {
	switch e.Data.(type) {
	case *events.CharacterMet, *events.SceneEnded:
		return true
	}
	return false
}
