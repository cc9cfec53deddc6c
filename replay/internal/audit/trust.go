package audit

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
)

// Trust says what a roll's grade rests on.
type Trust struct {
	Text string `json:"text"`
	// Witness is the name of the seat that gave the last nonce.
	Witness string       `json:"witness,omitempty"`
	Draw    *events.Draw `json:"draw,omitempty"`
	// Committed is the seq of the event that committed to the secret, or 0 if the viewer may not see it.
	Committed uint64 `json:"committed,omitempty"`
}

// Commitment returns the event that committed to the secret of the roll e, or nil if the viewer may not see it.
func Commitment(view *projections.View, e *events.Event) (*events.Event, error) {
	used := e.Roll().Draw
	query := projections.Query{
		Until: e.Seq - 1, Reverse: true, Mentions: draw.Hash(used.Secret), Rolls: true, Types: TypesOf(&events.CommitmentMade{}),
	}
	for earlier, err := range view.Scan(query) {
		if err != nil {
			return nil, err
		}
		if made, found := draw.Made(earlier); found && made.Hash == query.Mentions {
			return earlier, nil
		}
	}
	return nil, nil
}

func (x *Explainer) explainTrust() error {
	roll := x.Entry.Roll()
	x.Trust.Draw = roll.Draw
	if roll.Draw != nil {
		committed, err := Commitment(x.View, x.Entry.Event)
		if err != nil {
			return err
		}
		if committed != nil {
			x.Trust.Committed = committed.Seq
		}
		if roll.Draw.Witness != "" {
			x.Trust.Witness = describe.Seat(x.View.State, roll.Draw.Witness)
		}
	}
	grades := slices.DeleteFunc(events.Grades(), func(grade events.Grade) bool {
		return grade != roll.Grade && !slices.ContainsFunc(roll.Dice, func(die events.Die) bool { return die.Grade == grade })
	})
	if len(grades) > 1 {
		x.Trust.Text = "The dice differ in grade, and the roll has the weakest. "
	}
	for i, grade := range grades {
		if i > 0 {
			x.Trust.Text += " "
		}
		x.Trust.Text += x.gradeWords(grade)
	}
	opening, err := x.View.Event(x.Entry.First)
	if err != nil {
		return err
	}
	switch data := opening.Data.(type) {
	case *events.RollWitnessed:
		x.Trust.Text += " The GM had declared the roll before that nonce was given."
	case *events.WitnessMissed:
		x.Trust.Text += " The GM declared the roll first, but the host recorded no nonce from " + describe.Seat(x.View.State, data.Witness) + "'s page in time."
	}
	return nil
}

func (x *Explainer) gradeWords(grade events.Grade) string {
	committed := fmt.Sprintf("at event %d", x.Trust.Committed)
	if x.Trust.Committed == 0 {
		committed = "in an event that is sealed from you"
	}
	switch {
	case grade == events.GradeWitnessed:
		return fmt.Sprintf("Witnessed: the host committed to its secret %s, and %s's seat gave the last nonce afterwards. "+
			"Neither could choose or foresee the faces alone. That is evidence if you know who holds that seat.", committed, x.Trust.Witness)
	case grade == events.GradeHost:
		return fmt.Sprintf("Host: the faces follow from a secret committed to %s, but no player gave the last nonce, "+
			"so a dishonest host or GM could have foreseen or chosen them.", committed)
	case grade == events.GradeImported:
		return "Imported: this came from another tool's log, and Skald cannot vouch for it."
	case len(x.Dice) == 0:
		return "Entered: a result was given without dice. It stays out of the statistics."
	}
	return "Entered: physical dice were typed in. Only those who saw them fall can vouch for them."
}
