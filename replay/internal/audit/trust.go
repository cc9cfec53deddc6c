package audit

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/internal/text/prose"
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
	declared := "The GM declared the roll first."
	if roller, _ := x.View.State.FindSeat(x.Entry.Seat); roller.Role == events.Player {
		declared = "The game had moved since " + roller.Name + " first sent the roll, so it was declared, and a fresh nonce was asked for."
	}
	switch data := opening.Data.(type) {
	case *events.RollWitnessed:
		x.Trust.Text += " " + declared + " That nonce came after."
	case *events.WitnessMissed:
		x.Trust.Text += " " + declared + " The host recorded no nonce from " + describe.Seat(x.View.State, data.Witness) + "'s page in time."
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
	case grade == events.GradeHost && whyUnwitnessed(x.Entry) != "":
		return fmt.Sprintf("Host: the faces follow from a secret committed to %s, and a player gave the last nonce. %s", committed, whyUnwitnessed(x.Entry))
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

// whyUnwitnessed says why a roll whose last nonce is a player's counts only as host, or gives "".
func whyUnwitnessed(entry projections.Entry) (why string) {
	switch used := entry.Roll().Draw; {
	case used == nil || used.Unwitnessed == "":
		return ""
	case used.Unwitnessed == events.GameMoved:
		why = fmt.Sprintf("The player had seen as far as event %d, and the game moved after that", used.Saw)
	default:
		why = "Another seat's choice went into the draw, and the nonce does not say what its sender had seen"
	}
	return why + ", so a dishonest host could have steered the faces." +
		prose.When(entry.Original.Roll().Draw.Witness != "", " It was stored as witnessed, under older rules that overlooked this.")
}

// inspectTrust lists a roll that a player's nonce did not make witnessed, and a command that changes the version of the rules.
func (a *auditor) inspectTrust(entry projections.Entry) {
	if entry.Roll() != nil {
		if why := whyUnwitnessed(entry); why != "" {
			a.add(unwitnessedRolls, entry, why)
		}
	}
	if command := entry.Command; command != nil && command.Rules != a.Rules {
		if command.Rules < a.Rules {
			a.add(rulesVersions, entry, fmt.Sprintf("Here the rules fall from version %d to the older version %d.", a.Rules, command.Rules))
		} else if a.Rules != 0 {
			a.add(rulesVersions, entry, fmt.Sprintf("Here the rules rise from version %d to version %d.", a.Rules, command.Rules))
		}
		a.Rules = command.Rules
	}
}
