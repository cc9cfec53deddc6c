package audit

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// StandsAsPlayed is what a game's explanation says of a correction that decided nothing again.
const StandsAsPlayed = "The correction changes no sheet: play went on from the dice as they were typed."

func isRedone(roll projections.Entry) bool { return roll.Correction != nil && roll.Correction.Redone }

// correctionBehind returns the correction whose command holds a roll. Its Event is nil if there is none.
func correctionBehind(view *projections.View, roll projections.Entry) (projections.Entry, error) {
	// Only a witness's answer can come before it.
	for seq := roll.First; seq < min(roll.First+2, roll.Seq); seq++ {
		e, err := view.Event(seq)
		if err != nil {
			return projections.Entry{}, err
		}
		if Is[*events.RollCorrected](e) {
			return view.Entry(e)
		}
	}
	return projections.Entry{}, nil
}

// hasCopiedDice reports whether a roll's typed dice count in another: that which took its place, or that which it failed to replace.
func hasCopiedDice(view *projections.View, roll projections.Entry) (bool, error) {
	if isRedone(roll) || roll.Retraction == nil {
		return isRedone(roll), nil
	}
	correction, err := correctionBehind(view, roll)
	return correction.Retraction != nil, err
}

// explainRedo ties a roll that was decided again to the one that took its place.
func (x *Explainer) explainRedo() error {
	if isRedone(x.Entry) {
		x.Involved = nil
		x.Arithmetic = append(slices.DeleteFunc(x.Arithmetic, func(said string) bool { return said == StandsAsPlayed }),
			"Nothing had followed, so it was decided again with the right faces. The roll after the correction has the result.")
	}
	correction, err := correctionBehind(x.View, x.Entry)
	if err != nil || correction.Event == nil {
		return err
	}
	x.Arithmetic = append(x.Arithmetic, "This decides a corrected roll again. Dice that Skald had drawn for that roll kept their faces, and are listed there.")
	x.History = append(x.History, Line{Seq: correction.Seq, Text: describe.Event(x.View.State, correction.Event)})
	next, err := x.View.Event(correction.Seq + 1)
	if err == nil && projections.Rewinds(next) {
		x.Before, err = x.View.At(next.Data.(*events.Retracted).Struck[0].First - 1)
	}
	return err
}
